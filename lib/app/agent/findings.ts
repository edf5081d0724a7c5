import { excerpt, plural } from '../../domain/text.js';
import { gaps, headline, reasons } from '../guard/explain.js';
import type { GuardReport, Violation } from '../guard/report.js';
import { notify, type Workspace } from '../workspace.js';

const LEADS = {
  stopped: 'git decide: this change breaks a decision that the team has accepted.',
  noted: 'git decide: this change goes against a decision that the team has accepted.',
  left: 'git decide: changes made in this turn break a decision that the team has accepted.',
  found:
    'git decide: uncommitted changes break a decision that the team has accepted. If they are not from this session, tell the person and leave them.',
};
const MOST_RULES = 5;
const MOST_PLACES = 5;

/** Violations as an agent can act on them. It is not shown how to waive one, which it may not do. */
export function findingsText(
  { violations }: Pick<GuardReport, 'violations'>,
  lead: keyof typeof LEADS,
): string {
  const byRule = new Map<string, [Violation, ...Violation[]]>();
  const blocking = violations.filter(({ level }) => level === 'block');
  for (const one of new Set([...blocking, ...violations])) {
    const key = `${one.decision} ${one.rule}`;
    if (!byRule.get(key)?.push(one)) byRule.set(key, [one]);
  }
  const more = byRule.size - MOST_RULES;
  return [
    LEADS[lead],
    ...[...byRule.values()].slice(0, MOST_RULES).map(ruleText),
    ...(more > 0 ? [`and ${plural(more, 'more rule')}`] : []),
    `Follow the decision. If it should change, tell the person, or propose one that supersedes ${(blocking[0] ?? violations[0])?.decision}.`,
  ].join('\n');
}

/** What could not be checked must not pass for clean. */
export function warnOfGaps(workspace: Workspace, report: GuardReport): void {
  for (const message of gaps(report).slice(0, MOST_PLACES)) notify(workspace, { message });
}

function ruleText(violations: [Violation, ...Violation[]]): string {
  const places = violations
    .slice(0, MOST_PLACES)
    .map(({ path, line, text }) => excerpt(`${path}:${line} ${text}`, 200));
  const more = violations.length - MOST_PLACES;
  const [first] = violations;
  return [
    headline(first),
    ...places,
    ...(more > 0 ? [`and ${more} more`] : []),
    ...reasons(first),
  ].join('\n  ');
}
