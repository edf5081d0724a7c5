import { LIMITS, overLimitError } from '../../domain/limits.js';
import { extractKeyTerms, hasSameTerms } from '../../prose/key-terms.js';
import { findRefusals } from '../../prose/refusal.js';
import type { Extraction, TraceFinding } from '../finding.js';
import { type Message, PART_LENGTH } from '../message.js';
import { parseOfferedPoint, parseStatedPoint } from './forms.js';
import { listAgentSentences, listTypedSentences } from './own-words.js';

interface KeptFinding {
  finding: TraceFinding;
  /** The number of the person's message that settled the finding. */
  turn: number;
  statement: Set<string>;
  choice: Set<string>;
  topic: Set<string>;
}

// If an answer is longer than this, a yes to it could refer to any part of it.
const MAX_OFFER_LENGTH = 1200;
// A bare "yes" or "ok" answers whatever was asked last, so it does not count as agreement.
const AGREES =
  /^(?:(?:ok(?:ay)?|yes|yep|great|sure)[,.!]? )?(?:(?:i )?agreed?|sounds good|go ahead|let'?s do (?:it|that)|go with that)(?:[,.!]|$)/i;
const HESITATES = /\?|\b(?:but|though|however|except|instead|not|wait|later)\b/i;
const TAKES_BACK =
  /\b(?:(?:scratch|scrap|undo|revert|forget|cancel) that|never ?mind|actually,? no|change of plans?|on second thoughts?|changed my mind|(?:use|go with) \S+ instead(?! of))\b/i;

/** Finds what a person plainly stated or agreed to, with no model, one message at a time. */
export class Extractor {
  private kept: KeptFinding[] = [];
  private readonly takenBack: TraceFinding[] = [];
  private turn = 0;
  private previous: Message | null = null;

  result(): Extraction {
    const findings = this.kept.map(({ finding }) => finding);
    return { findings, takenBack: this.takenBack };
  }

  read(message: Message): void {
    const continuesPaste =
      this.previous?.role === 'user' && this.previous.text.length >= PART_LENGTH;
    if (message.role === 'user' && !continuesPaste) this.readUserMessage(message);
    this.previous = message;
  }

  private readUserMessage({ text, line }: Message): void {
    this.turn++;
    const offer = this.previous?.role === 'assistant' && findAcceptedOffer(this.previous, text);
    if (offer) this.addFinding(offer);
    for (const quote of listTypedSentences(text)) {
      if (TAKES_BACK.test(quote)) this.withdraw(({ turn }) => turn >= this.turn - 1);
      const point = parseStatedPoint(quote);
      if (point) this.addFinding({ ...point, quote, line });
      else if (this.namesChoice(quote))
        this.withdrawChoices(findRefusals(quote).map(({ name }) => name));
    }
  }

  private namesChoice(sentence: string): boolean {
    const text = sentence.toLowerCase();
    return this.kept.some(
      ({ finding: { choice } }) => choice && text.includes(choice.toLowerCase()),
    );
  }

  /**
   * Adds a finding. It replaces an earlier choice that it rejects, or that had the same purpose.
   */
  private addFinding(finding: TraceFinding): void {
    const statement = extractKeyTerms(finding.statement);
    const choice = extractKeyTerms(finding.choice);
    const topic = extractKeyTerms(finding.topic);
    if (this.kept.some((earlier) => hasSameTerms(earlier.statement, statement))) return;
    this.withdrawChoices(
      finding.rejected.map(({ option }) => option),
      topic,
    );
    this.withdraw(
      (earlier) => choice.size > 0 && earlier.choice.size > 0 && hasSameTerms(earlier.topic, topic),
    );
    this.kept.push({ finding, turn: this.turn, statement, choice, topic });
    if (this.kept.length <= LIMITS.batch) return;
    const hint = 'Split the transcript, and submit the parts.';
    throw overLimitError('What the transcript proposes', `${LIMITS.batch} proposals`, hint);
  }

  private withdrawChoices(names: string[], topic = new Set<string>()): void {
    for (const name of names.map(extractKeyTerms)) {
      const hasOtherTopic = (earlier: KeptFinding): boolean =>
        topic.size > 0 && earlier.topic.size > 0 && !hasSameTerms(earlier.topic, topic);
      this.withdraw((earlier) => hasSameTerms(earlier.choice, name) && !hasOtherTopic(earlier));
    }
  }

  private withdraw(matches: (earlier: KeptFinding) => boolean): void {
    const withdrawn = this.kept.filter(matches).map(({ finding }) => finding);
    if (withdrawn.length === 0) return;
    this.kept = this.kept.filter((earlier) => !matches(earlier));
    this.takenBack.push(...withdrawn);
    this.takenBack.splice(0, this.takenBack.length - LIMITS.batch);
  }
}

/** Returns the choice that an answer offers, if it offers only one and the reply plainly agrees. */
function findAcceptedOffer(answer: Message, reply: string): TraceFinding | null {
  if (answer.text.length > MAX_OFFER_LENGTH || !AGREES.test(reply) || HESITATES.test(reply))
    return null;
  // After a question, "go ahead" may answer only that.
  if (answer.text.includes('?') && !/\bagree/i.test(reply)) return null;
  const [offer = null, ...others] = listAgentSentences(answer.text).flatMap((quote) => {
    const point = parseOfferedPoint(quote);
    return point ? { ...point, quote, line: answer.line } : [];
  });
  return others.length === 0 ? offer : null;
}
