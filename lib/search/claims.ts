import {
  type Decision,
  type Edge,
  formatLabel,
  getForce,
  type RejectedOption,
  type Status,
} from '../domain/decision.js';
import { toPlainText } from '../prose/inline.js';
import { type DocumentSentence, listDocumentSentences } from '../prose/passages.js';
import { excerpt } from '../prose/text.js';
import { fateText, formatRuleWithLimits } from '../prose/wording.js';

/** One recorded statement, short enough to quote, with where it comes from. */
export interface Claim {
  id: string;
  type: 'chosen' | 'decision' | 'rejected_alternative' | 'constraint' | 'consequence';
  text: string;
  /** The decision's label. */
  ref: string;
  status: Status;
  /** The document that the decision was imported from. */
  locator?: string;
  edges?: Edge[];
  /** True for an option that a decision in force rules out. */
  closed?: true;
  closed_note?: string;
  /** Set on the first claim of a decision that is only a doubtful match. */
  weak?: true;
}

const MAX_CLAIM_LENGTH = 320;
const MAX_PER_KIND = 24;
const MAX_SENTENCES = 120;
const MIN_SENTENCE_LENGTH = 24;

/** Returns the claim that sums up the decision in one line. */
export function buildHeadlineClaim(decision: Decision): Claim {
  const { title, chosen, edges } = decision;
  const text = chosen === '' || title.includes(chosen) ? title : `${title}: ${chosen}`;
  const claim = buildClaim(decision, 'chosen', chosen === '' ? 'decision' : 'chosen', text);
  return edges.length > 0 ? { ...claim, edges: edges.slice(0, MAX_PER_KIND) } : claim;
}

/** Returns the claims in a record's fields, most useful first. */
export function listDetailClaims(decision: Decision): Claim[] {
  const { rationale, rejected, rules, constraints, consequences } = decision;
  return [
    ...(rationale === '' ? [] : [buildClaim(decision, 'rationale', 'decision', rationale)]),
    ...buildNumberedClaims(decision, 'rule', 'constraint', rules.map(formatRuleWithLimits)),
    ...rejected
      .slice(0, MAX_PER_KIND)
      .map((option, index) => buildRejectionClaim(decision, option, index)),
    ...buildNumberedClaims(decision, 'constraint', 'constraint', constraints),
    ...buildNumberedClaims(decision, 'consequence', 'consequence', consequences),
  ];
}

/** Returns a claim for each sentence of a record's body. */
export function listBodyClaims(decision: Decision): Claim[] {
  return listDocumentSentences(decision.body, decision.source?.path)
    .filter(({ text, trail }) => isStatement(text) && !/^constraints$/i.test(trail.at(-1) ?? ''))
    .slice(0, MAX_SENTENCES)
    .map((sentence, index) =>
      buildClaim(decision, `text-${index + 1}`, 'decision', withSubject(sentence)),
    );
}

/**
 * Adds the heading to a sentence like "Bad, because it is slow", whose subject is in that heading.
 */
function withSubject({ text, trail }: DocumentSentence): string {
  const heading = trail.at(-1);
  return heading && /^(good|bad|neutral|pro|con)\b/i.test(text) ? `${heading}: ${text}` : text;
}

function isStatement(text: string): boolean {
  return (
    text.length >= MIN_SENTENCE_LENGTH && !/[:?]$|^(status|date|deciders|authors?):/i.test(text)
  );
}

function buildRejectionClaim(decision: Decision, rejected: RejectedOption, index: number): Claim {
  const claim = buildClaim(
    decision,
    `rej-${index + 1}`,
    'rejected_alternative',
    fateText(rejected),
  );
  if (getForce(decision, rejected) !== 'binding') return claim;
  return { ...claim, closed: true, closed_note: `Ruled out until ${claim.ref} is superseded.` };
}

function buildNumberedClaims(
  decision: Decision,
  name: string,
  type: Claim['type'],
  texts: string[],
): Claim[] {
  const first = texts.slice(0, MAX_PER_KIND);
  return first.map((text, index) => buildClaim(decision, `${name}-${index + 1}`, type, text));
}

function buildClaim(decision: Decision, name: string, type: Claim['type'], text: string): Claim {
  const { id, status, source } = decision;
  const claimId = `${id}-${name}`;
  const start = text.slice(0, MAX_CLAIM_LENGTH * 12);
  const short = excerpt(isRuleClaim(claimId) ? start : toPlainText(start), MAX_CLAIM_LENGTH);
  const claim = { id: claimId, type, text: short, ref: formatLabel(decision), status };
  return source ? { ...claim, locator: source.path } : claim;
}

/** A rule is not prose: each backslash, star and bracket in it counts, so it is quoted exactly. */
export function isRuleClaim(id: string): boolean {
  return /-rule-\d+$/.test(id);
}
