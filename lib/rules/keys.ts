import type { AgentCommand, FileChange } from '../domain/change.js';
import type { Content } from '../domain/decision.js';
import { findMatchingGlob, listPathAnchors } from './glob.js';
import { isCoveredByRule, listRulePlaces } from './scope.js';
import { createWordTest, MAX_SEARCHES, splitKeyWords } from './words.js';

// A key's first letter says what it indexes:
//   r  a rule, by its place
//   w  a rule, by a word that a change must contain to break it
//   g  a decision, by a place that it governs
//   s  a decision, by a word of its scope
//   i  a forbidden package, by a word of its name, since a command may install it for any place
//   m  a rule about commit messages
//   n  a decision, by a word of a name that a change can spell out (`names.ts`)
// `decision-keys.ts` lists the keys of a decision, which a warm hook never needs to do.

export const MESSAGE_KEY = 'm:';
export const WORD_KEY = 'w:';

export interface Governance {
  by: 'path' | 'rule' | 'scope';
  /** The glob or the scope that matched. */
  matched: string;
}

/**
 * Returns the keys that find every decision which the change could break. `aliases` holds the
 * targets of the file's import aliases, since an import can name a module through an alias.
 * If `wanted` is given, other keys for words may be left out.
 */
export function listChangeKeys(
  { path, from, after }: FileChange,
  aliases = '',
  wanted?: string[],
): string[] {
  const anchors = [...listPathAnchors(path), ...(from === undefined ? [] : listPathAnchors(from))];
  const places = removeDuplicates(anchors).map((anchor) => `r:${anchor}`);
  if (after === null) return places;
  const text = `${path} ${aliases} ${after}`;
  if (!wanted || wanted.length > MAX_SEARCHES)
    return [...places, ...removeDuplicates(splitKeyWords(text)).map((word) => WORD_KEY + word)];
  const hasWord = createWordTest(text);
  return [...places, ...wanted.filter((key) => hasWord(key.slice(WORD_KEY.length)))];
}

/** Returns the keys that find every decision which `command` could break. */
export function listCommandKeys(command: AgentCommand): string[] {
  const { program, args, folder, edited = [] } = command;
  const words = splitKeyWords([program, program.replace(/[\d.]+$/, ''), ...args].join(' '));
  return removeDuplicates([
    ...[folder, ...edited].flatMap(listPathAnchors).map((anchor) => `r:${anchor}`),
    ...words.map((word) => WORD_KEY + word),
    ...['*', ...words].map((word) => `i:${word}`),
  ]);
}

/** Returns the keys that find every decision which governs `path`. */
export function listPathKeys(path: string): string[] {
  const anchors = listPathAnchors(path).map((anchor) => `g:${anchor}`);
  return removeDuplicates([...anchors, ...toSingularWords(path).map((stem) => `s:${stem}`)]);
}

/** Returns the keys that find every decision with a name which these identifiers may spell. */
export function listNameKeys(identifiers: string[]): string[] {
  return identifiers.map((identifier) => `n:${identifier}`);
}

/** Returns the strongest evidence that `decision` governs `path`, or null if it does not. */
export async function findGovernance(
  decision: Pick<Content, 'paths' | 'rules' | 'scope'>,
  path: string,
): Promise<Governance | null> {
  const glob = await findMatchingGlob(decision.paths, path);
  if (glob !== undefined) return { by: 'path', matched: glob };
  for (const rule of decision.rules) {
    const place = await findMatchingGlob(listRulePlaces(rule, decision), path);
    if (place && (await isCoveredByRule(rule, decision, path)))
      return { by: 'rule', matched: place };
  }
  const scope = decision.scope.find((name) => isNamedByScope(path, name));
  return scope === undefined ? null : { by: 'scope', matched: scope };
}

/**
 * Returns true if `scope` names `path` in whole words: `handlers.invoices` names
 * app/handlers/invoices.py, and `api` does not name rapid/.
 */
function isNamedByScope(path: string, scope: string): boolean {
  const stems = ` ${toSingularWords(path).join(' ')} `;
  const segments = scope.split(/[./]/).map(toSingularWords);
  const named = segments.filter((segment) => segment.length > 0);
  return named.length > 0 && named.every((segment) => stems.includes(` ${segment.join(' ')} `));
}

/** Splits `text` into whole words, and reduces singular and plural to the same form. */
export function toSingularWords(text: string): string[] {
  const spaced = text.replace(/([a-z])([A-Z])/g, '$1 $2').toLowerCase();
  const words = spaced.match(/[a-z\d\u0080-\uffff]+/g) ?? [];
  return words.map((word) =>
    word
      .replace(/(?<=..)(?:ies|ie)$/, 'y')
      .replace(/(?<=.[^s])s$/, '')
      .replace(/(?<=ss|x|[cs]h)e$/, ''),
  );
}

function removeDuplicates(keys: string[]): string[] {
  return [...new Set(keys)];
}
