// Formats what `review` prints: the queue when the review screen is not used, and the answers that
// were saved.
import type { Drift } from '../app/questions/drift.js';
import type { Caveats } from '../app/record/review/caveats.js';
import {
  formatRuleEffects,
  getQueueGroup,
  getWaitingRevision,
  isDoubtful,
  queueGroupHeading,
} from '../app/record/review/groups.js';
import type { SavedAnswer } from '../app/record/review/save.js';
import {
  type Content,
  type Decision,
  formatLabel,
  isInForce,
  needsReview,
} from '../domain/decision.js';
import { listFieldChanges } from '../prose/changes.js';
import { excerpt, limitLines, pluralise, toOneLine } from '../prose/text.js';
import { driftText, edgeText, formatEvidenceLocation, formatRuleLine } from '../prose/wording.js';
import type { Style } from '../system/colour.js';
import { groupBy } from '../system/lists.js';
import { formatHeadline } from './decision-text.js';

const PAST_TENSE: Record<SavedAnswer['type'], string> = {
  accept: 'Accepted',
  reject: 'Rejected',
  decline: 'Declined the amendment to',
  deprecate: 'Deprecated',
  supersede: 'Superseded',
  edit: 'Amended',
  waive: 'Added a waiver to',
  revoke: 'Revoked a waiver of',
};
const MAX_LINES = 20;
const MAX_DETAILS = 3;

/** `queue` holds the decisions that still wait for a ruling after the save. */
export function savedText(saved: SavedAnswer[], queue: Decision[], style: Style): string {
  const isPending = ({ type, decision }: SavedAnswer): boolean =>
    type === 'edit' && needsReview(decision);
  const savedLine = ({ type, decision }: SavedAnswer): string =>
    `${PAST_TENSE[type]} ${formatHeadline(decision, style)}`;
  const done = saved.filter((answer) => answer.type !== 'edit');
  const accepted = saved.flatMap(({ type, decision }) =>
    type === 'accept' && isInForce(decision) ? [decision] : [],
  );
  const pending = saved.filter(isPending).flatMap((answer) => {
    const what = answer.decision.status === 'proposed' ? 'It' : 'The change';
    const until = `${what} is not in force until it is accepted: git decide accept ${formatLabel(answer.decision)}`;
    return [`${savedLine(answer)}\n  ${style.yellow(until)}`];
  });
  const waits = pluralise(queue.length, 'item still waits, and is', 'items still wait, and are');
  return [
    ...limitLines(done.map(savedLine), MAX_LINES),
    ...limitLines(pending, MAX_LINES),
    ...(accepted.length > 1
      ? [`${accepted.length} are now in force. ${formatRuleEffects(accepted)}.`]
      : []),
    ...(queue.length > pending.length ? [`${waits} not in force: git decide review`] : []),
  ].join('\n');
}

/** A drift is noted under its item, or after the queue if its decision does not wait. */
export function queueText(
  queue: Decision[],
  style: Style,
  drifts: Drift[] = [],
  caveats: Caveats = {},
): string {
  const stale = drifts
    .filter(({ decision }) => !needsReview(decision))
    .map(({ decision, names }) => `${formatHeadline(decision, style)}\n  ${driftText(names)}`);
  const heading =
    stale.length > 0 ? [style.bold(`In force, but perhaps out of date (${stale.length})`)] : [];
  const waiting = waitingText(queue, style, drifts, caveats);
  return [waiting, ...heading, ...limitLines(stale, MAX_LINES)].join('\n\n');
}

function waitingText(queue: Decision[], style: Style, drifts: Drift[], caveats: Caveats): string {
  if (queue.length === 0) return 'Nothing is waiting for a ruling.';
  const groups = [...groupBy(queue, getQueueGroup)];
  const parts = groups.flatMap(([group, members]) => {
    const items = members.map((decision) => itemText(decision, style, drifts, caveats));
    if (groups.length === 1 && group === '') return items;
    const all = `To accept these ${members.length}: git decide accept ${members.map(({ id }) => id).join(' ')}`;
    const heading = style.bold(`${queueGroupHeading(group)} (${members.length})`);
    return [heading, ...items, ...(group !== '' && members.length > 1 ? [style.dim(all)] : [])];
  });
  const note = queue.some(({ raced }) => raced.length > 0) ? '' : ', and not yet in force';
  return [`${pluralise(queue.length, 'item')} waiting for a ruling${note}:`, ...parts].join('\n\n');
}

function itemText(decision: Decision, style: Style, drifts: Drift[], caveats: Caveats): string {
  const { id, amendment, raced } = decision;
  const { title, chosen, rules, paths, edges } = amendment?.content ?? decision;
  let what = amendment ? 'amendment' : 'proposal';
  if (raced.length > 0) what = 'conflicting rulings';
  const quotes = getWaitingRevision(decision).evidence.map(
    (evidence) => `${formatEvidenceLocation(evidence)}: “${excerpt(evidence.quote, 200)}”`,
  );
  const ruleLines = rules.map(
    ({ level, ...rule }) => `${level === 'warn' ? 'Warns' : 'Blocks'}: ${formatRuleLine(rule)}`,
  );
  const rulesHaveOwnPaths = rules.length > 0 && rules.every((rule) => rule.include_paths);
  const details = [
    ...(chosen ? [toOneLine(chosen)] : []),
    ...limitLines(quotes, MAX_DETAILS),
    ...limitLines(ruleLines, MAX_DETAILS),
    ...(paths[0] && !rulesHaveOwnPaths ? [`Paths: ${toOneLine(paths.join(', '))}`] : []),
    ...edges
      .filter(({ type }) => type === 'supersedes')
      .map(({ type, to }) => `${edgeText(type)}: ${to}`),
    ...(amendment ? limitLines(changedLines(decision, amendment.content), MAX_LINES) : []),
    ...(caveats[id] ?? []).map((text) => `Caveat: ${toOneLine(text)}`),
    ...drifts.filter((drift) => drift.decision.id === id).map(({ names }) => driftText(names)),
    style.dim(`git decide accept ${formatLabel(decision)}`),
    style.dim(`git decide reject ${formatLabel(decision)} --reason REASON`),
  ];
  const head = `${formatHeadline({ ...decision, title }, style)} (${isDoubtful(decision) ? 'doubtful ' : ''}${what})`;
  return [head, ...details].join('\n  ');
}

/**
 * Returns the lines that an amendment removes and adds. Records in the queue are loaded without
 * their bodies, so the bodies are not compared.
 */
function changedLines(before: Content, after: Content): string[] {
  const changes = listFieldChanges({ ...before, body: '' }, { ...after, body: '' }, String);
  const markLines = (mark: string, side: 'removed' | 'added'): string[] =>
    changes.flatMap((change) =>
      change[side].map((line) => `${mark} ${excerpt(`${change.field}: ${line}`, 200)}`),
    );
  return [...markLines('-', 'removed'), ...markLines('+', 'added')];
}
