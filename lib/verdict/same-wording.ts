// Tests whether two texts say the same thing. `findRepeat` uses this only when no exact sign has
// matched.
import type { Content, RejectedOption } from '../domain/decision.js';
import { keyTermsOf, sameTerms, shareIn } from '../prose/key-terms.js';
import { excerpt } from '../prose/text.js';
import { similarity } from './terms.js';
import { THRESHOLDS } from './thresholds.js';

/** One sentence of a conversation, split into its parts. */
export interface Sentence {
  statement: string;
  choice: string;
  topic: string;
  rejected: RejectedOption[];
}

type Terms = Set<string>;

interface RecordTerms {
  picked: Terms;
  refused: Terms;
  topic: Terms;
  statements: Terms[];
}

const OPENING_OF_A_FIELD = 500;
const TURNS_TO_THE_REST = / (?:instead of|rather than|over|not|because) /;

/** Returns a proposal's choice and title, as the text with which to search for similar records. */
export function summarizeChoice({ title, chosen }: Pick<Content, 'title' | 'chosen'>): string {
  return `${excerpt(chosen, 400)}; ${title}`;
}

/**
 * Neither the title nor the choice is enough alone: two answers to one question share a title, and
 * the same answer to two questions shares a choice.
 */
export function restatesProposal(record: Content, proposal: Content): boolean {
  const whole = similarity(summarizeChoice(record), summarizeChoice(proposal));
  if (record.chosen === '' || proposal.chosen === '')
    return Math.max(whole, similarity(record.title, proposal.title)) >= THRESHOLDS.same;
  const chosen = similarity(record.chosen, proposal.chosen);
  return (
    (whole >= THRESHOLDS.alike && chosen >= THRESHOLDS.akin) ||
    (chosen >= THRESHOLDS.same && whole >= THRESHOLDS.akin)
  );
}

/** Returns a test of whether a record says what the sentence does. The record may say much more. */
export function matchSentence(sentence: Sentence): (record: Content) => boolean {
  const { statement, choice, rejected } = sentence;
  // A sentence that could not be split into parts is compared only as a whole.
  const picked = keyTermsOf(choice.toLowerCase() === statement.toLowerCase() ? '' : choice);
  const refused = keyTermsOf(choice === '' ? (rejected[0]?.option ?? '') : '');
  const topic = keyTermsOf(sentence.topic);
  const said = keyTermsOf(statement);
  return (record) => {
    const held = readTerms(record);
    const onTopic = topic.size === 0 || shareIn(topic, held.topic) > 0.5;
    if (onTopic && shareIn(refused, held.refused) === 1) return true;
    // Picking what the record turned down is a change of mind, so it is a repeat only if the record
    // has the same statement.
    if (shareIn(picked, held.refused) === 1)
      return held.statements.some((terms) => sameTerms(said, terms));
    if (picked.size > 0)
      return shareIn(picked, held.picked) === 1 && (onTopic || shareIn(held.topic, said) === 1);
    return held.statements.some((terms) => restatesTerms(said, terms));
  };
}

// The terms are cached because each sentence of a transcript is compared with every record.
const termsByRecord = new WeakMap<Content, RecordTerms>();

function readTerms(record: Content): RecordTerms {
  const known = termsByRecord.get(record);
  if (known) return known;
  const { title, chosen, rejected, constraints, scope, rules } = record;
  const said = [title, chosen.slice(0, OPENING_OF_A_FIELD)];
  const names = [...rejected.map(({ option }) => option), ...rules.map(({ value }) => value)];
  const terms = {
    picked: keyTermsOf(said.map((text) => text.split(TURNS_TO_THE_REST, 1)).join(' ')),
    refused: keyTermsOf(names.join(' ')),
    topic: keyTermsOf([...said, ...scope].join(' ')),
    statements: [...said, said.join(' '), ...constraints].map(keyTermsOf),
  };
  termsByRecord.set(record, terms);
  return terms;
}

/**
 * True if the terms are nearly the same, add no new number, and are either both negated or both
 * not.
 */
function restatesTerms(said: Terms, held: Terms): boolean {
  const hasNewNumber = [...said].some((term) => /\d/.test(term) && !held.has(term));
  return !hasNewNumber && said.has('not') === held.has('not') && shareIn(said, held) >= 0.75;
}
