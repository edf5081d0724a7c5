// The verbs that a reviewer can apply to a decision, and when each verb is refused.

import {
  type ReviewAnswer,
  type ReviewChoice,
  stampDecisions,
} from '../../app/record/review/answers.js';
import {
  formatRuleEffects,
  getQueueGroup,
  isDoubtful,
  queueGroupHeading,
} from '../../app/record/review/groups.js';
import { followedName, isInForce, isLive, needsReview } from '../../domain/decision.js';
import { pluralise } from '../../prose/text.js';
import {
  formatDecisionName,
  getReviewEntry,
  hasHiddenAmendment,
  isQueueShown,
  isRetiredOnAcceptance,
  type ReviewEntry,
} from './entry.js';
import { getTrialResult } from './jobs.js';
import { openPicker } from './picker.js';
import { openPrompt } from './prompt.js';
import { getMarkedRows, getRowsInSelectedGroup, getSelectedRow } from './rows.js';
import { type PromptQuestion, type Row, type State, showStatus } from './state.js';
import { addStep } from './steps.js';

export type VerbTarget = ReviewEntry & Pick<Row, 'waiver'>;

export interface Verb {
  /** The verb applies to every marked row, not only to the row under the cursor. */
  bulk?: boolean;
  /** The verb applies to every listed row of the cursor's group in the queue. */
  grouped?: boolean;
  /** The verb is not a ruling, so it needs no reviewer's key. */
  allowsAnyone?: boolean;
  /** The verb acts on the newest revision, so that revision must be the one that is shown. */
  needsNewestRevision?: boolean;
  /** Returns the reason why the verb does not apply to `target`, or false if it applies. */
  refusal(target: VerbTarget, state: State): string | false;
  run(state: State, targets: [VerbTarget, ...VerbTarget[]]): State;
}

const REASON: PromptQuestion = { label: 'Reason', hint: 'for the record' };

export const ACCEPT: Verb = {
  needsNewestRevision: true,
  bulk: true,
  refusal({ decision, edit, verdict }) {
    if (verdict?.type === 'accept') return 'You have accepted it already.';
    const isSettled = isInForce(decision) && !needsReview(decision) && !edit && !verdict;
    return explainReadOnly(decision.id) || (isSettled && 'It is in force already.');
  },
  run: (state, targets) =>
    targets.length === 1
      ? addStep(state, [buildAnswer(targets[0], { type: 'accept' })])
      : confirmAcceptance(state, targets, ''),
};

/** Decisions that were already answered one by one keep their answers. */
export const ACCEPT_GROUP: Verb = {
  needsNewestRevision: true,
  grouped: true,
  refusal: (target, state) =>
    target.verdict
      ? 'You have already answered everything in this group.'
      : ACCEPT.refusal(target, state),
  run(state, targets) {
    const heading = queueGroupHeading(getQueueGroup(targets[0].decision));
    return confirmAcceptance(state, targets, heading.replace(/^F/, ' f'));
  },
};

function confirmAcceptance(state: State, targets: VerbTarget[], from: string): State {
  const step = targets.map((target) => buildAnswer(target, { type: 'accept' }));
  const contents = targets.map(({ content }) => content);
  const retiring = new Set(
    contents.flatMap(({ edges }) =>
      edges.filter((edge) => isRetiredOnAcceptance(state, edge)).map(({ to }) => to),
    ),
  );
  const retirementNote =
    retiring.size > 0
      ? `, and retire ${[...retiring].map((id) => formatDecisionName(state, id)).join(', ')}`
      : '';
  const doubtful = targets.filter(({ decision }) => isDoubtful(decision)).length;
  const facts = [
    ...(doubtful > 0 ? [pluralise(doubtful, 'is doubtful', 'are doubtful')] : []),
    ...(contents.some(({ rules }) => rules.length > 0) ? [formatRuleEffects(contents)] : []),
  ];
  const question = `Accept ${pluralise(step.length, 'decision')}${from}${retirementNote}?`;
  const more = facts.length > 0 ? ` ${facts.join('; ')}.` : '';
  return { ...state, mode: { name: 'confirm', question: question + more, step } };
}

export const REJECT: Verb = {
  needsNewestRevision: true,
  bulk: true,
  refusal: ({ decision }) =>
    explainReadOnly(decision.id) || (!needsReview(decision) && 'Nothing waits for a ruling here.'),
  run: (state, targets) =>
    openPrompt(state, {
      title: `Reject ${formatTargetNames(state, targets)}`,
      questions: [{ ...REASON, hint: 'shown to whoever proposes it again' }],
      answers: ([reason = '']) =>
        targets.map((target) =>
          buildAnswer(target, { type: target.decision.amendment ? 'decline' : 'reject', reason }),
        ),
    }),
};

export const EDIT: Verb = {
  needsNewestRevision: true,
  allowsAnyone: true,
  refusal: ({ decision }) => explainReadOnly(decision.id),
  run: (state, [{ decision }]) => ({ ...state, effect: { type: 'edit', id: decision.id } }),
};

