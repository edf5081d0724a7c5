import type { Decision } from '../../domain/decision.js';
import type { EventBody } from '../../domain/event.js';
import { overlaysOf } from '../../domain/overlay.js';
import type { Step } from '../../importers/plan/step.js';
import type { Draft } from '../../project/draft.js';
import { accountOf, type ImportAccount } from './account.js';
import { type ImportSources, type ImportTarget, planDocuments } from './plan.js';

/** Adds what some documents say to a draft of any log. The documents need not be files. */
export async function importInto(draft: Draft, sources: ImportSources): Promise<ImportAccount> {
  const plan = await planDocuments(sources, targetIn(draft));
  addSteps(draft, plan.steps);
  return accountOf(plan, draft.canRule);
}

export function targetIn(draft: Draft): ImportTarget {
  return {
    ...knownRecords(draft),
    wasPurged: (id) => draft.wasPurged(id),
    overlaysOf: (id) => overlaysOf(draft.catalog.eventsOf(id)),
    canRule: draft.canRule,
  };
}

/** `afterOf` can give a step an earlier place in its record's history than the end. */
export function addSteps(
  draft: Draft,
  steps: Step[],
  afterOf?: (decision: string, body: EventBody) => string[] | undefined,
): void {
  let last = '';
  for (const { decision, body, stamp } of steps) {
    const isVerdict = body.type === 'superseded' || body.type === 'rejected';
    const event = isVerdict
      ? { ...body, revision: draft.get(decision)?.proposal.revision ?? '' }
      : body.type === 'accepted'
        ? { ...body, revision: last }
        : body;
    last = draft.add(decision, event, {
      anonymous: true,
      stamp,
      after: afterOf?.(decision, event),
    });
  }
}

/**
 * The records that documents are matched with. A reviewer's import is signed, so an unsigned word on
 * where a record's file is, what its number is or what it replaces must not steer it.
 */
function knownRecords(draft: Draft): Pick<ImportTarget, 'decisions' | 'whole'> {
  const all = draft.catalog.all();
  if (!draft.isReviewed || !draft.canRule) return { decisions: all, whole: (id) => draft.get(id) };
  const records = all.flatMap(({ id }) => draft.signed(id) ?? []);
  const ruled = records.filter(({ status }) => status !== 'proposed');
  const paths = new Set(ruled.map(({ source }) => source?.path.normalize('NFC')));
  const numbers = new Set(ruled.map(({ number }) => number));
  const yielding = (record: Decision): Decision => ({
    ...record,
    source: paths.has(record.source?.path.normalize('NFC')) ? null : record.source,
    number: numbers.has(record.number) ? null : record.number,
  });
  const decisions = records.map((one) => (one.status === 'proposed' ? yielding(one) : one));
  const byId = new Map(decisions.map((decision) => [decision.id, decision]));
  return { decisions, whole: (id) => byId.get(id) ?? null };
}
