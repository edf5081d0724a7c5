import type { Decision } from '../domain/decision.js';
import { stemsOf, wordsOf } from '../prose/words.js';
import { memoizer } from '../system/memoize.js';
import { type Claim, detailsOf, headlineOf, passagesOf } from './claims.js';
import { indexText } from './document.js';
import type { Found } from './found.js';
import { memoryIndex } from './memory-index.js';
import { rank, type TermIndex } from './rank.js';

interface IndexedClaims {
  details: Claim[];
  claims: Claim[];
  index: TermIndex;
}

/** A record that scores under this share of the best score contributes only its headline. */
const CLOSE = 0.7;
const MOST_DETAILED = 3;
const MOST_MATCHING = 3;

// An agent's questions keep coming back to the same few records.
const remembered = memoizer<IndexedClaims>(30);

/**
 * Returns up to `limit` claims, grouped by decision, best first. The best matches come with their
 * reasons and rejected options, but leave room for at least one line from each of the next two.
 */
export function selectClaims(query: string, found: Found[], limit: number): Claim[] {
  const minScore = (found[0]?.score ?? 0) * CLOSE;
  const claims: Claim[] = [];
  for (const [position, { decision, score, weak }] of found.entries()) {
    const reserved = Math.min(found.length - position - 1, Math.floor(limit / 4));
    const room = limit - claims.length - 1 - reserved;
    const detailed = room > 0 && score >= minScore && position < (weak ? 1 : MOST_DETAILED);
    claims.push(
      weak ? { ...headlineOf(decision), weak } : headlineOf(decision),
      ...(detailed ? bestDetails(query, decision).slice(0, room) : []),
    );
  }
  return claims.slice(0, limit);
}

/** Returns the claims of one record that match `query`, best first. */
export function matchingClaims(query: string, decision: Decision, limit: number): Claim[] {
  return bestOf(claimsOf(decision), beyondTitle(query, decision.title), limit);
}

function bestOf({ claims, index }: IndexedClaims, words: string, limit: number): Claim[] {
  const hits = rank(index, words, { limit });
  const minScore = (hits[0]?.score ?? 0) / 2;
  return hits.filter(({ score }) => score >= minScore).flatMap(({ slot }) => claims[slot] ?? []);
}

// The whole record is about its title, so only the query's other words can single out a sentence.
function beyondTitle(query: string, title: string): string {
  const titleStems = new Set(stemsOf(title));
  const others = wordsOf(query).filter(({ parts }) => parts.some((stem) => !titleStems.has(stem)));
  return others.map(({ text }) => text).join(' ');
}

function bestDetails(query: string, decision: Decision): Claim[] {
  const indexed = claimsOf(decision);
  const matching = bestOf(indexed, beyondTitle(query, decision.title), MOST_MATCHING);
  const others = indexed.details.filter(({ id }) => !matching.some((claim) => claim.id === id));
  return [...matching, ...others];
}

function claimsOf(decision: Decision): IndexedClaims {
  return remembered(JSON.stringify(decision), () => indexedClaims(decision));
}

function indexedClaims(decision: Decision): IndexedClaims {
  const details = detailsOf(decision);
  const fieldTexts = [headlineOf(decision), ...details].map(({ text }) => text);
  const claims = [
    ...details,
    ...passagesOf(decision).filter(({ text }) => !repeats(text, fieldTexts)),
  ];
  return {
    details,
    claims,
    index: memoryIndex(claims.map((claim) => indexText(subjectOf(claim), claim.text))),
  };
}

function subjectOf({ type, text }: Claim): string {
  return type === 'rejected_alternative' ? (text.split(': ', 1)[0] ?? '') : '';
}

// A field is often a sentence of the body without its first words, such as "Bad, because".
function repeats(sentence: string, fieldTexts: string[]): boolean {
  const tail = sentence.slice(-31, -1);
  return /^chosen option/i.test(sentence) || fieldTexts.some((text) => text.includes(tail));
}