export const SUPERSEDE: Verb = {
  refusal: ({ decision }) => explainReadOnly(decision.id) || explainRetired(decision),
  run: (state, [target]) => openPicker(state, target),
};

export const WAIVE: Verb = {
  refusal: ({ decision, content }) =>
    explainRetired(decision) || (content.rules.length === 0 && 'It has no rules to waive.'),
  run: (state, [target]) =>
    openPrompt(state, {
      title: `Waive ${formatTargetNames(state, [target])}`,
      questions: [
        { label: 'Path', hint: 'a file or a glob', initial: findFirstViolationPath(state, target) },
        REASON,
        { label: 'Until', hint: '2w, YYYY-MM-DD, or empty for no end', optional: true },
      ],
      answers: ([path = '', reason = '', until]) => [
        buildAnswer(target, {
          type: 'waive',
          terms: { paths: [path], reason, until: until || undefined },
        }),
      ],
    }),
};

/** Deprecates a decision or, on a waiver's row, revokes the waiver. */
export const RETIRE: Verb = {
  bulk: true,
  refusal({ decision, waiver }) {
    if (waiver) return waiver.revoked && 'It is revoked already.';
    const stands = isInForce(decision) || decision.raced.length > 0;
    return explainReadOnly(decision.id) || (!stands && 'It is not in force.');
  },
  run: (state, targets) =>
    openPrompt(state, {
      title: `${targets[0].waiver ? 'Revoke a waiver of' : 'Deprecate'} ${formatTargetNames(state, targets)}`,
      questions: [{ ...REASON, hint: 'optional', optional: true }],
      answers: ([reason = '']) =>
        targets.map(({ waiver, ...entry }) =>
          buildAnswer(
            entry,
            waiver ? { type: 'revoke', waiver: waiver.id, reason } : { type: 'deprecate', reason },
          ),
        ),
    }),
};

/** Returns the reason why `verb` applies to none of the selected rows, or false if it applies. */
export function explainRefusal(state: State, verb: Verb): string | false {
  const targets = listTargets(state, verb);
  if (!targets[0]) return 'Nothing is selected.';
  if (verb.grouped && !isQueueShown(state)) return 'Groups can be accepted only in the queue tab.';
  if (!verb.allowsAnyone && !state.board.canRule) {
    return "Only a reviewer's signed ruling counts here, and your key is not listed.";
  }
  return (
    targets.every((target) => explainTargetRefusal(state, verb, target)) &&
    explainTargetRefusal(state, verb, targets[0])
  );
}

/**
 * Runs `verb`, unless a target has just changed. In that case the key press was meant for what was
 * shown before, so the reviewer is asked to press again.
 */
export function performVerb(state: State, verb: Verb): State {
  const [first, ...rest] = listTargets(state, verb).filter(
    (target) => !explainTargetRefusal(state, verb, target),
  );
  if (!first) return state;
  const ids = [first, ...rest].map(({ decision }) => decision.id);
  const changed = state.unread.find((id) => ids.includes(id));
  if (changed === undefined) return verb.run(state, [first, ...rest]);
  const unread = state.unread.filter((id) => !ids.includes(id));
  return showStatus(
    { ...state, unread },
    `${formatDecisionName(state, changed)} has only just appeared. Read it, then press the key again.`,
  );
}

function explainTargetRefusal(state: State, verb: Verb, target: VerbTarget): string | false {
  if (verb.needsNewestRevision && hasHiddenAmendment(target))
    return 'An amendment to it waits in the queue.';
  return verb.refusal(target, state);
}

function listTargets(state: State, { bulk, grouped }: Verb): VerbTarget[] {
  let marked: Row[] = [];
  if (grouped) marked = getRowsInSelectedGroup(state);
  else if (bulk) marked = getMarkedRows(state);
  const rows = marked.length > 0 ? marked : [getSelectedRow(state) ?? []].flat();
  return rows.map(({ decision, waiver }) => ({ ...getReviewEntry(state, decision), waiver }));
}

export function buildAnswer({ decision }: ReviewEntry, reply: ReviewChoice): ReviewAnswer {
  return { ...reply, id: decision.id, seen: stampDecisions(decision) };
}

export function formatTargetNames(
  state: State,
  [first, ...rest]: [ReviewEntry, ...ReviewEntry[]],
): string {
  return rest.length > 0
    ? pluralise(rest.length + 1, 'decision')
    : formatDecisionName(state, first.decision.id);
}

function findFirstViolationPath(state: State, entry: ReviewEntry): string | undefined {
  const trials = entry.content.rules.map((rule) => getTrialResult(state, entry, rule));
  return trials.flatMap((trial) => (trial && 'value' in trial ? trial.value.places.first : []))[0]
    ?.path;
}

export function explainReadOnly(id: string): string | false {
  const name = followedName(id);
  return name !== null && `It belongs to ${name}, which is read-only here.`;
}

export function explainRetired({ status }: ReviewEntry['decision']): string | false {
  return !isLive({ status }) && `It is ${status}.`;
}
