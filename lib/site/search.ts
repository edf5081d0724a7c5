// Search in the browser: the index that the export writes, and the look-ups in that index.
import { type Decision, formatLabel, type Status } from '../domain/decision.js';
import { splitWords, type Word } from '../prose/words.js';
import { findMatchingGlob, getGlobAnchor, governsFolder, type NamedPlace } from '../rules/glob.js';
import { findGovernance } from '../rules/keys.js';
import { isUnder } from '../rules/paths.js';

/** The properties of a decision that the filters test. */
export interface Facets {
  status: Status;
  scopes: string[];
  reaches: NamedPlace[];
}

export interface WordIndex {
  ids: string[];
  /**
   * Each posting is the distance in `ids` from the previous posting, times the number of fields,
   * plus the index of the highest-weighted field that has the term.
   */
  terms: [term: string, postings: number[]][];
}

const FIELDS: { weight: number; getTexts(decision: Decision): string[] }[] = [
  { weight: 8, getTexts: (decision) => [formatLabel(decision), decision.id, decision.title] },
  {
    weight: 4,
    getTexts: ({ chosen, rejected, rules, scope }) => [
      chosen,
      ...rejected.map(({ option }) => option),
      ...rules.map(({ value }) => value),
      ...scope,
    ],
  },
  {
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

export function buildWordIndex(decisions: Decision[]): WordIndex {
  const lists = new Map<string, { last: number; postings: number[] }>();
  for (const [index, decision] of decisions.entries()) {
    for (const [field, { getTexts }] of FIELDS.entries()) {
      for (const term of splitWords(getTexts(decision).join('\n')).flatMap(({ terms }) => terms)) {
        const list = lists.get(term) ?? { last: -1, postings: [] };
        if (list.last === index) continue;
        list.postings.push((index - list.last) * FIELDS.length + field);
        list.last = index;
        lists.set(term, list);
      }
    }
  }
  return {
    ids: decisions.map(({ id }) => id),
    terms: [...lists].map(([term, { postings }]) => [term, postings]),
  };
}

/**
 * Returns a score for each decision that has every word of the query, or null if the query has only
 * stop words.
 */
export function scoreQuery(index: WordIndex, query: string): Map<string, number> | null {
  const found = splitWords(query)
    .filter(({ parts }) => parts.length > 0)
    .map((word) => scoreWord(index, word));
  return found.length > 0 ? intersectScores(found) : null;
}

/** Scores how well a term in a text matches a typed term, which may be incomplete. */
export function scoreTermMatch(term: string, typed: string): number {
  if (term === typed) return 1;
  if (/^\d+$/.test(typed)) return 0;
  // The typed "migrati" is the start of "migration", but is longer than its stem, "migrat".
  const isPastStem = term.length >= 6 && typed.length - term.length <= 2 && typed.startsWith(term);
  return term.startsWith(typed) || isPastStem ? 0.4 : 0;
}

/**
 * True if a decision governs the typed file, or could govern a file in the typed folder. The site
 * has no list of files, so it takes a name with an extension for a file, unless a slash follows.
 */
export async function matchesPath({ reaches, scopes }: Facets, typed: string): Promise<boolean> {
  const slashed = typed.replaceAll('\\', '/');
  const path = slashed.replace(/^(?:\.?\/)+|^\.$|\/+\**$/g, '');
  const isFile = /[^/]\.\w+$/.test(slashed);
  for (const place of reaches) {
    const { glob, except = [] } = place;
    if (glob === typed || isUnder(getGlobAnchor(glob), `/${path}`)) return true;
    if (!isFile && (await governsFolder(place, path))) return true;
    if ((await findMatchingGlob([glob], path)) && !(await findMatchingGlob(except, path)))
      return true;
  }
  return (await findGovernance({ paths: [], rules: [], scope: scopes }, path)) !== null;
}

/** A compound word such as `node-fetch` matches as a whole, or by all of its parts. */
function scoreWord(index: WordIndex, { parts, whole }: Word): Map<string, number> {
  const scores = intersectScores(parts.map((part) => scoreTerm(index, part)));
  for (const [id, score] of parts.length > 1 ? scoreTerm(index, whole) : [])
    scores.set(id, score + (scores.get(id) ?? 0));
  return scores;
}

function scoreTerm({ ids, terms }: WordIndex, typed: string): Map<string, number> {
  const scores = new Map<string, number>();
  for (const [term, postings] of terms) {
    const match = scoreTermMatch(term, typed);
    let position = -1;
    for (const posting of match > 0 ? postings : []) {
      position += Math.floor(posting / FIELDS.length);
      const id = ids[position] ?? '';
      const weight = FIELDS[posting % FIELDS.length]?.weight ?? 0;
      scores.set(id, Math.max(scores.get(id) ?? 0, weight * match));
    }
  }
  return scores;
}

function intersectScores(maps: Map<string, number>[]): Map<string, number> {
  const ids = [...(maps[0]?.keys() ?? [])].filter((id) => maps.every((scores) => scores.has(id)));
  return new Map(
    ids.map((id) => [id, maps.reduce((sum, scores) => sum + (scores.get(id) ?? 0), 0)]),
  );
}
