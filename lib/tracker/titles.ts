import { isCommon } from '../prose/common-words.js';
import { stemsOf } from '../prose/words.js';
import type { TermIndex } from '../search/rank.js';
import { rarity } from '../search/scores.js';

/** As in "[WIP] build: …", which says where a thread belongs and not what it is about. */
const LABELS = /^(?:\[[^\]]{1,20}\]\s*|[\w(), /-]{1,24}:\s+)+/;

/** A text that repeats this share of a title is on the same subject. */
export const MOST_OF_TITLE = 0.6;

/** The distinct stems that say what a title is about. */
export function subjectStems(title: string): string[] {
  return [...new Set(stemsOf(title.replace(LABELS, '')))].filter((stem) => !isCommon(stem));
}

/** The share of a title's subject that `text` repeats, from 0 to 1. A rare word counts for more. */
export function measureTitleOverlap(index: TermIndex, title: string, text: string): number {
  const held = new Set(stemsOf(text));
  let repeated = 0;
  let total = 0;
  for (const stem of subjectStems(title)) {
    const weight = rarity(index.size, index.postings(stem).length / 2);
    total += weight;
    if (held.has(stem)) repeated += weight;
  }
  return total === 0 ? 0 : repeated / total;
}
