// Reads the ADRs in a commit.
import { completeContent, type Decision, type Edge, isLive } from '../../domain/decision.js';
import {
  type EventBody,
  isBacked,
  isRevision,
  isRulingOnRevision,
  type Logged,
} from '../../domain/event.js';
import { History } from '../../domain/history.js';
import { canonicalJson } from '../../domain/json.js';
import { isSameContent } from '../../domain/lifecycle.js';
import { openCommitTree } from '../../git/changes/trees.js';
import { readEarlierVersions } from '../../git/history.js';
import { listFiles, readObjects } from '../../git/objects.js';
import type { Repository } from '../../git/repository.js';
import { findEntries, type SourceDocument } from '../../importers/entries.js';
import type { FileNotice } from '../../importers/entry.js';
import type { Step } from '../../importers/plan/step.js';
import { Catalog } from '../../project/catalog.js';
import { Draft } from '../../project/draft.js';
import { Project } from '../../project/project.js';
import type { ProjectLog } from '../../project/ruling-store.js';
import type { Workspace } from '../../project/workspace.js';
import { isListedDocument } from '../../rules/documents.js';
import type { Snapshot } from '../../store/cache/snapshot.js';
import { addSteps, buildImportTarget } from './into.js';
import { type ImportSources, planDocuments } from './plan.js';

/** What the merged ADRs say, as the events that importing them would write. */
export interface MergedDocuments {
  events: string[];
  broken: FileNotice[];
}

/**
 * Under `rulings: merge`, the log's events about an ADR prove nothing. So each clone reads the
 * merged ADRs for itself, on top of `snapshot`, which has the merged rulings. Nothing is written.
 */
export async function readMergedDocuments(
  workspace: Workspace,
  log: ProjectLog,
  snapshot: Snapshot,
  commit: string,
  places: string[],
): Promise<MergedDocuments> {
  const draft = Draft.fromDocuments(new Project({ workspace, log }), Catalog.of(snapshot));
  const target = { ...buildImportTarget(draft), canRule: false };
  // Anyone can write an event that gives a decision a document, and such a claim must not replace
  // the decision's rules.
  const hasUnbackedSource = ({ id, status }: Decision): boolean =>
    status !== 'proposed' &&
    !snapshot.readState(id)?.layers?.files.events.some(({ event }) => event.type === 'imported');
  const decisions = target.decisions.map((decision) =>
    hasUnbackedSource(decision) ? { ...decision, source: null } : decision,
  );
  const { steps, broken } = await planDocuments(readImportSources(log.repo, commit, places), {
    ...target,
    decisions,
  });
  addSteps(
    draft,
    steps.map((step) => keepLoggedEdition(draft, step)),
    (decision, body) => findAfterOfLoggedCopy(draft, decision, body),
  );
  for (const next of target.decisions) addSteps(draft, planRetirements(draft, next));
  return { events: draft.added.map(({ bytes }) => Buffer.from(bytes).toString()), broken };
}

/**
 * If an earlier edition of the reader made the same record of this document, returns the step with
 * that edition. It then gives the event that the log has, so an upgrade changes no revision's id.
 */
function keepLoggedEdition(draft: Draft, step: Step): Step {
  const { decision, body } = step;
  if (body.type !== 'imported') return step;
  const { reader: edition = 1, ...read } = body;
  const editions = draft.catalog.getEvents(decision).flatMap(({ event }) => {
    if (event.type !== 'imported' || event.hash !== body.hash) return [];
    const isSame = isSameContent(completeContent(event.content), completeContent(body.content));
    return isSame && (event.reader ?? 1) <= edition ? [event.reader ?? 1] : [];
  });
  if (editions.length === 0) return step;
  const reader = Math.max(...editions);
  return { ...step, body: reader > 1 ? { ...read, reader } : read };
}

/**
 * If the log already has this version of the document, returns the `after` of the log's copy. The
 * new event then takes the same place in the history, so that later proposals still wait. The log's
 * copy is ignored if its place is before a ruling that counts.
 */
function findAfterOfLoggedCopy(
  draft: Draft,
  decision: string,
  body: EventBody,
): string[] | undefined {
  const fingerprint = fingerprintEvent(body);
  if (fingerprint === null) return undefined;
  const history = new History(draft.catalog.getEvents(decision));
  const earlier = [...history.events.filter(isBacked), ...draft.listAddedTo(decision)].filter(
    ({ event }) => isRevision(event) || isRulingOnRevision(event),
  );
  return history.events.findLast(
    ({ id, event }) =>
      fingerprintEvent(event) === fingerprint &&
      earlier.every((previous) => history.follows(id, previous.id)),
  )?.event.after;
}

/**
 * Returns a fingerprint of an imported version, or of either of the two events (`amended` and
 * `accepted`) that reapply an accepted reading to that version. Returns null for other events.
 */
function fingerprintEvent(event: EventBody | Logged['event']): string | null {
  if (event.type === 'imported') return `${event.hash} ${event.status}`;
  if (event.type === 'amended') return canonicalJson([event.origin ?? {}, event.content]);
  return event.type === 'accepted' ? event.revision : null;
}

/**
 * Returns the steps that retire the records which this decision supersedes. An ADR that a ruling
 * file rules on is not read again, and that file holds no events of the superseded records. A
 * record is skipped if a ruling file of its own already says that this decision superseded it.
 */
function planRetirements(draft: Draft, { id, status, edges }: Decision): Step[] {
  if (status === 'proposed' || status === 'rejected') return [];
  const isEdgeBacked = (decision: string, { type, to }: Edge): boolean =>
    draft.catalog
      .getEvents(decision)
      .filter(isBacked)
      .flatMap(({ event }) => listStatedEdges(event))
      .some((edge) => edge.type === type && edge.to === to);
  return edges.flatMap((edge): Step[] => {
    const old = edge.type === 'supersedes' && isEdgeBacked(id, edge) ? draft.get(edge.to) : null;
    if (!old || !isLive(old) || isEdgeBacked(old.id, { type: 'superseded_by', to: id })) return [];
    return [{ decision: old.id, body: { type: 'superseded', successor: id } }];
  });
}

function listStatedEdges(event: Logged['event']): Edge[] {
  if (event.type === 'superseded') return [{ type: 'superseded_by', to: event.successor }];
  if (event.type === 'connected') return event.partly ? [] : [event.edge];
  return event.type === 'imported' ? (event.content.edges ?? []) : [];
}

export function readImportSources(
  repo: Repository,
  commit: string,
  places: string[],
): ImportSources {
  const all = listFiles(repo, commit);
  const files = all.filter(({ path }) => isListedDocument(path, places));
  const contents = readObjects(
    repo,
    files.map(({ oid }) => oid),
  );
  const paths = new Set(all.map(({ path }) => path));
  const hashDocument = (document: SourceDocument): string | undefined =>
    findEntries([document], () => false).entries[0]?.hash;
  return {
    documents: files.map(({ path }, index) => ({
      path,
      bytes: contents[index] ?? Buffer.alloc(0),
    })),
    isTrusted: () => true,
    exists: (path) => paths.has(path),
    cameAfter: (path, hash) =>
      readEarlierVersions(repo, commit, path).some(
        (bytes) => hashDocument({ path, bytes }) === hash,
      ),
    tree: openCommitTree(repo, commit),
  };
}
