import type { Decision } from '../../domain/decision.js';
import type { EventBody } from '../../domain/event.js';
import { findOverlays } from '../../domain/overlay.js';
import type { Step } from '../../importers/plan/step.js';
import type { Draft } from '../../project/draft.js';
import { type ImportSources, type ImportTarget, planDocuments } from './plan.js';
import { type ImportSummary, summariseImport } from './summary.js';

/** Adds what some documents say to a draft of any log. The documents need not be files. */
export async function importDocumentsIntoDraft(
  draft: Draft,
  sources: ImportSources,
): Promise<ImportSummary> {
  const plan = await planDocuments(sources, buildImportTarget(draft));
  addSteps(draft, plan.steps);
  return summariseImport(plan, draft.canRule);
}

export function buildImportTarget(draft: Draft): ImportTarget {
  return {
    ...listKnownRecords(draft),
    wasPurged: (id) => draft.wasPurged(id),
    overlaysOf: (id) => findOverlays(draft.catalog.getEvents(id)),
    canRule: draft.canRule,
  };
}

/**
 * Adds the steps to the draft. `chooseAfter` can place a step earlier in its record's history,
 * instead of at the end.
 */
export function addSteps(
  draft: Draft,
  steps: Step[],
  chooseAfter?: (decision: string, body: EventBody) => string[] | undefined,
): void {
  let lastId = '';
  for (const { decision, body, stamp } of steps) {
    const event = addRevision(draft, decision, body, lastId);
    lastId = draft.add(decision, event, {
      anonymous: true,
      stamp,
      after: chooseAfter?.(decision, event),
    });
  }
}

/** Fills in the revision that a ruling is on. An acceptance is of the event added just before. */
function addRevision(
  draft: Draft,
  decision: string,
  body: Step['body'],
  lastId: string,
): EventBody {
  if (body.type === 'superseded' || body.type === 'rejected')
    return { ...body, revision: draft.get(decision)?.proposal.revision ?? '' };
  return body.type === 'accepted' ? { ...body, revision: lastId } : body;
}

/**
 * Returns the records that documents are matched with. A reviewer's import is signed, so it must
 * not be steered by an unsigned claim about a record's file, its number or what it replaces.
 */
function listKnownRecords(draft: Draft): Pick<ImportTarget, 'decisions' | 'whole'> {
  const all = draft.catalog.all();
  if (!draft.isReviewed || !draft.canRule) return { decisions: all, whole: (id) => draft.get(id) };
  const records = all.flatMap(({ id }) => draft.getSigned(id) ?? []);
  const ruled = records.filter(({ status }) => status !== 'proposed');
  const paths = new Set(ruled.map(({ source }) => source?.path.normalize('NFC')));
  const numbers = new Set(ruled.map(({ number }) => number));
  const dropTakenPathAndNumber = (record: Decision): Decision => ({
    ...record,
    source: paths.has(record.source?.path.normalize('NFC')) ? null : record.source,
    number: numbers.has(record.number) ? null : record.number,
  });
  const decisions = records.map((record) =>
    record.status === 'proposed' ? dropTakenPathAndNumber(record) : record,
  );
  const byId = new Map(decisions.map((decision) => [decision.id, decision]));
  return { decisions, whole: (id) => byId.get(id) ?? null };
}
