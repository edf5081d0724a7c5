import { isCommon } from '../prose/common-words.js';
import { stemsOf } from '../prose/words.js';
import { fieldBit } from '../search/posting.js';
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
  return weighSubject(index, title).reduce(
    (sum, { stem, share }) => (held.has(stem) ? sum + share : sum),
    0,
  );
}

/** The slots whose own title repeats most of `title`. */
export function findSimilarTitles(index: TermIndex, title: string): number[] {
  const inTitle = fieldBit('title');
  const overlaps = new Map<number, number>();
  for (const { stem, share } of weighSubject(index, title)) {
    const pairs = index.postings(stem);
    for (let at = 0; at < pairs.length; at += 2) {
      const slot = pairs[at] as number;
      if ((pairs[at + 1] as number) & inTitle)
        overlaps.set(slot, (overlaps.get(slot) ?? 0) + share);
    }
  }
  return [...overlaps.keys()].filter((slot) => (overlaps.get(slot) ?? 0) >= MOST_OF_TITLE);
}

/** Each stem of a title's subject, with its share of the whole. */
function weighSubject(index: TermIndex, title: string): { stem: string; share: number }[] {
  const weigh = (stem: string): number => rarity(index.size, index.postings(stem).length / 2);
  const stems = subjectStems(title);
  const total = stems.reduce((sum, stem) => sum + weigh(stem), 0);
  return stems.map((stem) => ({ stem, share: weigh(stem) / total }));
}
