import { type Decision, formatLabel, type RejectedOption } from '../domain/decision.js';
import { excerpt, toOneLine } from '../prose/text.js';
import { fateText } from '../prose/wording.js';
import type { Breach } from '../rules/engine.js';
import type { Unchecked } from '../rules/unchecked.js';
import { splitKeyWords } from '../rules/words.js';
import { distinctBy } from '../system/lists.js';

export interface Violation extends Breach {
  /** How people cite the decision. */
  label: string;
  title: string;
  /** The recorded reason, or '' if there is none. */
  why: string;
  /** What the decision chose, or ''. */
  instead: string;
}

export interface GuardReport {
  violations: Violation[];
  /** What would be a violation but for a waiver. */
  waived: Violation[];
  unchecked: Unchecked[];
  /** Why some rules may be missing, such as an event that could not be read. */
  incomplete: string[];
  /**
   * How many rules are in force. Rules that the index shows the change cannot break count as
   * checked.
   */
  rules_checked: number;
  files_checked: number;
  /** Set where commit messages were held to a rule. */
  messages_checked?: number;
}

export function hasBlockingViolation({ violations }: Pick<GuardReport, 'violations'>): boolean {
  return violations.some(({ level }) => level === 'block');
}

export type Place = Pick<Breach, 'path' | 'line' | 'commit'>;

/** Names the line of a file, or the commit whose message is at fault. */
export function formatPlace({ path, line, commit }: Place): string {
  if (commit === undefined) return `${toOneLine(path)}:${line}`;
  return commit === null ? 'this message' : `message of ${commit.slice(0, 10)}`;
}

export function listBlockingViolations({
  violations,
}: Pick<GuardReport, 'violations'>): Violation[] {
  return violations.filter(({ level }) => level === 'block');
}

export function toViolations(breaches: Breach[], decisions: Decision[]): Violation[] {
  const byId = new Map(decisions.map((decision) => [decision.id, decision]));
  return breaches.flatMap((breach) => {
    const decision = byId.get(breach.decision);
    return decision ? [{ ...breach, ...describeBreach(decision, breach) }] : [];
  });
}

function describeBreach(decision: Decision, breach: Breach): Omit<Violation, keyof Breach> {
  const letters = (text: string): string => splitKeyWords(text).join('');
  const value = letters(breach.rule.slice(breach.rule.indexOf(' ')));
  const isNamed = ({ option }: RejectedOption): boolean =>
    value !== '' && letters(option).includes(value);
  const option = breach.option ?? decision.rejected.find(isNamed);
  return {
    label: formatLabel(decision),
    title: decision.title,
    why: excerpt(option?.why || decision.rationale || findOnlyReason(decision), 400),
    instead: excerpt(decision.chosen, 400),
  };
}

/** With several rejected options, it would be a guess which of their reasons a rule stands for. */
function findOnlyReason({ rejected }: Decision): string {
  const explained = rejected.filter(({ why }) => why);
  const [first] = explained;
  return first && explained.every(({ why }) => why === first.why) ? fateText(first) : '';
}

/** Joins several reports into one. Anything that two of them both found is listed once. */
export function joinReports(reports: GuardReport[]): GuardReport {
  const distinct = <T>(pick: (report: GuardReport) => T[]): T[] =>
    distinctBy(reports.flatMap(pick), (found) => JSON.stringify(found));
  const messages = reports.reduce((sum, { messages_checked = 0 }) => sum + messages_checked, 0);
  return {
    violations: distinct(({ violations }) => violations),
    waived: distinct(({ waived }) => waived),
    unchecked: distinct(({ unchecked }) => unchecked),
    incomplete: distinct(({ incomplete }) => incomplete),
    rules_checked: reports[0]?.rules_checked ?? 0,
    files_checked: reports.reduce((sum, { files_checked }) => sum + files_checked, 0),
    ...(messages > 0 && { messages_checked: messages }),
  };
}
