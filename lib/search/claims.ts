import {
  type Decision,
  type Edge,
  forceOf,
  labelOf,
  type RejectedOption,
  type Status,
} from '../domain/decision.js';
import { plain } from '../prose/inline.js';
import { type DocumentSentence, passagesIn } from '../prose/passages.js';
import { excerpt } from '../prose/text.js';
import { fateText, ruleTerms } from '../prose/wording.js';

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

const LONGEST_CLAIM = 320;
const MOST_OF_A_KIND = 24;
const MOST_SENTENCES = 120;
const SHORTEST_SENTENCE = 24;

/** Returns the claim that sums up the decision in one line. */
export function headlineOf(decision: Decision): Claim {
  const { title, chosen, edges } = decision;
  const text = chosen === '' || title.includes(chosen) ? title : `${title}: ${chosen}`;
  const claim = claimOf(decision, 'chosen', chosen === '' ? 'decision' : 'chosen', text);
  return edges.length > 0 ? { ...claim, edges: edges.slice(0, MOST_OF_A_KIND) } : claim;
}

/** Returns the claims in a record's fields, most useful first. */
export function detailsOf(decision: Decision): Claim[] {
  const { rationale, rejected, rules, constraints, consequences } = decision;
  return [
    ...(rationale === '' ? [] : [claimOf(decision, 'rationale', 'decision', rationale)]),
    ...numbered(decision, 'rule', 'constraint', rules.map(ruleTerms)),
    ...rejected
      .slice(0, MOST_OF_A_KIND)
      .map((option, index) => rejectionOf(decision, option, index)),
    ...numbered(decision, 'constraint', 'constraint', constraints),
    ...numbered(decision, 'consequence', 'consequence', consequences),
  ];
}

/** Returns a claim for each sentence of a record's body. */
export function passagesOf(decision: Decision): Claim[] {
  return passagesIn(decision.body, decision.source?.path)
    .filter(({ text, trail }) => isStatement(text) && !/^constraints$/i.test(trail.at(-1) ?? ''))
    .slice(0, MOST_SENTENCES)
    .map((sentence, index) =>
      claimOf(decision, `text-${index + 1}`, 'decision', withSubject(sentence)),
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
  return text.length >= SHORTEST_SENTENCE && !/[:?]$|^(status|date|deciders|authors?):/i.test(text);
}

function rejectionOf(decision: Decision, rejected: RejectedOption, index: number): Claim {
  const claim = claimOf(decision, `rej-${index + 1}`, 'rejected_alternative', fateText(rejected));
  if (forceOf(decision, rejected) !== 'binding') return claim;
  return { ...claim, closed: true, closed_note: `Ruled out until ${claim.ref} is superseded.` };
}

function numbered(decision: Decision, name: string, type: Claim['type'], texts: string[]): Claim[] {
  const first = texts.slice(0, MOST_OF_A_KIND);
  return first.map((text, index) => claimOf(decision, `${name}-${index + 1}`, type, text));
}

function claimOf(decision: Decision, name: string, type: Claim['type'], text: string): Claim {
  const { id, status, source } = decision;
  const short = excerpt(plain(text.slice(0, LONGEST_CLAIM * 12)), LONGEST_CLAIM);
  const claim = { id: `${id}-${name}`, type, text: short, ref: labelOf(decision), status };
  return source ? { ...claim, locator: source.path } : claim;
}
