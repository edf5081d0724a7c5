import { type Extraction, type Finding, withTopic } from '../finding.js';
import type { Message } from '../message.js';
import { Answer } from './answer.js';
import { mayReverse, maySettle } from './cues.js';
import { isMakeBelieve } from './doubts.js';
import { Ledger } from './ledger.js';
import { pickFrom, withOthersRejected } from './menu.js';
import { findingsIn, gather } from './passage.js';
import { changesCourse, givenUpIn, takesBack } from './reversals.js';
import { type Sentence, sentencesOf } from './sentences.js';

const REMEMBERED = { exchanges: 200, length: 8000 };
const ONLY_ASKS = /^[^.!]{1,300}\?$/;

/** Finds what a person stated or agreed to, with no model, one message at a time. */
export class Extractor {
  private readonly ledger = new Ledger();
  private readonly heard = new Set<string>();
  /** Counts the person's messages. */
  private turn = 0;
  /** Null while the agent writes make-believe. */
  private answer: Answer | null = new Answer('');

  result(): Extraction {
    return { by: 'offline', findings: this.ledger.findings, takenBack: this.ledger.takenBack };
  }

  read(message: Message): void {
    if (message.role === 'assistant') this.answer?.add(message);
    else this.answer = isMakeBelieve(message.text) ? null : this.takeTurn(message);
  }

  private takeTurn(message: Message): Answer {
    const { text } = message;
    this.turn++;
    const mayMatter = maySettle(text) || this.mayReverse(text) || this.answer?.mayOffer();
    if (mayMatter && !this.wasHeard(text)) this.hear(message);
    return (ONLY_ASKS.test(text) && this.answer?.followUp(text)) || new Answer(text);
  }

  /** An exchange that comes round again, with nothing settled in between, adds nothing. */
  private wasHeard(text: string): boolean {
    const exchange = `${this.ledger.changes}\n${this.answer?.text}\n${text}`;
    if (exchange.length > REMEMBERED.length) return false;
    if (this.heard.size > REMEMBERED.exchanges) this.heard.clear();
    return this.heard.size === this.heard.add(exchange).size;
  }

  private mayReverse(text: string): boolean {
    return !this.ledger.isEmpty && mayReverse(text);
  }

  private hear(message: Message): void {
    const sentences = sentencesOf(message.text);
    const found = this.asReply(sentences, findingsIn(sentences, message), message.line);
    let turning = changesCourse(sentences[0]?.text ?? '');
    for (const [at, { text, isQuestion }] of sentences.entries()) {
      const finding = found[at];
      const withdrew = !isQuestion && this.hearReversal(text);
      // To give a choice up is not itself a choice.
      if (finding && !(withdrew && finding.choice === '')) {
        this.settle(finding, !withdrew && ((turning && at < 3) || changesCourse(text)));
      }
      if (finding || withdrew) turning = false;
    }
  }

  /** Reads the start of a message as a reply to the agent: a pick from a menu, or a yes. */
  private asReply(reply: Sentence[], found: (Finding | null)[], line: number): (Finding | null)[] {
    const [[first], [stated]] = [reply, found];
    if (!first || !this.answer) return found;
    const offers = this.answer.offersTakenBy(
      reply,
      stated?.kind === 'decision' ? stated.choice : '',
    );
    const menu = this.answer.menu();
    const pick = menu && !stated && pickFrom(menu, first);
    if (pick) {
      const picked = found.with(0, { ...pick, quote: first.quote, line });
      gather(0, picked, reply);
      return picked;
    }
    for (const offer of offers) this.ledger.add(withOthersRejected(offer, menu), this.turn);
    return found.map((finding) => finding && withOthersRejected(finding, menu));
  }

  private hearReversal(text: string): boolean {
    if (!this.mayReverse(text)) return false;
    const named = givenUpIn(text);
    if (named !== '' && this.ledger.withdrawNamed(named, this.turn)) return true;
    return takesBack(text) && this.ledger.withdrawLast(this.turn - 1) !== undefined;
  }

  /** "Actually, use B" replaces the choice just made, though it does not name it. */
  private settle(finding: Finding, isTurn: boolean): void {
    const { kind, topic, choice } = finding;
    const replaces = isTurn && kind === 'decision' && topic === '' && choice !== '';
    const old = replaces ? this.ledger.withdrawLast(this.turn - 2, kind) : undefined;
    this.ledger.add(withTopic(finding, old?.topic ?? ''), this.turn);
  }
}
