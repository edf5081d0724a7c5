import type { Decision } from '../domain/decision.js';
import { extractStems, splitWords } from '../prose/words.js';
import { createMemoizer } from '../system/memoize.js';
import { buildHeadlineClaim, type Claim, listBodyClaims, listDetailClaims } from './claims.js';
import { indexText } from './document.js';
import type { FoundDecision } from './found.js';
import { buildMemoryIndex } from './memory-index.js';
import { rank, type TermIndex } from './rank.js';

interface IndexedClaims {
  details: Claim[];
  claims: Claim[];
  index: TermIndex;
}

/** A record that scores under this share of the best score contributes only its headline. */
const MIN_SHARE_OF_BEST = 0.7;
const MAX_DETAILED = 3;
const MAX_MATCHING = 3;

// An agent's questions keep coming back to the same few records.
const memoizeClaims = createMemoizer<IndexedClaims>(30);

/**
 * Returns up to `limit` claims, grouped by decision, best first. The best matches come with their
 * reasons and rejected options, but leave room for at least one line from each of the next two.
 */
export function selectClaims(query: string, found: FoundDecision[], limit: number): Claim[] {
  const minScore = (found[0]?.score ?? 0) * MIN_SHARE_OF_BEST;
  const claims: Claim[] = [];
  for (const [position, { decision, score, weak }] of found.entries()) {
    const reserved = Math.min(found.length - position - 1, Math.floor(limit / 4));
    const room = limit - claims.length - 1 - reserved;
    const detailed = room > 0 && score >= minScore && position < (weak ? 1 : MAX_DETAILED);
    claims.push(
      weak ? { ...buildHeadlineClaim(decision), weak } : buildHeadlineClaim(decision),
      ...(detailed ? rankDetails(query, decision).slice(0, room) : []),
    );
  }
  return claims.slice(0, limit);
}

/** Returns the claims of one record that match `query`, best first. */
export function findMatchingClaims(query: string, decision: Decision, limit: number): Claim[] {
  return rankClaims(getIndexedClaims(decision), dropTitleWords(query, decision.title), limit);
}

function rankClaims({ claims, index }: IndexedClaims, words: string, limit: number): Claim[] {
  const hits = rank(index, words, { limit });
  const minScore = (hits[0]?.score ?? 0) / 2;
  return hits.filter(({ score }) => score >= minScore).flatMap(({ slot }) => claims[slot] ?? []);
}

// The whole record is about its title, so only the query's other words can single out a sentence.
function dropTitleWords(query: string, title: string): string {
  const titleStems = new Set(extractStems(title));
  const others = splitWords(query).filter(({ parts }) =>
    parts.some((stem) => !titleStems.has(stem)),
  );
  return others.map(({ text }) => text).join(' ');
}

function rankDetails(query: string, decision: Decision): Claim[] {
  const indexed = getIndexedClaims(decision);
  const matching = rankClaims(indexed, dropTitleWords(query, decision.title), MAX_MATCHING);
  const others = indexed.details.filter(({ id }) => !matching.some((claim) => claim.id === id));
  return [...matching, ...others];
}

function getIndexedClaims(decision: Decision): IndexedClaims {
  return memoizeClaims(JSON.stringify(decision), () => indexClaims(decision));
}

function indexClaims(decision: Decision): IndexedClaims {
  const details = listDetailClaims(decision);
  const fieldTexts = [buildHeadlineClaim(decision), ...details].map(({ text }) => text);
  const claims = [
    ...details,
    ...listBodyClaims(decision).filter(({ text }) => !repeatsField(text, fieldTexts)),
  ];
  return {
    details,
    claims,
    index: buildMemoryIndex(claims.map((claim) => indexText(subjectText(claim), claim.text))),
  };
}

function subjectText({ type, text }: Claim): string {
  return type === 'rejected_alternative' ? (text.split(': ', 1)[0] ?? '') : '';
}

// A field is often a sentence of the body without its first words, such as "Bad, because".
function repeatsField(sentence: string, fieldTexts: string[]): boolean {
  const tail = sentence.slice(-31, -1);
  return /^chosen option/i.test(sentence) || fieldTexts.some((text) => text.includes(tail));
}
