import { labelOf, type Status } from '../domain/decision.js';
import { capitalised } from '../prose/text.js';
import { type Claim, detailsOf, headlineOf, passagesOf } from './claims.js';
import type { Found } from './found.js';
import { matchingClaims } from './select-claims.js';

export interface AnswerSource extends Claim {
  /** The number that cites this source in the answer, as `[n]`. */
  n: number;
}

export interface CitedAnswer {
  answer: string;
  sources: AnswerSource[];
}

const CLOSE = 0.75;
const CAVEATS: Record<Status, string> = {
  accepted: '',
  proposed: ', only proposed',
  rejected: ', rejected',
  deprecated: ', deprecated and no longer in force',
  superseded: ', superseded and no longer in force',
};

/**
 * Quotes the records that clearly match `question`, a paragraph each. The answer makes no claim of
 * its own.
 */
export function composeAnswer(question: string, found: Found[]): CitedAnswer {
  const minScore = (found[0]?.score ?? 0) * CLOSE;
  const strong = found.filter(({ weak, score }) => !weak && score >= minScore);
  if (strong.length === 0) return { answer: 'No recorded decision answers this.', sources: [] };
  const sources: AnswerSource[] = [];
  const paragraphs = strong.map((hit, index) => {
    const cited = quotesFrom(hit, question, index === 0 ? 2 : 1).map((claim) => {
      sources.push({ n: sources.length + 1, ...claim });
      return `${asSentence(claim.text)} [${sources.length}]`;
    });
    return `${labelOf(hit.decision)}${CAVEATS[hit.decision.status]}: ${cited.join(' ')}`;
  });
  return { answer: paragraphs.join('\n\n'), sources };
}

/** Returns what was decided, why, and what else in the record matches the question. */
function quotesFrom({ decision }: Found, question: string, extra: number): Claim[] {
  const details = detailsOf(decision);
  const reason = details.slice(0, decision.rationale === '' ? 0 : 1);
  const matching = matchingClaims(question, decision, extra + 1).filter(
    ({ id }) => id !== reason[0]?.id,
  );
  const others = matching.length > 0 ? matching : details.slice(reason.length);
  const selected = [...reason, ...others.slice(0, extra)];
  return [
    headlineOf(decision),
    ...(selected.length > 0 ? selected : passagesOf(decision).slice(0, extra)),
  ];
}

// A footnote mark in a record's own text would be mistaken for a citation.
function asSentence(text: string): string {
  const sentence = text.replace(/\[(\d+)\]/g, '($1)').replace(/^[a-z]+(?= )/, capitalised);
  return /[.!?…。]["')]?$/.test(sentence) ? sentence : `${sentence}.`;
}
