import type { Anchors, CodeFinder } from '../syntax/excerpt.js';
import type { Goal } from './compare.js';
import type { CodeMatcher } from './pattern.js';

const ENCLOSING = /^block$|string|comment|(?:rune|char|character)_literal/;
const WORD = /^\w+$/;

/**
 * Returns the places of the rarest token that every match has outside its own blocks. Each match
 * lies in the innermost statement around one of them. Returns null if there is no such token, or if the
 * rule depends on more of the enclosing code than an excerpt keeps.
 */
export function findAnchors(
  find: CodeFinder,
  { own, within = [], without = [] }: CodeMatcher,
): Anchors | null {
  const ownNames = own.flatMap(listNames);
  if (![...within, ...without].every((goal) => fitsEmptiedBlocks(goal, ownNames))) return null;
  const [first = [], ...others] = own.map(listOuterTokens);
  const tokens = first.filter((token) => others.every((all) => all.includes(token)));
  const words = tokens.filter((token) => WORD.test(token));
  const sources =
    words.length > 0
      ? words.map((word) => `${word}\\b(?<!\\w${word})`)
      : tokens.map((token) => token.replace(/\W/g, '\\$&'));
  const [offsets] = sources
    .map((source) => find(new RegExp(source, 'g')))
    .sort((a, b) => a.length - b.length);
  if (!offsets) return null;
  // A pattern that ends in a hole may end in a block, and the match must keep its extent.
  const isShallow = own.every((goal) => fitsEmptiedBlocks(goal, []) && !endsInHole(goal));
  return isShallow ? { shallow: offsets } : { deep: offsets };
}

/** Returns the tokens that every spelling of the pattern has, outside its blocks and strings. */
function listOuterTokens({ kind, text, parts }: Goal): string[] {
  if (ENCLOSING.test(kind)) return [];
  if (parts.length === 0) return kind.startsWith('$') || /['",;]/.test(text) ? [] : [text];
  const brace = parts.findIndex((part) => part.kind === '{');
  return (brace < 0 ? parts : parts.slice(0, brace)).flatMap(listOuterTokens);
}

/** A metavariable that is repeated, or is among the `bound` ones, compares all that it stands for. */
function fitsEmptiedBlocks(goal: Goal, bound: string[]): boolean {
  const names = [...new Set(bound), ...listNames(goal)];
  return ignoresBlocks(goal) && new Set(names).size === names.length;
}

function endsInHole({ kind, parts }: Goal): boolean {
  const last = parts.at(-1);
  return last ? endsInHole(last) : kind.startsWith('$');
}

/** Returns true if each block of the pattern is only a `$$$`, which any contents match. */
function ignoresBlocks({ kind, parts }: Goal): boolean {
  const brace = parts.findIndex((part) => part.kind === '{');
  if (brace < 0 && kind !== 'block') return parts.every(ignoresBlocks);
  const contents = parts.slice(brace + 1).filter((part) => part.kind !== '}');
  return contents.length === 1 && contents[0]?.kind === '$$$' && parts.every(ignoresBlocks);
}

function listNames({ kind, text, parts }: Goal): string[] {
  return kind.startsWith('$') && text !== '' ? [text] : parts.flatMap(listNames);
}
