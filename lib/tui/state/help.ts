// Formats the table of keys for people to read.
import { justify, type Line, spacer, span, truncate } from '../text/lines.js';
import type { Binding } from './keys.js';

export const KEY_GROUPS = ['Answer', 'Select', 'Move', 'Look', 'Leave'] as const;

const ARROWS: Record<string, string> = { up: '↑', down: '↓', left: '←', right: '→' };

export function formatKey(key: string): string {
  return ARROWS[key] ?? key;
}

export function listHelpEntries(
  bindings: Binding[],
  group: string,
): [keys: string[], text: string][] {
  return bindings.flatMap(({ keys, help }) =>
    help?.[0] === group ? [[keys.map(formatKey), help[1]]] : [],
  );
}

/** Lays out the help in two columns if they fit, and in one column otherwise. */
export function buildHelpLines(bindings: Binding[], columns: number): Line[] {
  const left = buildHelpColumn(bindings, KEY_GROUPS.slice(0, 2));
  const right = buildHelpColumn(bindings, KEY_GROUPS.slice(2));
  if (columns < 80) return [...left, [], ...right].map((line) => truncate(line, columns));
  const cells = columns < 100 ? 39 : 48;
  return right.map((line, index) =>
    truncate([...justify(left[index] ?? [], [], cells), ...line], columns),
  );
}

function buildHelpColumn(bindings: Binding[], groups: string[]): Line[] {
  // To save room, keys after the first two are shown only if they and the first key are single
  // characters.
  const formatKeys = (keys: string[]): string =>
    keys.filter((key, index) => index < 2 || (key.length === 1 && keys[0]?.length === 1)).join(' ');
  const entries = groups.map((group) => listHelpEntries(bindings, group));
  const width = Math.max(...entries.flat().map(([keys]) => formatKeys(keys).length)) + 1;
  const lines = groups.flatMap((group, index) => [
    [],
    [spacer(1), span(group, 'bold')],
    ...(entries[index] ?? []).map(([keys, text]) => [
      spacer(1),
      span(formatKeys(keys).padEnd(width), 'cyan'),
      span(text),
    ]),
  ]);
  return lines.slice(1);
}
