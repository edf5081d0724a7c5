import { LIMITS, overLimit } from '../../domain/limits.js';
import { keyTermsOf, sameTerms } from '../../prose/key-terms.js';
import { refusalsIn } from '../../prose/refusal.js';
import type { Extraction, TraceFinding } from '../finding.js';
import { type Message, PART_LENGTH } from '../message.js';
import { offeredIn, statedIn } from './forms.js';
import { typedSentences, writtenSentences } from './own-words.js';

interface Kept {
  finding: TraceFinding;
  /** The number of the person's message that settled it. */
  turn: number;
  whole: Set<string>;
  choice: Set<string>;
  topic: Set<string>;
}

// A yes to a longer answer may be a yes to anything in it.
const LONGEST_OFFER = 1200;
// A bare "yes" or "ok" answers whatever was asked last, so it is not among these.
const AGREES =
  /^(?:(?:ok(?:ay)?|yes|yep|great|sure)[,.!]? )?(?:(?:i )?agreed?|sounds good|go ahead|let'?s do (?:it|that)|go with that)(?:[,.!]|$)/i;
const HOLDS_BACK = /\?|\b(?:but|though|however|except|instead|not|wait|later)\b/i;
const TAKES_BACK =
  /\b(?:(?:scratch|scrap|undo|revert|forget|cancel) that|never ?mind|actually,? no|change of plans?|on second thoughts?|changed my mind|(?:use|go with) \S+ instead(?! of))\b/i;

/** Finds what a person plainly stated or agreed to, with no model, one message at a time. */
export class Extractor {
  private kept: Kept[] = [];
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
    if (message.role === 'user' && !continuesPaste) this.hear(message);
    this.previous = message;
  }

  private hear({ text, line }: Message): void {
    this.turn++;
    const offer = this.previous?.role === 'assistant' && offerTaken(this.previous, text);
    if (offer) this.settle(offer);
    for (const quote of typedSentences(text)) {
      if (TAKES_BACK.test(quote)) this.withdraw(({ turn }) => turn >= this.turn - 1);
      const point = statedIn(quote);
      if (point) this.settle({ ...point, quote, line });
      else if (this.namesChoice(quote)) this.giveUp(refusalsIn(quote).map(({ name }) => name));
    }
  }

  private namesChoice(sentence: string): boolean {
    const text = sentence.toLowerCase();
    return this.kept.some(
      ({ finding: { choice } }) => choice && text.includes(choice.toLowerCase()),
    );
  }

  /** A later choice replaces an earlier one that it turns down, or that had the same purpose. */
  private settle(finding: TraceFinding): void {
    const [whole, choice, topic] = [
      keyTermsOf(finding.statement),
      keyTermsOf(finding.choice),
      keyTermsOf(finding.topic),
    ];
    if (this.kept.some((one) => sameTerms(one.whole, whole))) return;
    this.giveUp(
      finding.rejected.map(({ option }) => option),
      topic,
    );
    this.withdraw((one) => choice.size > 0 && one.choice.size > 0 && sameTerms(one.topic, topic));
    if (this.kept.push({ finding, turn: this.turn, whole, choice, topic }) <= LIMITS.batch) return;
    const hint = 'Split the transcript, and submit the parts.';
    throw overLimit('What the transcript proposes', `${LIMITS.batch} proposals`, hint);
  }

  private giveUp(names: string[], topic = new Set<string>()): void {
    for (const name of names.map(keyTermsOf)) {
      const isElsewhere = (one: Kept): boolean =>
        topic.size > 0 && one.topic.size > 0 && !sameTerms(one.topic, topic);
      this.withdraw((one) => sameTerms(one.choice, name) && !isElsewhere(one));
    }
  }

  private withdraw(isMeant: (one: Kept) => boolean): void {
    const meant = this.kept.filter(isMeant).map(({ finding }) => finding);
    if (meant.length === 0) return;
    this.kept = this.kept.filter((one) => !isMeant(one));
    this.takenBack.splice(0, this.takenBack.push(...meant) - LIMITS.batch);
  }
}

/** The one choice that an answer puts forward, if the reply plainly agrees to it. */
function offerTaken(answer: Message, reply: string): TraceFinding | null {
  if (answer.text.length > LONGEST_OFFER || !AGREES.test(reply) || HOLDS_BACK.test(reply))
    return null;
  // After a question, "go ahead" may answer only that.
  if (answer.text.includes('?') && !/\bagree/i.test(reply)) return null;
  const [offer = null, ...others] = writtenSentences(answer.text).flatMap((quote) => {
    const point = offeredIn(quote);
    return point ? { ...point, quote, line: answer.line } : [];
  });
  return others.length === 0 ? offer : null;
}
