import { ROW_WIDTH } from './document.js';
import type { Holders } from './lookup.js';
import { runningWeight, shortWeight } from './posting.js';

/** In the bundle, each use of an imported constant is a call, which the loops below cannot afford. */
const WIDTH = ROW_WIDTH;
const K1 = 1.4;
const B = 0.75;
/** What a second reading of one word adds, as a share of its own score. */
const ECHO = 0.25;
/** Imagined documents that hold no term, without which every word of a small log looks common. */
const PADDING = 10;

/** The inverse document frequency of a term that `count` of `size` documents hold. */
export function rarity(size: number, count: number): number {
  return Math.log(1 + (size + PADDING - count + 0.5) / (count + 0.5));
}

/** BM25F over every slot, summed a word at a time. */
export class Scores {
  readonly totals: Float32Array;
  /** The part of each total that search terms gave. */
  readonly fromTerms: Float32Array;
  readonly #ofWord: Float32Array;
  readonly #rows: Uint32Array;
  readonly #size: number;
  readonly #averageLength: number;
  #asked = 0;

  constructor(rows: Uint32Array, size: number) {
    let length = 0;
    for (let at = 1; at < rows.length; at += WIDTH) length += rows[at] as number;
    this.totals = new Float32Array(rows.length / WIDTH);
    this.fromTerms = new Float32Array(this.totals.length);
    this.#ofWord = new Float32Array(this.totals.length);
    this.#rows = rows;
    this.#size = size;
    this.#averageLength = Math.max(1, length / size);
  }

  /** The score of a sure match: between that of one rare word and that of all the words so far. */
  get yardstick(): number {
    return Math.sqrt(this.#asked * rarity(this.#size, 1));
  }

  /** How much a document is about a term, from 0 to 1. */
  #strength(slot: number, payload: number): number {
    const length = (this.#rows[slot * WIDTH + 1] as number) / this.#averageLength;
    const weight = shortWeight(payload) + runningWeight(payload) / (1 - B + B * length);
    return weight / (K1 + weight);
  }

  /** Takes the word's holders in the documents' text and in their search terms, and gives its worth. */
  addWord(own: Holders[], given: Holders[], emphasis: number): number {
    const ownCount = (own[0]?.postings.length ?? 0) / 2;
    const worth = (count: number): number =>
      emphasis * rarity(this.#size, Math.max(ownCount, count));
    this.#asked += worth(1);
    this.#ofWord.fill(0);
    for (const [at, { postings, weight }] of [...own, ...given].entries()) {
      // A rare synonym of a common word is no more telling than the word.
      this.#addReading(postings, weight * worth(postings.length / 2), at >= own.length);
    }
    return worth(1);
  }

  #addReading(postings: Uint32Array, worth: number, isGiven: boolean): void {
    const { totals, fromTerms } = this;
    const [ofWord, rows] = [this.#ofWord, this.#rows];
    for (let at = 0; at < postings.length; at += 2) {
      const slot = postings[at] as number;
      const score = worth * this.#strength(slot, postings[at + 1] as number);
      const best = ofWord[slot] as number;
      const gain = score > best ? score - best + ECHO * best : ECHO * score;
      if (score > best) ofWord[slot] = score;
      const added = (gain * (rows[slot * WIDTH] as number)) / 100;
      totals[slot] = (totals[slot] as number) + added;
      if (isGiven) fromTerms[slot] = (fromTerms[slot] as number) + added;
    }
  }
}
