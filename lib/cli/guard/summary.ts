import type { BranchProposal, Deed } from '../../app/guard/branch/account.js';
import type { Guarded } from '../../app/guard/guard.js';
import type { UserError } from '../../domain/errors.js';
import { gaps, tally, violationLine } from '../../enforce/explain.js';
import type { Notice } from '../../project/workspace.js';
import { capitalised, excerpt, firstFew, listed } from '../../prose/text.js';
import {
  byLiftedRule,
  byWaiver,
  coverText,
  liftText,
  placesText,
  rulerName,
} from './branch-text.js';

const MOST_ROWS = 100;
const MOST_PATHS = 3;

/**
 * Returns the Markdown summary for a pull request. It includes the job's warnings, because nobody
 * reads the log of a job that passed.
 */
export function markdownSummary(outcome: Guarded | UserError, notices: Notice[]): string {
  const noticeText = (label: string, { message, hint = '' }: Notice): string =>
    `**${label}:** ${asText(message)} ${asText(hint)}`.trimEnd();
  const warnings = notices.slice(0, MOST_ROWS).map((notice) => noticeText('Warning', notice));
  const [verdict, ...details] =
    'violations' in outcome ? partsOf(outcome) : [noticeText('The check failed', outcome)];
  return `${['## Decisions', verdict, ...warnings, ...details].filter(Boolean).join('\n\n')}\n`;
}

/**
 * Returns the parts of the summary: the rules that the change breaks, the waivers and lifted rules
 * that allowed it, and the decisions that apply to it.
 */
function partsOf(report: Guarded): string[] {
  const { violations, proposals = [], purged = [], governing = [] } = report;
  const findings = violations.map((violation) => [
    violation.level === 'block' ? 'Blocked' : 'Warning',
    `${violation.path}:${violation.line}`,
    violationLine(violation),
    violation.why,
  ]);
  const waivers = byWaiver(report).map(([waiver, places]) => [
    violationLine(places[0]),
    placesText(places),
    rulerName(waiver.by),
    waiver.reason,
    `${coverText(waiver)} (${waiver.id})`,
  ]);
  const lifted = byLiftedRule(report).map((places) => {
    const [first] = places;
    const { label, title, rule, reason } = first;
    const decision = `${label} "${excerpt(title, 200)}": ${rule}`;
    return [decision, placesText(places), liftText(first), reason || 'No reason was given'];
  });
  return [
    tally(report),
    ...firstFew(gaps(report), MOST_ROWS).map(asText),
    markdownTable(['', 'Where', 'Decision', 'Why'], findings),
    section(
      'Waivers that this change relies on',
      ['Decision', 'Where', 'Granted by', 'Why', 'Covers'],
      waivers,
    ),
    section(
      'Lifted rules that would have blocked this change',
      ['Decision', 'Where', 'Lifted', 'Why'],
      lifted,
    ),
    section(
      'Purged since this branch forked, so their rules could not be tried',
      ['Decision', 'Purged by', 'Why'],
      purged.map(({ decision, by, reason }) => [decision, rulerName(by), reason]),
    ),
    section(
      'Proposed or ruled on from this branch',
      ['Decision', 'Chosen', 'Status', 'From this branch'],
      proposals.map(proposalRow),
    ),
    section(
      'Decisions that govern this change',
      ['Decision', 'Chosen', 'Files'],
      governing.map(({ label, title, chosen, paths }) => [
        `${label} ${title}`,
        chosen,
        listed(paths, MOST_PATHS),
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
    [...events.map(deedText), ...(document ? [`Changes ${document}`] : [])].join('; '),
  ];
}

function deedText({ type, by, reason, paths, counts }: Deed): string {
  return [
    `${capitalised(type)} by ${rulerName(by)}`,
    paths && `for ${listed(paths, MOST_PATHS)}`,
    reason && `(${excerpt(reason, 120)})`,
    !counts && 'but that does not count',
  ]
    .filter(Boolean)
    .join(' ');
}

function section(heading: string, head: string[], rows: string[][]): string {
  return rows.length > 0 ? `### ${heading}\n\n${markdownTable(head, rows)}` : '';
}

function markdownTable(head: string[], rows: string[][]): string {
  if (rows.length === 0) return '';
  const shown = rows.slice(0, MOST_ROWS).map((row) => row.map(asText));
  const lines = [head, head.map(() => '---'), ...shown].map((cells) => `| ${cells.join(' | ')} |`);
  const more = rows.length > MOST_ROWS ? `\n\nAnd ${rows.length - MOST_ROWS} more.` : '';
  return lines.join('\n') + more;
}

/**
 * Shortens text and escapes its Markdown. It also stops a bare address from becoming a link, and
 * the start of a line from opening a list.
 */
function asText(text: string): string {
  return excerpt(text, 400).replace(
    /[\\`*_[\]<>|&~#!@$]|:(?=\/\/)|(?<=www)\.|^[-+]|(?<=^\d+)[.)](?= )/gi,
    '\\$&',
  );
}
