import { followedName } from '../../domain/decision.js';
import { formatGaps, formatReasons, formatViolation } from '../../enforce/explain.js';
import { type GuardReport, listBlockingViolations, type Violation } from '../../enforce/report.js';
import { notify, type Workspace } from '../../project/workspace.js';
import { excerpt, limitLines, pluralise } from '../../prose/text.js';
import { groupBy } from '../../system/lists.js';

const OPENINGS = {
  stopped: 'git decide: this change breaks a decision that the team has accepted.',
  noted: 'git decide: this change goes against a decision that the team has accepted.',
  left: 'git decide: changes made in this turn break a decision that the team has accepted.',
  found:
    'git decide: uncommitted changes break a decision that the team has accepted. If they are not from this session, tell the person and leave them.',
};
const MAX_RULES = 5;
const MAX_PLACES = 5;

/**
 * Formats violations so that an agent can act on them. `exception` says how a person can grant one.
 * A denied edit is not on disk, so no command can waive just that change.
 */
export function findingsText(
  { violations }: Pick<GuardReport, 'violations'>,
  opening: keyof typeof OPENINGS,
  exception = 'Only a person can grant an exception.',
): string {
  const blocking = listBlockingViolations({ violations });
  const byRule = groupBy(
    new Set([...blocking, ...violations]),
    (violation) => `${violation.decision} ${violation.rule}`,
  );
  const label = (blocking[0] ?? violations[0])?.label ?? '';
  const successor = followedName(label) === null ? `, or propose one that supersedes ${label}` : '';
  const follow = opening === 'noted' ? 'Follow the decision.' : `Follow the decision. ${exception}`;
  const more = byRule.size - MAX_RULES;
  return [
    violations.every(({ line }) => line === 0)
      ? OPENINGS[opening].replace('this change', 'this command')
      : OPENINGS[opening],
    ...[...byRule.values()].slice(0, MAX_RULES).map(formatRuleViolations),
    ...(more > 0 ? [`and ${pluralise(more, 'more rule')}`] : []),
    `${follow} If the decision should change, tell the person${successor}.`,
  ].join('\n');
}

/** Warns about whatever could not be checked, so that it is not mistaken for clean. */
export function warnOfGaps(workspace: Workspace, report: GuardReport): void {
  for (const message of formatGaps(report).slice(0, MAX_PLACES)) notify(workspace, { message });
}

function formatRuleViolations(violations: [Violation, ...Violation[]]): string {
  const places = violations.map(({ path, line, text }) =>
    excerpt(line === 0 ? `$ ${text}` : `${path}:${line} ${text}`, 200),
  );
  const [first] = violations;
  return [formatHeading(first), ...limitLines(places, MAX_PLACES), ...formatReasons(first)].join(
    '\n  ',
  );
}

/** Only what blocks spells out a pattern. The lines that matched say enough about a warning. */
function formatHeading(violation: Violation): string {
  if (violation.level === 'block' || violation.option) return formatViolation(violation);
  const isPattern = /^FORBID_(?:PATTERN|CODE)/.test(violation.rule);
  const shown = isPattern ? { ...violation, rule: 'its rule', limits: undefined } : violation;
  return `${formatViolation(shown)} (only warns)`;
}
