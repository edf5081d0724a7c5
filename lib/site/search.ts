// Search in the browser: the index that the export writes, and the look-ups in that index.
import { type Decision, formatLabel } from '../domain/decision.js';
import { isCommon } from '../prose/common-words.js';
import { extractStems, splitWords, type Word } from '../prose/words.js';

export interface WordIndex {
  ids: string[];
  /**
   * Each word as it is written. Each posting is the distance in `ids` from the previous posting,
   * times the number of fields, plus the index of the highest-weighted field that has the word.
   */
  words: [word: string, postings: number[]][];
}

/** The word of a decision that best matches one word of a query. */
export interface Match {
  word: string;
  field: string;
  score: number;
}

export interface SearchResult {
  /** The decisions that were found, by id. */
  found: Map<string, { score: number; matches: Match[] }>;
  /** The words of the query that no decision has. */
  missing: string[];
}

interface Field {
  name: string;
  weight: number;
  getTexts(decision: Decision, terms: string[]): string[];
}

const FIELDS: Field[] = [
  {
    name: 'title',
    weight: 5,
    getTexts: (decision) => [formatLabel(decision), decision.id, decision.title],
  },
  { name: 'choice', weight: 4, getTexts: ({ chosen }) => [chosen] },
  { name: 'options', weight: 4, getTexts: ({ rejected }) => rejected.map(({ option }) => option) },
  { name: 'rules', weight: 3, getTexts: ({ rules }) => rules.map(({ value }) => value) },
  { name: 'scope', weight: 3, getTexts: ({ scope }) => scope },
  { name: 'search terms', weight: 3, getTexts: (_, terms) => terms },
  {
    name: 'text',
    weight: 1,
    getTexts: (decision) => [
      decision.rationale,
      decision.body,
      decision.proposal.by?.name ?? '',
      decision.ruling?.by?.name ?? '',
      ...[decision.constraints, decision.consequences, decision.paths, decision.refs].flat(),
      ...decision.rejected.map(({ why }) => why),
      ...decision.waivers.map(({ reason }) => reason),
    ],
  },
];

/** A question about any decision may have these words, so they do not say which one is meant. */
const RULING_WORDS = 'accept reject propose defer supersede deprecate chose chosen rule';
const COMMON_EMPHASIS = 0.1;
/** What a match is worth if it is only the start of a word, or the parts of a compound. */
const PARTIAL_STRENGTH = 0.6;
/** A decision that lacks some of the words is shown if it has this share of the best score. */
const MIN_SHARE_OF_BEST = 0.3;

export function buildWordIndex(decisions: Decision[], terms: Map<string, string[]>): WordIndex {
  const lists = new Map<string, { text: string; last: number; postings: number[] }>();
  for (const [index, decision] of decisions.entries()) {
    for (const [field, { getTexts }] of FIELDS.entries()) {
      for (const word of splitWords(getTexts(decision, terms.get(decision.id) ?? []).join('\n'))) {
        // A capital at the start of a sentence does not make another word.
        const key = word.text.charAt(0).toLowerCase() + word.text.slice(1);
        const list = lists.get(key) ?? { text: word.text, last: -1, postings: [] };
        if (list.last === index || word.terms.length === 0) continue;
        list.postings.push((index - list.last) * FIELDS.length + field);
        list.last = index;
        lists.set(key, list);
      }
    }
  }
  return {
    ids: decisions.map(({ id }) => id),
    words: [...lists.values()].map(({ text, postings }) => [text, postings]),
  };
}

export class WordSearch {
  readonly #ids: string[];
  readonly #words: { word: string; terms: string[]; postings: number[] }[];

  constructor({ ids, words }: WordIndex) {
    this.#ids = ids;
    this.#words = words.map(([word, postings]) => ({
      word,
      terms: splitWords(word).flatMap(({ terms }) => terms),
      postings,
    }));
  }

  /**
   * Finds the decisions that have every telling word of the query, and those that have some and
   * score near the best. A rare word counts for more. Returns null if there are only stop words.
   */
  search(query: string): SearchResult | null {
    const typed = splitWords(query).filter(({ parts }) => parts.length > 0);
    if (typed.length === 0) return null;
    const areAllCommon = !typed.some(isTelling);
    const words = typed.map((word) => {
      const matches = this.#matchWord(word);
      const tells = areAllCommon || isTelling(word);
      const rarity = Math.log(1 + this.#ids.length / (matches.size || 1));
      return { text: word.text, matches, tells, weight: rarity * (tells ? 1 : COMMON_EMPHASIS) };
    });
    const telling = words.filter(({ tells }) => tells);
    const candidates = [...new Set(telling.flatMap(({ matches }) => [...matches.keys()]))];
    const scored = candidates.map((id) => ({
      id,
      score: words.reduce((sum, word) => sum + word.weight * (word.matches.get(id)?.score ?? 0), 0),
      matches: telling.flatMap(({ matches }) => matches.get(id) ?? []),
    }));
    const least = MIN_SHARE_OF_BEST * scored.reduce((best, { score }) => Math.max(best, score), 0);
    const kept = scored.filter(
      ({ score, matches }) => matches.length === telling.length || score >= least,
    );
    return {
      found: new Map(kept.map((hit) => [hit.id, hit])),
      missing: telling.filter(({ matches }) => matches.size === 0).map(({ text }) => text),
    };
  }

  /** A compound word such as `node-fetch` matches as a whole, or by all of its parts. */
  #matchWord({ parts, whole }: Word): Map<string, Match> {
    const matches = this.#matchTerm(whole);
    if (parts.length === 1 && parts[0] === whole) return matches;
    const byPart = parts.map((part) => this.#matchTerm(part));
    for (const id of byPart[0]?.keys() ?? []) {
      const each = byPart.flatMap((found) => found.get(id) ?? []).sort((a, b) => a.score - b.score);
      const [weakest] = each;
      if (!weakest || each.length < parts.length || matches.has(id)) continue;
      const word = [...new Set(each.map((match) => match.word))].join(', ');
      matches.set(id, { ...weakest, word, score: weakest.score * PARTIAL_STRENGTH });
    }
    return matches;
  }

  #matchTerm(typed: string): Map<string, Match> {
    const matches = new Map<string, Match>();
    for (const { word, terms, postings } of this.#words) {
      const strength = terms.reduce((best, term) => Math.max(best, scoreTermMatch(term, typed)), 0);
      let position = -1;
      for (const posting of strength > 0 ? postings : []) {
        position += Math.floor(posting / FIELDS.length);
        const id = this.#ids[position] ?? '';
        const { name, weight } = FIELDS[posting % FIELDS.length] as Field;
        const score = weight * strength;
        if (score > (matches.get(id)?.score ?? 0)) matches.set(id, { word, field: name, score });
      }
    }
    return matches;
  }
}

function isTelling({ parts }: Word): boolean {
  return parts.some((stem) => !isCommon(stem) && !extractStems(RULING_WORDS).includes(stem));
}

/** Scores how well a term in a text matches a typed term, which may be incomplete. */
function scoreTermMatch(term: string, typed: string): number {
  if (term === typed) return 1;
  // The typed "migrati" is the start of "migration", but is longer than its stem, "migrat".
  const isPastStem = term.length >= 6 && typed.length - term.length <= 2 && typed.startsWith(term);
  return (term.startsWith(typed) || isPastStem) && !/^\d+$/.test(typed) ? PARTIAL_STRENGTH : 0;
}
