import { excerpt } from '../../domain/text.js';
import type { Choice } from './choices.js';

/** The choices in one file. */
export interface Nudge {
  path: string;
  kind: Choice['kind'] | 'swapped';
  added: string[];
  removed: string[];
  text: string;
}

const MOST_NAMES = 6;

export function nudgesOf(choices: Choice[]): Nudge[] {
  const paths = [...new Set(choices.map(({ path }) => path))];
  return paths.map((path) =>
    nudgeOf(
      path,
      choices.filter((one) => one.path === path),
    ),
  );
}

function nudgeOf(path: string, choices: Choice[]): Nudge {
  const added = choices.filter(({ kind }) => kind !== 'removed').map(({ name }) => name);
  const removed = choices.filter(({ kind }) => kind === 'removed').map(({ name }) => name);
  const kind = added.length > 0 && removed.length > 0 ? 'swapped' : (choices[0]?.kind ?? 'added');
  const deeds = {
    added: `adds ${listed(added)}`,
    removed: `removes ${listed(removed)}`,
    swapped: `swaps ${listed(removed)} for ${listed(added)}`,
    infrastructure: `adds infrastructure: ${listed(added)}`,
  };
  return { path, kind, added, removed, text: `${excerpt(path, 200)} ${deeds[kind]}.` };
}

function listed(names: string[]): string {
  const shown = names
    .slice(0, MOST_NAMES)
    .map((name) => excerpt(name, 80))
    .join(', ');
  return names.length > MOST_NAMES ? `${shown} and ${names.length - MOST_NAMES} more` : shown;
}
