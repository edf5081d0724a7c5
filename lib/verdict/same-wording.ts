// Tests whether two texts say the same thing. `findRepeat` uses this only when no exact sign has
// matched.
import type { Content, RejectedOption } from '../domain/decision.js';
import { extractKeyTerms, hasSameTerms, measureShare } from '../prose/key-terms.js';
import { excerpt } from '../prose/text.js';
import { measureSimilarity } from './terms.js';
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

const MAX_CHOSEN_LENGTH = 500;
const END_OF_CHOICE = / (?:instead of|rather than|over|not|because) /;

/** Returns a proposal's choice and title, as the text with which to search for similar records. */
export function summarizeChoice({ title, chosen }: Pick<Content, 'title' | 'chosen'>): string {
  return `${excerpt(chosen, 400)}; ${title}`;
}

/**
 * Neither the title nor the choice is enough alone: two answers to one question share a title, and
 * the same answer to two questions shares a choice.
 */
export function restatesProposal(record: Content, proposal: Content): boolean {
  const whole = measureSimilarity(summarizeChoice(record), summarizeChoice(proposal));
  if (record.chosen === '' || proposal.chosen === '')
    return Math.max(whole, measureSimilarity(record.title, proposal.title)) >= THRESHOLDS.same;
  const chosen = measureSimilarity(record.chosen, proposal.chosen);
  return (
    (whole >= THRESHOLDS.alike && chosen >= THRESHOLDS.akin) ||
    (chosen >= THRESHOLDS.same && whole >= THRESHOLDS.akin)
  );
}

/** Returns a test of whether a record says what the sentence does. The record may say much more. */
export function matchSentence(sentence: Sentence): (record: Content) => boolean {
  const { statement, choice, rejected } = sentence;
  // A sentence that could not be split into parts is compared only as a whole.
  const picked = extractKeyTerms(choice.toLowerCase() === statement.toLowerCase() ? '' : choice);
  const refused = extractKeyTerms(choice === '' ? (rejected[0]?.option ?? '') : '');
  const topic = extractKeyTerms(sentence.topic);
  const said = extractKeyTerms(statement);
  return (record) => {
    const held = readTerms(record);
    const onTopic = topic.size === 0 || measureShare(topic, held.topic) > 0.5;
    if (onTopic && measureShare(refused, held.refused) === 1) return true;
    // Picking what the record turned down is a change of mind, so it is a repeat only if the record
    // has the same statement.
    if (measureShare(picked, held.refused) === 1)
      return held.statements.some((terms) => hasSameTerms(said, terms));
    if (picked.size > 0)
      return (
        measureShare(picked, held.picked) === 1 && (onTopic || measureShare(held.topic, said) === 1)
      );
    return held.statements.some((terms) => restatesTerms(said, terms));
  };
}

// The terms are cached because each sentence of a transcript is compared with every record.
const termsByRecord = new WeakMap<Content, RecordTerms>();

function readTerms(record: Content): RecordTerms {
  const known = termsByRecord.get(record);
  if (known) return known;
  const { title, chosen, rejected, constraints, scope, rules } = record;
  const said = [title, chosen.slice(0, MAX_CHOSEN_LENGTH)];
  const names = [...rejected.map(({ option }) => option), ...rules.map(({ value }) => value)];
  const terms = {
    picked: extractKeyTerms(said.map((text) => text.split(END_OF_CHOICE, 1)).join(' ')),
    refused: extractKeyTerms(names.join(' ')),
    topic: extractKeyTerms([...said, ...scope].join(' ')),
    statements: [...said, said.join(' '), ...constraints].map(extractKeyTerms),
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
  return !hasNewNumber && said.has('not') === held.has('not') && measureShare(said, held) >= 0.75;
}
