import type { Content, Decision, Edge, Status } from '../../domain/decision.js';
import { listSuccessorIds } from '../../domain/supersession.js';
import { excerpt } from '../../prose/text.js';
import type { FileNotice } from '../entry.js';
import type { Reference } from '../references.js';
import { decideRereadStatus, listChangedFields } from './reread.js';
import { Resolver, type Target } from './resolve.js';
import { decideImportStatus, type Reading, type Revised } from './revision.js';
import { planImportSteps, planRenameSteps, type Step } from './step.js';
import { type PlannedState, SupersessionPlanner } from './succession.js';

export interface PlannedSteps {
  steps: Step[];
  notices: FileNotice[];
  revised: Revised[];
}

/** Plans the events that bring a log up to date with some documents. It does no I/O. */
export function planImport(readings: Reading[], log: Decision[]): PlannedSteps {
  const notices: FileNotice[] = [];
  const known = new Map(log.map((decision) => [decision.id, decision]));
  const targets = [...listTargets(readings, log)];
  const resolver = new Resolver(targets);
  const byId = new Map(readings.map((reading) => [reading.id, reading]));
  const context = { log: known, readings: byId, resolver, notices };
  const revised = readings.flatMap((reading) => planRevision(reading, context));
  const succession = new SupersessionPlanner(
    new Map<string, PlannedState>([...known, ...revised.flatMap(predictState)]),
  );
  for (const revision of revised) planSupersessions(revision, succession, notices);
  for (const revision of revised) planPartialSupersessions(revision, succession, context);
  // A number in a document refers to another document, not to a decision that has taken that number
  // since.
  const documents = new Resolver(targets.filter(({ path }) => path !== null));
  const ids = new Set(revised.map(({ id }) => id));
  for (const reading of readings.filter(({ id }) => !ids.has(id)))
    addLateEdges(reading, documents, succession);
  const steps = [
    ...readings.flatMap(planRenameSteps),
    ...revised.flatMap(planImportSteps),
    ...succession.steps,
  ];
  return { steps, notices, revised };
}

interface Context {
  log: Map<string, Decision>;
  readings: Map<string, Reading>;
  resolver: Resolver;
  notices: FileNotice[];
}

function toTarget({ id, entry, known, record }: Reading): Target {
  const number = known?.number ?? record?.number ?? null;
  return { id, path: entry.path, number, prefix: known?.prefix ?? record?.prefix ?? null };
}

function listTargets(readings: Reading[], log: Decision[]): Iterable<Target> {
  const logged = log.map(({ id, source, number, prefix }) => ({
    id,
    number,
    prefix,
    path: source?.path ?? null,
  }));
  return new Map(
    [...logged, ...readings.map(toTarget)].map((target) => [target.id, target]),
  ).values();
}

function planRevision(reading: Reading, context: Context): Revised[] {
  const { entry, known, record, trusted, outdated, overtakes, overlays } = reading;
  if (!record) return [];
  const { edges, unresolved } = context.resolver.resolveEdges(toTarget(reading), record.references);
  const content = { ...record.content, edges };
  const stated = record.declined ? 'proposed' : (record.status ?? 'accepted');
  const version = { hash: entry.hash, content, stated, trusted, overtakes, overlays };
  const isRereadAfterRuling = outdated && known?.status !== 'proposed';
  const edited = isRereadAfterRuling
    ? null
    : decideImportStatus(version, known, isReplaced(known, context));
  const outcome =
    edited === null ? planRereading(reading, content, stated, context) : { status: edited };
  if (!outcome) return [];
  const { status } = outcome;
  const lost = unresolved.filter(({ type }) => type !== 'related_to');
  const messages = new Set([...record.warnings, ...lost.map(unresolvedText)]);
  if (status !== stated && status !== 'proposed') {
    messages.add(
      `The file says ${stated}, but the decision has since been ${status}, so that status is kept.`,
    );
  }
  const base = overlays.accepted?.under.content;
  if (base && base.chosen !== content.chosen && status === 'accepted')
    messages.add(
      'Its choice changed. Check that the rules and options that `study` added to it still apply.',
    );
  for (const message of messages) context.notices.push({ path: entry.path, message });
  return [{ ...reading, record, content, ...outcome }];
}

/** Returns null if rereading an unchanged document changes nothing. */
function planRereading(
  { known, record, outdated }: Reading,
  content: Content,
  stated: Status,
  context: Context,
): Pick<Revised, 'status' | 'reread'> | null {
  if (!known || !outdated) return null;
  const isClaimed = listSuccessorIds(known).some((id) => stillReplaces(id, known, context));
  const status = decideRereadStatus(known, stated, isClaimed);
  const fields = listChangedFields(known, { content, status, prefix: record?.prefix ?? null });
  return fields.length > 0 ? { status, reread: fields } : null;
}

