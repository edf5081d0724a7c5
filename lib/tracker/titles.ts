import { isCommon } from '../prose/common-words.js';
import { extractStems } from '../prose/words.js';
import { fieldBit } from '../search/posting.js';
import type { TermIndex } from '../search/rank.js';
import { computeRarity } from '../search/scores.js';

/**
 * Matches labels as in "[WIP] build: …", which say where a thread belongs, not what it is about.
 */
const LABELS = /^(?:\[[^\]]{1,20}\]\s*|[\w(), /-]{1,24}:\s+)+/;

/** A text that repeats this share of a title is on the same subject. */
export const SAME_SUBJECT_OVERLAP = 0.6;

/** Returns the distinct stems that say what a title is about. */
export function listSubjectStems(title: string): string[] {
  return [...new Set(extractStems(title.replace(LABELS, '')))].filter((stem) => !isCommon(stem));
}

/**
 * Returns the share of a title's subject that `text` repeats, from 0 to 1. Rare words count more.
 */
export function measureTitleOverlap(index: TermIndex, title: string, text: string): number {
  const textStems = new Set(extractStems(text));
  return weighSubject(index, title).reduce(
    (sum, { stem, share }) => (textStems.has(stem) ? sum + share : sum),
    0,
  );
}

/** Returns the slots whose own title repeats most of `title`. */
export function findSimilarTitles(index: TermIndex, title: string): number[] {
  const inTitle = fieldBit('title');
  const overlaps = new Map<number, number>();
  for (const { stem, share } of weighSubject(index, title)) {
    const pairs = index.postings(stem);
    for (let offset = 0; offset < pairs.length; offset += 2) {
      const slot = pairs[offset] as number;
      if ((pairs[offset + 1] as number) & inTitle)
        overlaps.set(slot, (overlaps.get(slot) ?? 0) + share);
    }
  }
  return [...overlaps.keys()].filter((slot) => (overlaps.get(slot) ?? 0) >= SAME_SUBJECT_OVERLAP);
}

/** Returns each stem of a title's subject, with its share of the whole. */
function weighSubject(index: TermIndex, title: string): { stem: string; share: number }[] {
  const weigh = (stem: string): number =>
    computeRarity(index.size, index.postings(stem).length / 2);
  const stems = listSubjectStems(title);
  const total = stems.reduce((sum, stem) => sum + weigh(stem), 0);
  return stems.map((stem) => ({ stem, share: weigh(stem) / total }));
}
