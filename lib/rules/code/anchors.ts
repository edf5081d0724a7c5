import { type Anchors, listOffsets } from '../syntax/excerpt.js';
import type { Goal } from './compare.js';
import type { CodeMatcher } from './pattern.js';

const WORD = /^\w+$/;

/**
 * Returns the places of the rarest token that every match has outside its own blocks. Each match
 * lies in the innermost statement around one of them. Returns null if there is no such token, or if the
 * rule depends on more of the enclosing code than an excerpt keeps.
 */
export function findAnchors(
  text: string,
  { own, within = [], without = [] }: CodeMatcher,
): Anchors | null {
  const ownNames = own.flatMap(listNames);
  const isSatisfiedByExcerpt = (goal: Goal): boolean => {
    const names = listNames(goal);
    const isRepeated = (name: string, index: number): boolean =>
      ownNames.includes(name) || names.indexOf(name) < index;
    return ignoresBlocks(goal) && !names.some(isRepeated);
  };
  if (![...within, ...without].every(isSatisfiedByExcerpt)) return null;
  const [first = [], ...others] = own.map(listOuterTokens);
  const tokens = first.filter((token) => others.every((all) => all.includes(token)));
  const words = tokens.filter((token) => WORD.test(token));
  const sources =
    words.length > 0
      ? words.map((word) => `${word}\\b(?<!\\w${word})`)
      : tokens.map((token) => token.replace(/\W/g, '\\$&'));
  const [deep] = sources
    .map((source) => listOffsets(text, new RegExp(source, 'g')))
    .sort((a, b) => a.length - b.length);
  return deep ? { deep } : null;
}

/** Returns the tokens that every spelling of the pattern has, and that no block of it encloses. */
function listOuterTokens({ kind, text, parts }: Goal): string[] {
  if (kind === 'block') return [];
  if (parts.length === 0) return kind.startsWith('$') || /['",;]/.test(text) ? [] : [text];
  const brace = parts.findIndex((part) => part.kind === '{');
  return (brace < 0 ? parts : parts.slice(0, brace)).flatMap(listOuterTokens);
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
