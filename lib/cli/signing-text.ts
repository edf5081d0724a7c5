import { formatLabel } from '../domain/decision.js';
import type { FieldChange, RulingEffect, Signing } from '../project/signing.js';
import { excerpt, pluralise, toOneLine } from '../prose/text.js';
import { requireConsent } from './consent.js';
import type { Terminal } from './terminal.js';

/**
 * The text that was last shown. A write that loses a race is planned again, and the user should not
 * be asked the same question twice.
 */
const lastShown = new WeakMap<Terminal, string>();

/**
 * Prints what a signature will do. Returns false, and prints nothing, if there are no effects or
 * the same text was just printed.
 */
export function showEffects(terminal: Terminal, effects: RulingEffect[]): boolean {
  const text = ['Your signature covers:', ...effects.flatMap(effectLines)].join('\n');
  if (effects.length === 0 || lastShown.get(terminal) === text) return false;
  lastShown.set(terminal, text);
  terminal.say(text);
  return true;
}

/**
 * Prints what a signature will do. If it covers text that someone else may have written, this also
 * asks a person at a terminal for consent.
 */
export async function confirmSigning(
  terminal: Terminal,
  { effects, signsEarlierContent }: Signing,
): Promise<void> {
  if (showEffects(terminal, effects) && signsEarlierContent && terminal.isInteractive)
    await requireConsent(terminal, false, 'Sign it?');
}

export function effectLines(effect: RulingEffect): string[] {
  const { was, status, title, changes } = effect;
  const standing = was === null || was === status ? status : `${was}, now ${status}`;
  return [
    `  ${formatLabel(effect)} ${excerpt(title, 70)} (${standing})`,
    ...changes.flatMap(changeLines),
  ];
}

function changeLines({ field, removed, added }: FieldChange): string[] {
  if (field === 'Text')
    return [`    Text: ${pluralise(removed.length, 'line')} removed, ${added.length} added`];
  return [
    ...removed.map((line) => `    - ${field}: ${toOneLine(line)}`),
    ...added.map((line) => `    + ${field}: ${toOneLine(line)}`),
  ];
}
