import type { Finding } from '../finding.js';
import type { Message } from '../message.js';
import { sameThing, termsOf } from '../terms.js';
import { maySettle } from './cues.js';
import { isRoutine } from './doubts.js';
import { type Menu, mayHoldMenu, menuIn } from './menu.js';
import { findingsIn } from './passage.js';
import { agrees, concurs, givesGoAhead } from './replies.js';
import { type Sentence, sentencesOf } from './sentences.js';

// One answer of an agent can span many messages. A person replies to the end of it.
const MESSAGES_KEPT = 2;
const PROPOSES_RULE = /\b(?:we|rule|propose|suggest|recommend)\b|\?$/i;
const ALTERNATIVE = /\b(?:or|alternatively|another)\b/i;

/** What an agent said between two messages of a person. It is parsed only if the reply needs it. */
export class Answer {
  private messages: Message[] = [];

  constructor(
    private readonly request: string,
    /** The answer before, if the person only asked about it. */
    private readonly questioned: Answer | null = null,
  ) {}

  get text(): string {
    return [this.request, ...this.messages.map(({ text }) => text)].join('\n');
  }

  add(message: Message): void {
    if (this.messages.push(message) > MESSAGES_KEPT) this.messages.shift();
  }

  mayOffer(): boolean {
    const offers = this.messages.some(({ text }) => maySettle(text) || mayHoldMenu(text));
    return offers || this.questioned !== null || mayHoldMenu(this.request);
  }

  /** The answer that follows a question about this one. */
  followUp(question: string): Answer {
    const earlier = new Answer(this.request);
    earlier.messages = this.messages;
    return new Answer(question, earlier);
  }

  menu(): Menu | null {
    const texts = [...this.messages.map(({ text }) => text).reverse(), this.request];
    for (const text of texts) {
      const menu = mayHoldMenu(text) && menuIn(text, sentencesOf(text));
      if (menu) return menu;
    }
    return null;
  }

  /** A reply takes an offer by saying yes, or by making the same choice in its own words. */
  offersTakenBy(reply: Sentence[], ownChoice: string): Finding[] {
    if (ownChoice === '') return this.offersAgreedBy(reply);
    return this.offers().filter(({ choice }) => sameThing(termsOf(choice), termsOf(ownChoice)));
  }

  private offersAgreedBy(reply: Sentence[]): Finding[] {
    const last = this.messages.at(-1)?.text;
    if (!last || !agrees(reply, last.endsWith('?'))) return [];
    // "Shall I run the tests?" "Yes" agrees to nothing else.
    const question = last.endsWith('?') ? sentencesOf(last).at(-1) : undefined;
    if (question && isRoutine(question.text) && !concurs(reply)) return [];
    const offers = this.offers().filter((offer) => isCovered(offer, reply, last));
    return offers.length === 0 && givesGoAhead(reply) ? (this.questioned?.offers() ?? []) : offers;
  }

  private offers(): Finding[] {
    const offers = this.messages
      .filter(({ text }) => maySettle(text))
      .flatMap((message) => findingsIn(sentencesOf(message.text), message))
      .filter((offer) => offer !== null);
    // "We could use A" is an offer only while it is the only one.
    const isAlone =
      offers.length === 1 && !this.messages.some(({ text }) => ALTERNATIVE.test(text));
    return offers.filter(({ quote }) => isAlone || !/\bwe could\b/i.test(quote));
  }
}

/** A plain yes covers a recommendation, but not a rule in passing or an agent's word on its next step. */
function isCovered({ kind, quote }: Finding, reply: Sentence[], answer: string): boolean {
  if (kind !== 'decision') return concurs(reply) && PROPOSES_RULE.test(answer);
  return !/^i(?:.ll| will|.m going to)\b/i.test(quote) || concurs(reply) || givesGoAhead(reply);
}