/** True if the successor's document, as the current reader reads it, still supersedes `old`. */
function stillReplaces(id: string, old: Decision, { readings, resolver }: Context): boolean {
  const reading = readings.get(id);
  if (!reading?.record) return old.ruling?.type === 'superseded';
  const { edges } = resolver.resolveEdges(toTarget(reading), reading.record.references);
  return edges.some(({ type, to }) => type === 'supersedes' && to === old.id);
}

/** True if a successor of the decision is accepted, or was itself superseded. */
function isReplaced(decision: Decision | null, { log }: Context): boolean {
  return (decision ? listSuccessorIds(decision) : []).some(
    (id) => log.get(id)?.status === 'accepted' || log.get(id)?.status === 'superseded',
  );
}

/**
 * Records each partial supersession: those that the document states, and those that an earlier
 * reader mistook for a whole one.
 */
function planPartialSupersessions(
  revised: Revised,
  succession: SupersessionPlanner,
  { resolver }: Context,
): void {
  const { id, known, record, status } = revised;
  if (status === 'proposed' || status === 'rejected') return;
  const parts = record.references.filter(({ partly }) => partly);
  for (const { to } of resolver.resolveEdges(toTarget(revised), parts).edges) {
    succession.replaceInPart(to, id);
  }
  const isRestored = revised.reread && known?.status === 'superseded' && status === 'accepted';
  for (const next of isRestored ? listSuccessorIds(known) : []) succession.replaceInPart(id, next);
}

function unresolvedText({ type, id, file, number }: Reference): string {
  const target = excerpt(file ?? (number === null ? (id ?? '') : `number ${number}`), 80);
  return `It says "${type.replace('_', ' ')}" ${target}, which does not match exactly one decision.`;
}

/**
 * Returns the state that a record will have after the import. A proposed edit to a record that was
 * ruled on changes nothing.
 */
function predictState({ id, known, content, status }: Revised): [string, PlannedState][] {
  if (status === 'proposed' && known && known.status !== 'proposed') return [];
  // Successors are left out here and added one at a time, so that a cycle is found before it
  // closes.
  const kept = known?.status === 'superseded' ? known.edges : [];
  const stated = content.edges.filter(({ type }) => type !== 'superseded_by');
  return [[id, { status, edges: [...kept, ...stated] }]];
}

function planSupersessions(
  revised: Revised,
  succession: SupersessionPlanner,
  notices: FileNotice[],
): void {
  const { id, entry, known, content, status } = revised;
  const isRuledOn = known !== null && known.status !== 'proposed';
  const isNew = ({ type, to }: Edge): boolean =>
    !isRuledOn || !known.edges.some((edge) => edge.type === type && edge.to === to);
  const cyclic = content.edges.filter(isNew).filter((edge) => {
    if (edge.type === 'superseded_by' && status === 'superseded')
      return !succession.recordReplaced(id, edge.to);
    const takesEffect =
      edge.type === 'supersedes' && status !== 'proposed' && status !== 'rejected';
    return takesEffect && !succession.replace(edge.to, id);
  });
  if (cyclic.length === 0) return;
  revised.content = { ...content, edges: content.edges.filter((edge) => !cyclic.includes(edge)) };
  notices.push({
    path: entry.path,
    message: 'What it says it supersedes was ignored, since that would make a cycle.',
  });
}

/** Adds edges from an unchanged record to documents that were imported after it. */
function addLateEdges(reading: Reading, resolver: Resolver, succession: SupersessionPlanner): void {
  const { id, entry, known, references = [] } = reading;
  if (!known) return;
  const { edges } = resolver.resolveEdges({ ...known, path: entry.path }, references);
  for (const edge of edges.filter((candidate) => isMissingEdge(candidate, known))) {
    if (edge.type !== 'supersedes' && edge.type !== 'superseded_by') succession.connect(id, edge);
    else if (edge.type === 'superseded_by') succession.completeReplaced(id, edge.to);
    else if (known.status !== 'rejected' && succession.replace(edge.to, id)) {
      succession.connect(id, edge);
    }
  }
}

function isMissingEdge({ type, to }: Edge, { edges }: Decision): boolean {
  return !edges.some((edge) => edge.to === to && (edge.type === type || type === 'related_to'));
}
