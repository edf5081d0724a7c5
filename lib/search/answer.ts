import { formatLabel, type Status } from '../domain/decision.js';
import { capitalise } from '../prose/text.js';
import {
  buildHeadlineClaim,
  type Claim,
  isRuleClaim,
  listBodyClaims,
  listDetailClaims,
} from './claims.js';
import type { FoundDecision } from './found.js';
import { findMatchingClaims } from './select-claims.js';

export interface AnswerSource extends Claim {
  /** The number that cites this source in the answer, as `[n]`. */
  n: number;
}

export interface CitedAnswer {
  answer: string;
  sources: AnswerSource[];
}

const MIN_SHARE_OF_BEST = 0.75;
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
export function composeAnswer(question: string, found: FoundDecision[]): CitedAnswer {
  const minScore = (found[0]?.score ?? 0) * MIN_SHARE_OF_BEST;
  const strong = found.filter(({ weak, score }) => !weak && score >= minScore);
  if (strong.length === 0) return { answer: 'No recorded decision answers this.', sources: [] };
  const sources: AnswerSource[] = [];
  const paragraphs = strong.map((hit, index) => {
    const cited = selectQuotes(hit, question, index === 0 ? 2 : 1).map((claim) => {
      sources.push({ n: sources.length + 1, ...claim });
      const quote = isRuleClaim(claim.id) ? `\`${claim.text}\`` : toSentence(claim.text);
      return `${quote} [${sources.length}]`;
    });
    return `${formatLabel(hit.decision)}${CAVEATS[hit.decision.status]}: ${cited.join(' ')}`;
  });
  return { answer: paragraphs.join('\n\n'), sources };
}

/** Returns what was decided, why, and what else in the record matches the question. */
function selectQuotes({ decision }: FoundDecision, question: string, extra: number): Claim[] {
  const details = listDetailClaims(decision);
  const reason = details.slice(0, decision.rationale === '' ? 0 : 1);
  const matching = findMatchingClaims(question, decision, extra + 1).filter(
    ({ id }) => id !== reason[0]?.id,
  );
  const others = matching.length > 0 ? matching : details.slice(reason.length);
  const selected = [...reason, ...others.slice(0, extra)];
  return [
    buildHeadlineClaim(decision),
    ...(selected.length > 0 ? selected : listBodyClaims(decision).slice(0, extra)),
  ];
}

// A footnote mark in a record's own text would be mistaken for a citation.
function toSentence(text: string): string {
  const sentence = text.replace(/\[(\d+)\]/g, '($1)').replace(/^[a-z]+(?= )/, capitalise);
  return /[.!?…。]["')]?$/.test(sentence) ? sentence : `${sentence}.`;
}
