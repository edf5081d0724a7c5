import type { Kind } from '../../domain/decision.js';
import { LIMITS, overLimit } from '../../domain/limits.js';
import type { Finding } from '../finding.js';
import { sameThing, shareIn, termsOf } from '../terms.js';

const PADDING =
  /\b(?:rule|requirement|decision|plan|thing|stuff|entirely|completely|altogether|after all|anymore)\b/gi;

interface Entry {
  finding: Finding;
  turn: number;
  picked: Set<string>;
  topic: Set<string>;
  whole: Set<string>;
  refused: Set<string>[];
}

/** What a conversation has settled so far. A later word replaces an earlier one. */
export class Ledger {
  /** Counts what was added and withdrawn. */
  changes = 0;
  /** The latest of the findings that were withdrawn. */
  readonly takenBack: Finding[] = [];
  private entries: Entry[] = [];

  get findings(): Finding[] {
    return this.entries.map(({ finding }) => finding);
  }

  get isEmpty(): boolean {
    return this.entries.length === 0;
  }

  add(finding: Finding, turn: number): void {
    const entry = entryOf(finding, turn);
    const earlier = this.entries.find((one) => repeats(entry, one));
    this.withdraw((one) => one !== earlier && overturns(entry, one));
    if (earlier) fillIn(earlier, entry);
    else this.keep(entry);
  }

  private keep(entry: Entry): void {
    this.changes++;
    this.entries.push(entry);
    if (this.entries.length <= LIMITS.batch) return;
    const hint = 'Split the transcript, and submit the parts.';
    throw overLimit('What the transcript proposes', `${LIMITS.batch} proposals`, hint);
  }

  /** Withdraws what the words name, and says whether they named anything. */
  withdrawNamed(words: string, turn: number): boolean {
    const named = termsOf(words.replace(PADDING, ''));
    return (
      this.withdraw(
        (one) =>
          one.turn < turn &&
          one.finding.choice !== '' &&
          shareIn(named, one.whole) > 0.5 &&
          shareIn(named, one.picked) > 0,
      ).length > 0
    );
  }

  /** Withdraws the last finding, if it was made in `turn` or after. */
  withdrawLast(turn: number, kind?: Kind): Finding | undefined {
    const last = this.entries.findLast(({ finding }) => !kind || finding.kind === kind);
    return this.withdraw((one) => one === last && one.turn >= turn)[0];
  }

  private withdraw(isMeant: (entry: Entry) => boolean): Finding[] {
    const meant = this.entries.filter(isMeant);
    this.changes += meant.length;
    if (meant.length > 0) this.entries = this.entries.filter((one) => !meant.includes(one));
    const findings = meant.map(({ finding }) => finding);
    this.takenBack.splice(0, this.takenBack.push(...findings) - LIMITS.batch);
    return findings;
  }
}

function entryOf(finding: Finding, turn: number): Entry {
  const { choice, topic, statement, rejected } = finding;
  const refused = rejected.map(({ option }) => termsOf(option));
  return {
    finding,
    turn,
    picked: termsOf(choice),
    topic: termsOf(topic),
    whole: termsOf(statement),
    refused,
  };
}

function repeats(later: Entry, earlier: Entry): boolean {
  if (later.whole.has('not') !== earlier.whole.has('not')) return false;
  if (later.whole.size === earlier.whole.size && sameThing(later.whole, earlier.whole)) return true;
  return sameThing(later.picked, earlier.picked) && mayShareTopic(later, earlier);
}

function overturns(later: Entry, earlier: Entry): boolean {
  if (!mayShareTopic(later, earlier)) return false;
  if (later.refused.some((one) => sameThing(one, earlier.picked))) return true;
  if (earlier.refused.some((one) => sameThing(one, later.picked))) return true;
  const bothChoose = [later, earlier].every(
    ({ finding }) => finding.kind === 'decision' && finding.choice !== '',
  );
  return (
    bothChoose &&
    later.turn > earlier.turn &&
    later.topic.size === earlier.topic.size &&
    sameThing(later.topic, earlier.topic)
  );
}

function mayShareTopic(a: Entry, b: Entry): boolean {
  return a.topic.size === 0 || b.topic.size === 0 || sameThing(a.topic, b.topic);
}

function fillIn(earlier: Entry, later: Entry): void {
  earlier.finding.rationale ||= later.finding.rationale;
  if (earlier.topic.size === 0 && later.topic.size > 0) {
    const { statement, topic } = later.finding;
    Object.assign(earlier, entryOf({ ...earlier.finding, statement, topic }, earlier.turn));
  }
  if (earlier.refused.length > 0) return;
  earlier.finding.rejected = later.finding.rejected;
  earlier.refused = later.refused;
}
