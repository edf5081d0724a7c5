// The verbs that a reviewer can apply to a decision, and when each verb is refused.

import { type ReviewAnswer, type ReviewChoice, seenOf } from '../../app/record/review/answers.js';
import {
  bitesText,
  isDoubtful,
  queueGroupHeading,
  queueGroupOf,
} from '../../app/record/review/groups.js';
import { followedName, isInForce, isLive, needsReview } from '../../domain/decision.js';
import { plural } from '../../prose/text.js';
import {
  decisionName,
  entryOf,
  hidesAmendment,
  isQueue,
  type ReviewItem,
  retiresOnAcceptance,
} from './entry.js';
import { trialOf } from './jobs.js';
import { openPicker } from './picker.js';
import { openPrompt } from './prompt.js';
import { groupRows, markedRows, selectedRow } from './rows.js';
import { type PromptQuestion, type Row, type State, say } from './state.js';
import { addStep } from './steps.js';

export type VerbTarget = ReviewItem & Pick<Row, 'waiver'>;

export interface Verb {
  /** The verb applies to every marked row, not only to the row under the cursor. */
  bulk?: boolean;
  /** The verb applies to every listed row of the cursor's group in the queue. */
  grouped?: boolean;
  /** The verb is not a ruling, so it needs no reviewer's key. */
  open?: boolean;
  /** The verb acts on the newest revision, so that revision must be the one that is shown. */
  newest?: boolean;
  /** Returns the reason why the verb does not apply to `target`, or false if it applies. */
  refusal(target: VerbTarget, state: State): string | false;
  run(state: State, targets: [VerbTarget, ...VerbTarget[]]): State;
}

const REASON: PromptQuestion = { label: 'Reason', hint: 'for the record' };

export const ACCEPT: Verb = {
  newest: true,
  bulk: true,
  refusal({ decision, edit, verdict }) {
    if (verdict?.type === 'accept') return 'You have accepted it already.';
    const isSettled = isInForce(decision) && !needsReview(decision) && !edit && !verdict;
    return readOnlyReason(decision.id) || (isSettled && 'It is in force already.');
  },
  run: (state, targets) =>
    targets.length === 1
      ? addStep(state, [answerTo(targets[0], { type: 'accept' })])
      : confirmAcceptance(state, targets, ''),
};

/** Decisions that were already answered one by one keep their answers. */
export const ACCEPT_GROUP: Verb = {
  newest: true,
  grouped: true,
  refusal: (target, state) =>
    target.verdict ? 'You have answered all of this group.' : ACCEPT.refusal(target, state),
  run(state, targets) {
    const heading = queueGroupHeading(queueGroupOf(targets[0].decision));
    return confirmAcceptance(state, targets, heading.replace(/^F/, ' f'));
  },
};

function confirmAcceptance(state: State, targets: VerbTarget[], from: string): State {
  const step = targets.map((target) => answerTo(target, { type: 'accept' }));
  const contents = targets.map(({ content }) => content);
  const retiring = new Set(
    contents.flatMap(({ edges }) =>
      edges.filter((edge) => retiresOnAcceptance(state, edge)).map(({ to }) => to),
    ),
  );
  const retirementNote =
    retiring.size > 0
      ? `, and retire ${[...retiring].map((id) => decisionName(state, id)).join(', ')}`
      : '';
  const doubtful = targets.filter(({ decision }) => isDoubtful(decision)).length;
  const facts = [
    ...(doubtful > 0 ? [plural(doubtful, 'is doubtful', 'are doubtful')] : []),
    ...(contents.some(({ rules }) => rules.length > 0) ? [bitesText(contents)] : []),
  ];
  const question = `Accept ${plural(step.length, 'decision')}${from}${retirementNote}?`;
  const more = facts.length > 0 ? ` ${facts.join('; ')}.` : '';
  return { ...state, mode: { name: 'confirm', question: question + more, step } };
}

export const REJECT: Verb = {
  newest: true,
  bulk: true,
  refusal: ({ decision }) =>
    readOnlyReason(decision.id) || (!needsReview(decision) && 'Nothing waits for a ruling here.'),
  run: (state, targets) =>
    openPrompt(state, {
      title: `Reject ${subjectName(state, targets)}`,
      questions: [{ ...REASON, hint: 'shown to whoever proposes it again' }],
      answers: ([reason = '']) =>
        targets.map((target) =>
          answerTo(target, { type: target.decision.amendment ? 'decline' : 'reject', reason }),
        ),
    }),
};

