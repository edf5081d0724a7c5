import type { Waiver } from '../domain/decision.js';
import { excerpt, limitLines, pluralise, toOneLine } from '../prose/text.js';
import type { Style } from '../system/colour.js';
import { groupBy } from '../system/lists.js';
import { formatPlace, type GuardReport, hasBlockingViolation, type Violation } from './report.js';

const MAX_SHOWN_PLACES = 20;
const REWORD_HINT = 'To reword it: git commit --amend, or git rebase -i for an earlier commit';

/**
 * Returns 1 if something blocks, 2 if nothing blocks but the check is incomplete, and otherwise 0.
 */
export function chooseExitCode(report: GuardReport, strict = false): 0 | 1 | 2 {
  if (hasBlockingViolation(report)) return 1;
  const hasUnchecked = report.unchecked.some(({ cause }) => strict || cause === 'no-parser');
  return hasUnchecked || report.incomplete.length > 0 ? 2 : 0;
}

/** Says what is wrong, in one line. */
export function formatViolation({ label, title, rule, limits, option }: Violation): string {
  const terms = excerpt(rule, 200) + (limits ? ` (${excerpt(limits.join('; '), 200)})` : '');
  const cause = option ? `it rejected ${excerpt(option.option, 100)}` : terms;
  return `${label} "${excerpt(title, 200)}": ${cause}`;
}

/** Returns a line for why the change is wrong, and a line for what to do instead. */
export function formatReasons({ why, instead, waiver }: Violation): string[] {
  return [
    ...(why ? [`Why: ${why}`] : []),
    ...(instead && instead !== why ? [`Instead: ${instead}`] : []),
    ...(waiver
      ? [`Waiver ${waiver.id} (${excerpt(waiver.reason, 200)}) ${explainWaiverEnd(waiver)}.`]
      : []),
  ];
}

function explainWaiverEnd({ revoked, until, change }: Waiver): string {
  if (revoked) return 'was revoked';
  if (!change) return `expired after ${until}`;
  return `is for one exact change${until ? ` until ${until}` : ''}, and does not cover this one`;
}

/** Returns one line for each thing that was not checked. */
export function formatGaps({ unchecked, incomplete }: GuardReport): string[] {
  const files = unchecked.map(({ path, why }) => `${path}: not checked: ${why}.`);
  return [...files, ...incomplete.map((cause) => `Some rules were not checked: ${cause}`)].map(
    toOneLine,
  );
}

export function formatTally(report: GuardReport & { lifted?: unknown[] }): string {
  const { violations, waived, unchecked, lifted = [], rules_checked, files_checked } = report;
  const blocking = violations.filter(({ level }) => level === 'block').length;
  const counts = [
    blocking > 0 ? pluralise(blocking, 'violation') : 'no violations',
    violations.length > blocking && pluralise(violations.length - blocking, 'warning'),
    waived.length > 0 && `${waived.length} waived`,
    lifted.length > 0 && `${lifted.length} let through by a lifted rule`,
    report.incomplete.length > 0 && 'but the check is incomplete',
    unchecked.length > 0 && `${pluralise(unchecked.length, 'file')} not checked`,
  ];
  const { messages_checked = 0 } = report;
  const checked = [
    (files_checked > 0 || messages_checked === 0) && pluralise(files_checked, 'file'),
    messages_checked > 0 && pluralise(messages_checked, 'commit message'),
  ];
  const scope = `${pluralise(rules_checked, 'rule')} against ${checked.filter(Boolean).join(' and ')}`;
  return `Checked ${scope}: ${counts.filter(Boolean).join(', ')}.`;
}

/**
 * Formats the whole report as text. Each rule is explained once, under the places that break it.
 * `wayOut` is the text that says how to get past a block.
 */
export function explainReport(report: GuardReport, wayOut: string, style: Style): string {
  const byRule = groupBy(
    report.violations,
    (violation) =>
      `${violation.decision} ${violation.rule} ${violation.level} ${violation.waiver?.id}`,
  );
  const rules = [...byRule.values()].map((violations) => explainRule(violations, style));
  const ending = [...formatGaps(report).map(style.yellow), formatTally(report)].join('\n');
  return [...rules, wayOut, ending].filter(Boolean).join('\n\n');
}

function explainRule(violations: [Violation, ...Violation[]], style: Style): string {
  const [first] = violations;
  const places = violations.map((violation) =>
    `${style.bold(formatPlace(violation))}  ${excerpt(violation.text, 100)}`.trimEnd(),
  );
  const isBlock = first.level === 'block';
  const lines = [
    ...limitLines(places, MAX_SHOWN_PLACES),
    ...formatReasons(first),
    ...(isBlock && first.commit ? [REWORD_HINT] : []),
  ];
  return [
    `${isBlock ? style.red('Blocked by') : style.yellow('Warning from')} ${formatViolation(first)}`,
    ...lines,
  ].join('\n  ');
}
