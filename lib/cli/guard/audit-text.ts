import type { Audit, CitedDecision } from '../../app/guard/audit.js';
import type { Backtest } from '../../enforce/backtest.js';
import { formatGaps, formatTally } from '../../enforce/explain.js';
import { formatPlace, type Violation } from '../../enforce/report.js';
import { excerpt, pluralise, toOneLine } from '../../prose/text.js';
import type { Style } from '../../system/colour.js';
import { formatTable } from '../layout.js';

const MAX_ROWS = 100;
const STUDY_HINT =
  '`git decide study` has a model look for the decisions and rules that are missing.';

export function auditText(audit: Audit, style: Style): string {
  const section = <T extends CitedDecision>(
    heading: string,
    items: T[],
    cells: (item: T) => string[],
  ): string =>
    formatSection(
      heading,
      items,
      (item) => [style.cyan(item.label), ...cells(item).map(toOneLine)],
      style,
    );
  return [
    section('Enforced', audit.enforced, ({ title, rules }) => [
      excerpt(title, 60),
      excerpt(rules.join('; '), 100),
    ]),
    section(
      'Enforced only by the agent hook, and not at a commit or in CI',
      audit.agent_only,
      ({ rule }) => [excerpt(rule, 100)],
    ),
    section('Only advice, with no rule', audit.advice, ({ title }) => [excerpt(title, 100)]),
    section('Old uses', audit.old_uses, (uses) => [excerpt(uses.title, 60), oldUsesText(uses)]),
    section('Standing violations', audit.violations, (violation) => [
      formatPlace(violation),
      excerpt(
        violation.option ? `warning: rejected ${violation.option.option}` : violation.rule,
        80,
      ),
    ]),
    section('Rules that cannot fire', audit.idle_rules, (idle) => [
      excerpt(idle.rule, 60),
      idleReasonText(idle),
    ]),
    section('Rules that are not proved to fire', audit.unproved_rules, ({ rule, why }) => [
      excerpt(rule, 60),
      why,
    ]),
    section(
      'Waivers that have expired, or that nothing needs',
      audit.stale_waivers,
      ({ waiver, state }) => [
        waiver.id,
        state === 'expired' ? `expired after ${waiver.until}` : state,
        waiver.paths.join(', '),
      ],
    ),
    section('ADR files changed since import', audit.stale_documents, ({ path, state }) => [
      state,
      path,
    ]),
    section(
      'Prescribed files and names that the code does not have',
      audit.drifted,
      ({ name, title }) => [excerpt(name, 80), excerpt(title, 60)],
    ),
    section(
      'Ready-made rules, for rejected options that are known as packages',
      audit.suggestions,
      ({ option, rule }) => [excerpt(option, 40), rule],
    ),
    audit.backtest ? backtestText(audit.backtest, style) : style.dim(STUDY_HINT),
    [...formatGaps(audit), formatTally(audit)].join('\n'),
  ]
    .filter(Boolean)
    .join('\n\n');
}

function oldUsesText({ left, at_acceptance, commit }: Audit['old_uses'][number]): string {
  if (at_acceptance === null) return `${left} left; not counted at acceptance`;
  return `${left} left; ${at_acceptance} at acceptance (${commit?.slice(0, 9)})`;
}

function idleReasonText({ why, hint, partly }: Audit['idle_rules'][number]): string {
  if (partly) return `in part: ${why}`;
  return hint?.startsWith('Write ') ? `${why}. ${hint}` : why;
}

export function backtestText(backtest: Backtest, style: Style): string {
  const uncheckedCount = backtest.commits_unchecked.length;
  const gap =
    uncheckedCount > 0
      ? `\n${pluralise(uncheckedCount, 'commit')} could not be fully checked.`
      : '';
  return blockedText(backtest, style) + gap;
}

function blockedText({ blocked, commits_checked }: Backtest, style: Style): string {
  const among = `the last ${pluralise(commits_checked, 'commit')}`;
  if (blocked.length === 0) return commits_checked > 0 ? `None of ${among} broke its rules.` : '';
  const cells = ({ commit, subject, violations }: Backtest['blocked'][number]): string[] => [
    style.yellow(commit.slice(0, 10)),
    excerpt(subject, 60),
    excerpt([...new Set(violations.map(formatBrokenPart))].join(', '), 80),
  ];
  return formatSection(`Commits that broke its rules, of ${among}`, blocked, cells, style);
}

export function formatSection<T>(
  heading: string,
  items: T[],
  cells: (item: T) => string[],
  style: Style,
): string {
  if (items.length === 0) return '';
  const rows = formatTable(items.slice(0, MAX_ROWS).map(cells), { indent: 2 });
  const more =
    items.length > MAX_ROWS ? `\n  and ${items.length - MAX_ROWS} more; --json lists all` : '';
  return `${style.bold(`${heading} (${items.length})`)}\n${rows}${more}`;
}

function formatBrokenPart(violation: Violation): string {
  return violation.commit ? 'its message' : formatPlace(violation);
}