export const EDIT: Verb = {
  newest: true,
  open: true,
  refusal: ({ decision }) => readOnlyReason(decision.id),
  run: (state, [{ decision }]) => ({ ...state, effect: { type: 'edit', id: decision.id } }),
};

export const SUPERSEDE: Verb = {
  refusal: ({ decision }) => readOnlyReason(decision.id) || retiredReason(decision),
  run: (state, [target]) => openPicker(state, target),
};

export const WAIVE: Verb = {
  refusal: ({ decision, content }) =>
    retiredReason(decision) || (content.rules.length === 0 && 'It has no rules to waive.'),
  run: (state, [target]) =>
    openPrompt(state, {
      title: `Waive ${subjectName(state, [target])}`,
      questions: [
        { label: 'Path', hint: 'a file or a glob', initial: firstBreach(state, target) },
        REASON,
        { label: 'Until', hint: 'YYYY-MM-DD, or empty for no end', optional: true },
      ],
      answers: ([path = '', reason = '', until]) => [
        answerTo(target, {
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
    return readOnlyReason(decision.id) || (!stands && 'It is not in force.');
  },
  run: (state, targets) =>
    openPrompt(state, {
      title: `${targets[0].waiver ? 'Revoke a waiver of' : 'Deprecate'} ${subjectName(state, targets)}`,
      questions: [{ ...REASON, hint: 'optional', optional: true }],
      answers: ([reason = '']) =>
        targets.map(({ waiver, ...entry }) =>
          answerTo(
            entry,
            waiver ? { type: 'revoke', waiver: waiver.id, reason } : { type: 'deprecate', reason },
          ),
        ),
    }),
};

/** Returns the reason why `verb` applies to none of the selected rows, or false if it applies. */
export function refusalOf(state: State, verb: Verb): string | false {
  const targets = targetsOf(state, verb);
  if (!targets[0]) return 'Nothing is selected.';
  if (verb.grouped && !isQueue(state)) return 'Only the queue has groups.';
  if (!verb.open && !state.board.canRule) {
    return "Only a reviewer's signed ruling counts here, and your key is not listed.";
  }
  return (
    targets.every((target) => objection(state, verb, target)) && objection(state, verb, targets[0])
  );
}

/**
 * Runs `verb`, unless a target has just changed. In that case the key press was meant for what was
 * shown before, so the reviewer is asked to press again.
 */
export function perform(state: State, verb: Verb): State {
  const [first, ...rest] = targetsOf(state, verb).filter(
    (target) => !objection(state, verb, target),
  );
  if (!first) return state;
  const ids = [first, ...rest].map(({ decision }) => decision.id);
  const changed = state.unread.find((id) => ids.includes(id));
  if (changed === undefined) return verb.run(state, [first, ...rest]);
  const unread = state.unread.filter((id) => !ids.includes(id));
  return say(
    { ...state, unread },
    `${decisionName(state, changed)} is new here. Read it, then press again.`,
  );
}

function objection(state: State, verb: Verb, target: VerbTarget): string | false {
  if (verb.newest && hidesAmendment(target)) return 'An amendment to it waits in the queue.';
  return verb.refusal(target, state);
}

function targetsOf(state: State, { bulk, grouped }: Verb): VerbTarget[] {
  let marked: Row[] = [];
  if (grouped) marked = groupRows(state);
  else if (bulk) marked = markedRows(state);
  const rows = marked.length > 0 ? marked : [selectedRow(state) ?? []].flat();
  return rows.map(({ decision, waiver }) => ({ ...entryOf(state, decision), waiver }));
}

export function answerTo({ decision }: ReviewItem, reply: ReviewChoice): ReviewAnswer {
  return { ...reply, id: decision.id, seen: seenOf(decision) };
}

export function subjectName(state: State, [first, ...rest]: [ReviewItem, ...ReviewItem[]]): string {
  return rest.length > 0
    ? plural(rest.length + 1, 'decision')
    : decisionName(state, first.decision.id);
}

function firstBreach(state: State, entry: ReviewItem): string | undefined {
  const trials = entry.content.rules.map((rule) => trialOf(state, entry, rule));
  return trials.flatMap((trial) => (trial && 'value' in trial ? trial.value.places.first : []))[0]
    ?.path;
}

export function readOnlyReason(id: string): string | false {
  const name = followedName(id);
  return name !== null && `It belongs to ${name}, which is read-only here.`;
}

export function retiredReason({ status }: ReviewItem['decision']): string | false {
  return !isLive({ status }) && `It is ${status}.`;
}
