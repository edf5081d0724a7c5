import { ROW_WIDTH } from './document.js';
import type { WeightedPostings } from './lookup.js';
import { runningWeight, shortWeight } from './posting.js';

/** In the bundle, each use of an imported constant is a call, which the loops below cannot afford. */
const WIDTH = ROW_WIDTH;
const K1 = 1.4;
const B = 0.75;
/** A second reading of the same word adds this share of its own score. */
const SECOND_READING_SHARE = 0.25;
/**
 * The number of imaginary empty documents. Without them, every word of a small log looks common.
 */
const PADDING_DOCUMENTS = 10;

/** Returns the inverse document frequency of a term that is in `count` of `size` documents. */
export function computeRarity(size: number, count: number): number {
  return Math.log(1 + (size + PADDING_DOCUMENTS - count + 0.5) / (count + 0.5));
}

/** Computes BM25F scores for every slot, a word at a time. */
export class Scores {
  readonly totals: Float32Array;
  /** The part of each total that came from search terms. */
  readonly fromTerms: Float32Array;
  readonly #wordScores: Float32Array;
  readonly #rows: Uint32Array;
  readonly #size: number;
  readonly #averageLength: number;
  #queryWorth = 0;

  constructor(rows: Uint32Array, size: number) {
    let length = 0;
    for (let index = 1; index < rows.length; index += WIDTH) length += rows[index] as number;
    this.totals = new Float32Array(rows.length / WIDTH);
    this.fromTerms = new Float32Array(this.totals.length);
    this.#wordScores = new Float32Array(this.totals.length);
    this.#rows = rows;
    this.#size = size;
    this.#averageLength = Math.max(1, length / size);
  }

  /**
   * The score of a sure match, which lies between the score of one rare word and the score of all
   * the words added so far.
   */
  get sureMatchScore(): number {
    return Math.sqrt(this.#queryWorth * computeRarity(this.#size, 1));
  }

  /** Returns how much a document is about a term, from 0 to 1. */
  #strength(slot: number, payload: number): number {
    const length = (this.#rows[slot * WIDTH + 1] as number) / this.#averageLength;
    const weight = shortWeight(payload) + runningWeight(payload) / (1 - B + B * length);
    return weight / (K1 + weight);
  }

  /**
   * Adds a word's matches in the documents' text and in their search terms. Returns the word's
   * worth.
   */
  addWord(inText: WeightedPostings[], inTerms: WeightedPostings[], emphasis: number): number {
    const ownCount = (inText[0]?.postings.length ?? 0) / 2;
    const worth = (count: number): number =>
      emphasis * computeRarity(this.#size, Math.max(ownCount, count));
    this.#queryWorth += worth(1);
    this.#wordScores.fill(0);
    for (const [index, { postings, weight }] of [...inText, ...inTerms].entries()) {
      // A rare synonym of a common word is worth no more than the word itself.
      this.#addReading(postings, weight * worth(postings.length / 2), index >= inText.length);
    }
    return worth(1);
  }

  #addReading(postings: Uint32Array, worth: number, isSearchTerm: boolean): void {
    const { totals, fromTerms } = this;
    const wordScores = this.#wordScores;
    const rows = this.#rows;
    for (let index = 0; index < postings.length; index += 2) {
      const slot = postings[index] as number;
      const score = worth * this.#strength(slot, postings[index + 1] as number);
      const best = wordScores[slot] as number;
      const gain =
        score > best ? score - best + SECOND_READING_SHARE * best : SECOND_READING_SHARE * score;
      if (score > best) wordScores[slot] = score;
      const added = (gain * (rows[slot * WIDTH] as number)) / 100;
      totals[slot] = (totals[slot] as number) + added;
      if (isSearchTerm) fromTerms[slot] = (fromTerms[slot] as number) + added;
    }
  }
}
