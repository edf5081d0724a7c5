import { ROW_WIDTH } from './document.js';
import { type Field, fieldsIn, runningWeight, shortWeight } from './posting.js';
import { parseQuery } from './query.js';

export interface TermIndex {
  /** The number of live documents. */
  size: number;
  /** ROW_WIDTH numbers a slot. The slot of a dead document is all zero. */
  rows: Uint32Array;
  /** Pairs of slot and payload, for live documents only. */
  postings(term: string): Uint32Array;
  /** Up to `limit` terms that start with `prefix`. */
  expand(prefix: string, limit: number): string[];
}

export interface Hit {
  slot: number;
  score: number;
  /** The words of the query that the document holds. */
  matched: string[];
  /** Where it holds them. */
  fields: Field[];
  /** True where the match is doubtful. */
  weak: boolean;
}

export interface RankOptions {
  limit: number;
  /** Narrows the answer to some slots. It is asked about the best first, and no more than needed. */
  admits?: (slot: number) => boolean;
}

const K1 = 2;
const B = 0.75;

/** The best documents for `query` by BM25F, best first. */
export function rank(index: TermIndex, query: string, { limit, admits }: RankOptions): Hit[] {
  const { rows, size } = index;
  let total = 0;
  for (let at = 1; at < rows.length; at += ROW_WIDTH) total += rows[at] ?? 0;
  const average = Math.max(1, total / size);
  const hits = new Map<number, Hit>();
  const words = parseQuery(query);
  for (const { text, stem } of words) {
    const postings = index.postings(stem);
    const idf = Math.log(1 + (size - postings.length / 2 + 0.5) / (postings.length / 2 + 0.5));
    for (let at = 0; at < postings.length; at += 2) {
      const [slot = 0, payload = 0] = [postings[at], postings[at + 1]];
      const length = (rows[slot * ROW_WIDTH + 1] ?? 0) / average;
      const weight = shortWeight(payload) + runningWeight(payload) / (1 - B + B * length);
      const hit = hits.get(slot) ?? { slot, score: 0, matched: [], fields: [], weak: true };
      hit.score += (idf * weight * (rows[slot * ROW_WIDTH] ?? 0)) / (K1 + weight) / 100;
      hit.matched.push(text);
      hit.fields = [...new Set([...hit.fields, ...fieldsIn(payload)])];
      hit.weak = hit.matched.length * 2 < words.length;
      hits.set(slot, hit);
    }
  }
  return [...hits.values()]
    .sort((a, b) => b.score - a.score || a.slot - b.slot)
    .filter(({ slot }) => admits?.(slot) ?? true)
    .slice(0, limit);
}
