import type { BranchProposal, EventSummary } from '../../app/guard/branch/account.js';
import type { GuardResult } from '../../app/guard/guard.js';
import type { UserError } from '../../domain/errors.js';
import { formatGaps, formatTally, formatViolation } from '../../enforce/explain.js';
import { formatPlace } from '../../enforce/report.js';
import { explainWhomToAsk } from '../../enforce/way-out.js';
import type { Notice } from '../../project/workspace.js';
import { capitalise, excerpt, formatNameList, limitLines } from '../../prose/text.js';
import {
  groupByLiftedRule,
  groupByWaiver,
  liftText,
  placesText,
  removalText,
  rulingAuthorName,
  waiverScopeText,
} from './branch-text.js';

const MAX_ROWS = 100;
const MAX_PATHS = 3;

/**
 * Returns the Markdown summary for a pull request. It includes the job's warnings, because nobody
 * reads the log of a job that passed.
 */
export function formatMarkdownSummary(outcome: GuardResult | UserError, notices: Notice[]): string {
  const noticeText = (label: string, { message, hint = '' }: Notice): string =>
    `**${label}:** ${escapeMarkdown(message)} ${escapeMarkdown(hint)}`.trimEnd();
  const warnings = notices.slice(0, MAX_ROWS).map((notice) => noticeText('Warning', notice));
  const [verdict, ...details] =
    'violations' in outcome ? buildParts(outcome) : [noticeText('The check failed', outcome)];
  return `${['## Decisions', verdict, ...warnings, ...details].filter(Boolean).join('\n\n')}\n`;
}

/**
 * Returns the parts of the summary: the rules that the change breaks, the waivers and lifted rules
 * that allowed it, and the decisions that apply to it.
 */
function buildParts(report: GuardResult): string[] {
  const { violations, proposals = [], purged = [], removed_rules = [], governing = [] } = report;
  const findings = violations.map((violation) => [
    violation.level === 'block' ? 'Blocked' : 'Warning',
    formatPlace(violation),
    formatViolation(violation),
    violation.why,
  ]);
  const waivers = groupByWaiver(report).map(([waiver, places]) => [
    formatViolation(places[0]),
    placesText(places),
    rulingAuthorName(waiver.by),
    waiver.reason,
    `${waiverScopeText(waiver)} (${waiver.id})`,
  ]);
  const lifted = groupByLiftedRule(report).map((places) => {
    const [first] = places;
    const { label, title, rule, reason } = first;
    const decision = `${label} "${excerpt(title, 200)}": ${rule}`;
    return [decision, placesText(places), liftText(first), reason || 'No reason was given'];
  });
  return [
    formatTally(report),
    ...limitLines(formatGaps(report), MAX_ROWS).map(escapeMarkdown),
    formatMarkdownTable(['', 'Where', 'Decision', 'Why'], findings),
    report.way_out ? escapeMarkdown(explainWhomToAsk(report.way_out)) : '',
    formatSection(
      'Waivers that this change relies on',
      ['Decision', 'Where', 'Granted by', 'Why', 'Covers'],
      waivers,
    ),
    formatSection(
      'Rules that this change takes out of force',
      ['Decision', 'Rule', 'How'],
      removed_rules.map((removed) => [
        `${removed.label} ${removed.title}`,
        removed.rule,
        removalText(removed),
      ]),
    ),
    formatSection(
      'Lifted rules that would have blocked this change',
      ['Decision', 'Where', 'Lifted', 'Why'],
      lifted,
    ),
    formatSection(
      'Purged since this branch forked, so their rules could not be tried',
      ['Decision', 'Purged by', 'Why'],
      purged.map(({ decision, by, reason }) => [decision, rulingAuthorName(by), reason]),
    ),
    formatSection(
      'Proposed or ruled on from this branch',
      ['Decision', 'Chosen', 'Status', 'From this branch'],
      proposals.map(proposalRow),
    ),
    formatSection(
      'Decisions that govern this change',
      ['Decision', 'Chosen', 'Files'],
      governing.map(({ label, title, chosen, paths }) => [
        `${label} ${title}`,
        chosen,
        formatNameList(paths, MAX_PATHS),
      ]),
    ),
  ];
}

function proposalRow(proposal: BranchProposal): string[] {
  const { label, title, chosen, status, amendment_waits, document, events } = proposal;
  return [
    `${label} ${title}`,
    chosen,
    amendment_waits ? `${status}, and an amendment waits` : status,
    [...events.map(eventSummaryText), ...(document ? [`Changes ${document}`] : [])].join('; '),
  ];
}

function eventSummaryText({ type, by, reason, paths, counts }: EventSummary): string {
  return [
    `${capitalise(type)} by ${rulingAuthorName(by)}`,
    paths && `for ${formatNameList(paths, MAX_PATHS) || 'one change'}`,
    reason && `(${excerpt(reason, 120)})`,
    !counts && 'but that does not count',
  ]
    .filter(Boolean)
    .join(' ');
}

function formatSection(heading: string, head: string[], rows: string[][]): string {
  return rows.length > 0 ? `### ${heading}\n\n${formatMarkdownTable(head, rows)}` : '';
}

function formatMarkdownTable(head: string[], rows: string[][]): string {
  if (rows.length === 0) return '';
  const shown = rows.slice(0, MAX_ROWS).map((row) => row.map(escapeMarkdown));
  const lines = [head, head.map(() => '---'), ...shown].map((cells) => `| ${cells.join(' | ')} |`);
  const more = rows.length > MAX_ROWS ? `\n\nAnd ${rows.length - MAX_ROWS} more.` : '';
  return lines.join('\n') + more;
}

/**
 * Shortens text and escapes its Markdown. It also stops a bare address from becoming a link, and
 * the start of a line from opening a list.
 */
function escapeMarkdown(text: string): string {
  return excerpt(text, 400).replace(
    /[\\`*_[\]<>|&~#!@$]|:(?=\/\/)|(?<=www)\.|^[-+]|[.)](?<=^\d+.)(?= )/gi,
    '\\$&',
  );
}
