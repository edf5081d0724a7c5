// The answers that a reviewer has given so far. Nothing reaches the log until `saveAnswers`.
import type { Content, Decision } from '../../../domain/decision.js';
import type { Fields } from '../../../project/proposal-fields.js';
import type { WaiverTerms } from '../waive.js';

/** `decline` turns down an amendment, and leaves the decision as it stands. */
export type Verdict =
  | { type: 'accept' }
  | { type: 'reject' | 'decline' | 'deprecate'; reason: string }
  | { type: 'supersede'; by: string };

export interface ReviewEdit {
  type: 'edit';
  fields: Fields;
  /** What the decision says with `fields` applied. */
  content: Content;
}

export type ReviewChoice =
  | Verdict
  | ReviewEdit
  | { type: 'waive'; terms: WaiverTerms }
  | { type: 'revoke'; waiver: string; reason: string };

export type ReviewAnswer = ReviewChoice & {
  id: string;
  /**
   * The stamp of each decision that the answer depends on, as the decision was shown. Keyed by id.
   */
  seen: Record<string, string>;
};

/** The stamp changes whenever the decision is revised or ruled on. */
export function computeReviewStamp({
  status,
  proposal,
  amendment,
  ruling,
  raced,
}: Decision): string {
  const events = [proposal.revision, amendment?.revision, ruling?.event];
  return [status, ...events, ...raced.map(({ event }) => event)].join(' ');
}

export function stampDecisions(...decisions: Decision[]): ReviewAnswer['seen'] {
  return Object.fromEntries(
    decisions.map((decision) => [decision.id, computeReviewStamp(decision)]),
  );
}

export function isVerdict(answer: ReviewAnswer): answer is ReviewAnswer & Verdict {
  return answer.type !== 'edit' && answer.type !== 'waive' && answer.type !== 'revoke';
}

export function isRetirement({ type }: ReviewChoice): boolean {
  return type === 'reject' || type === 'deprecate' || type === 'supersede';
}

export interface Settled {
  /** The answers that still apply, in the order given. */
  standing: ReviewAnswer[];
  /** The answers about a decision that has changed since it was shown. */
  stale: ReviewAnswer[];
}

type Lookup = (id: string) => Decision | null | undefined;

/**
 * A later answer replaces an earlier answer to the same question, and cancels any answers that
 * depended on it.
 */
export function settleAnswers(answers: ReviewAnswer[], current: Lookup): Settled {
  return {
    standing: omitObsolete(keepLatest(answers.filter((answer) => isFresh(answer, current)))),
    stale: keepLatest(answers).filter((answer) => !isFresh(answer, current)),
  };
}

export function isFresh({ seen }: ReviewAnswer, current: Lookup): boolean {
  return Object.entries(seen).every(([id, stamp]) => {
    const decision = current(id);
    return decision && computeReviewStamp(decision) === stamp;
  });
}

function keepLatest(answers: ReviewAnswer[]): ReviewAnswer[] {
  const last = new Map(answers.map((answer) => [questionKey(answer), answer]));
  return answers.filter((answer) => last.get(questionKey(answer)) === answer);
}

function questionKey(answer: ReviewAnswer): string {
  if (answer.type === 'waive') return `${answer.id} waive ${answer.terms.paths.join('\n')}`;
  if (answer.type === 'revoke') return `${answer.id} revoke ${answer.waiver}`;
  return `${answer.id} ${answer.type === 'edit' ? 'edit' : 'verdict'}`;
}

function omitObsolete(answers: ReviewAnswer[]): ReviewAnswer[] {
  const retired = new Map(answers.filter(isRetirement).map(({ id, type }) => [id, type]));
  return answers.filter((answer) => {
    if (answer.type === 'waive') return !retired.has(answer.id);
    // A successor may be superseded in its turn, but a rejected one replaces nothing.
    return answer.type !== 'supersede' || (retired.get(answer.by) ?? 'supersede') === 'supersede';
  });
}
