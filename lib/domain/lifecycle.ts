import { type Admitted, isLogCopyOfAdr } from './admission.js';
import { type Amendment, type Content, completeContent, type Status } from './decision.js';
import {
  isRevision,
  isRuling,
  isRulingOnRevision,
  type Logged,
  type RevisionEvent,
} from './event.js';
import type { History } from './history.js';
import { canonicalJson } from './json.js';

type Revision = Amendment;

/** Where a decision stands after some of its events. */
export interface Standing {
  status: Status;
  current: Revision;
  pending: Revision | null;
  ruling: Logged | null;
  successors: string[];
  /** How the decision stood before the current revision was accepted as an amendment. */
  before: Standing | null;
}

export interface Lifecycle {
  standing: Standing | null;
  /**
   * How the decision stands by its rulings alone, ignoring later proposals. Null with no rulings.
   */
  ruled: Standing | null;
  /** People's rulings that disagree, and that no later ruling has settled. */
  raced: Logged[];
}

export function isSameContent(a: Content, b: Content): boolean {
  return a === b || canonicalJson(a) === canonicalJson(b);
}

/**
 * Replays the revisions and the rulings that count. Where reviewers are listed, the binding state
 * comes from their rulings alone, so that no unsigned revision can come between two rulings.
 */
export function foldLifecycle(admitted: Admitted): Lifecycle {
  const { history, counts, hasReviewers } = admitted;
  const { standing, personRulings } = replayEvents(admitted, history.events);
  const raced = findRacedRulings(history, personRulings);
  if (!hasReviewers) return { standing, ruled: standing, raced };
  const rulings = history.events.filter((logged) => isRuling(logged.event) && counts(logged));
  const byRulings = replayEvents(admitted, rulings, true).standing;
  if (!byRulings || !standing) return { standing, ruled: null, raced };
  const { pending } = standing;
  const isStillPending = pending && !isSameContent(pending.content, byRulings.current.content);
  const ruled = { ...byRulings, pending: isStillPending ? pending : null };
  return { standing: canBlock(ruled) || canBlock(standing) ? ruled : standing, ruled, raced };
}

/**
 * With `rulingsOnly`, `events` has no proposals, so each ruling first applies the revision that it
 * names.
 */
function replayEvents(
  admitted: Admitted,
  events: Logged[],
  rulingsOnly = false,
): { standing: Standing | null; personRulings: PersonRuling[] } {
  const { history, counts } = admitted;
  const personRulings: PersonRuling[] = [];
  let standing: Standing | null = null;
  for (const logged of events) {
    const { event } = logged;
    if (isRevision(event)) {
      const revision = toRevision(logged.id, event);
      if (standing && isOlderReading(admitted, event, standing)) continue;
      // A version of an ADR that the branch no longer has, or does not have yet, is not an
      // amendment.
      if (isLogCopyOfAdr(logged) && standing?.ruling?.event.type === 'imported') {
        standing = applyRevision(standing, standing.current);
        continue;
      }
      const stated = event.type === 'imported' && counts(logged) ? event.status : 'proposed';
      standing =
        stated === 'proposed' || isOutrankedByPerson(history, logged, standing)
          ? applyRevision(standing, revision)
          : applyDocumentStatus(standing, revision, stated, logged);
    } else if (isRulingOnRevision(event) && counts(logged)) {
      const named = history.get(event.revision)?.event;
      if (!named || !isRevision(named) || isOutrankedByPerson(history, logged, standing)) continue;
      const target = toRevision(event.revision, named);
      if (!standing || (rulingsOnly && isOpen(standing)))
        standing = applyRevision(standing, target);
      standing = applyRuling(history, standing, target, logged);
      if (event.by) personRulings.push({ logged, target });
    }
  }
  return { standing, personRulings };
}

function toRevision(id: string, event: RevisionEvent): Revision {
  const { evidence, origin } = event.type === 'imported' ? { evidence: [], origin: {} } : event;
  return {
    revision: id,
    by: event.by ?? null,
    at: event.at ?? null,
    evidence: evidence ?? [],
    origin: origin ?? {},
    content: completeContent(event.content),
  };
}

/**
 * True where a document's event must give way to a person's ruling that the importer had not seen.
 */
function isOutrankedByPerson(history: History, logged: Logged, standing: Standing | null): boolean {
  const ruling = standing?.ruling;
  return (
    !logged.event.by && Boolean(ruling?.event.by) && !history.follows(logged.id, ruling?.id ?? '')
  );
}

/**
 * Two releases may import the same text without seeing each other's import. The import by the later
 * edition of the reader wins.
 */
function isOlderReading(
  { history, isVouched }: Admitted,
  event: RevisionEvent,
  standing: Standing,
): boolean {
  if (event.type !== 'imported' || standing.status === 'proposed') return false;
  const logged = history.get(standing.current.revision);
  if (logged?.event.type !== 'imported' || !isVouched(logged)) return false;
  const current = logged.event;
  return current.hash === event.hash && (current.reader ?? 1) > (event.reader ?? 1);
}

function startStanding(current: Revision, status: Status, ruling: Logged | null): Standing {
  return { status, current, pending: null, ruling, successors: [], before: null };
}

function applyRevision(standing: Standing | null, revision: Revision): Standing {
  if (!standing) return startStanding(revision, 'proposed', null);
  if (isSameContent(standing.current.content, revision.content))
    return { ...standing, pending: null };
  return isOpen(standing)
    ? startStanding(revision, 'proposed', null)
    : { ...standing, pending: revision };
}

/** Whether a new revision replaces the current revision, rather than waiting as an amendment. */
function isOpen({ status, ruling }: Standing): boolean {
  return status === 'proposed' || (status === 'rejected' && ruling?.event.type === 'rejected');
}

/**
 * True for a decision that is in force, or that its own document rejects. Either can stop somebody.
 */
function canBlock(standing: Standing): boolean {
  return standing.status === 'accepted' || (standing.status === 'rejected' && !isOpen(standing));
}

/**
 * Applies the status that a document states. If a person's ruling gave the same status, that ruling
 * is kept.
 */
function applyDocumentStatus(
  standing: Standing | null,
  revision: Revision,
  status: Status,
  logged: Logged,
): Standing {
  if (standing?.status !== status) return startStanding(revision, status, logged);
  const ruling = standing.ruling?.event.by ? standing.ruling : logged;
  return { ...standing, current: revision, pending: null, ruling };
}

function applyRuling(
  history: History,
  standing: Standing,
  target: Revision,
  ruling: Logged,
): Standing {
  const { event } = ruling;
  if (event.type === 'accepted') return applyAcceptance(history, standing, target, ruling);
  if (event.type === 'rejected') return applyRejection(standing, target, ruling);
  const ended = { ...standing, pending: null, ruling, before: null };
  if (event.type !== 'superseded') return { ...ended, status: 'deprecated', successors: [] };
  return { ...ended, status: 'superseded', successors: [...standing.successors, event.successor] };
}

function applyAcceptance(
  history: History,
  standing: Standing,
  target: Revision,
  ruling: Logged,
): Standing {
  const { status, current } = standing;
  const newest = status === 'proposed' ? current : standing.pending;
  const unseen =
    newest &&
    !isSameContent(newest.content, target.content) &&
    !history.follows(target.revision, newest.revision);
  const amends = status !== 'proposed' && !isSameContent(current.content, target.content);
  return {
    ...startStanding(target, 'accepted', ruling),
    pending: unseen ? newest : null,
    before: amends ? { ...standing, pending: null, before: null } : standing.before,
  };
}

function applyRejection(standing: Standing, target: Revision, ruling: Logged): Standing {
  const { current, pending, before } = standing;
  if (!isSameContent(current.content, target.content)) {
    const declined = pending && isSameContent(pending.content, target.content);
    return declined ? { ...standing, pending: null } : standing;
  }
  // The revision had been accepted by another ruling, which this rejection raced with or settles.
  if (before) return { ...before, pending };
  return pending
    ? startStanding(pending, 'proposed', null)
    : startStanding(current, 'rejected', ruling);
}

interface PersonRuling {
  logged: Logged;
  target: Revision;
}

function findRacedRulings(history: History, rulings: PersonRuling[]): Logged[] {
  if (rulings.length < 2) return [];
  const outcomes = new Map(rulings.map((ruling) => [ruling, outcomeKey(ruling)]));
  const heads: PersonRuling[] = [];
  const earlier: PersonRuling[] = [];
  for (const ruling of rulings.toReversed()) {
    const followed = heads.some((head) => history.follows(head.logged.id, ruling.logged.id));
    (followed ? earlier : heads).unshift(ruling);
  }
  // There is no conflict where one clone accepted a decision, and another accepted and then
  // deprecated it.
  const isOvertaken = (head: PersonRuling): boolean =>
    earlier.some(
      (old) =>
        outcomes.get(old) === outcomes.get(head) && !history.follows(head.logged.id, old.logged.id),
    );
  const open = heads.filter((head) => !isOvertaken(head));
  const disagree = new Set(open.map((head) => outcomes.get(head))).size > 1;
  return disagree ? open.map(({ logged }) => logged) : [];
}

function outcomeKey({ logged: { event }, target }: PersonRuling): string {
  const successor = event.type === 'superseded' ? event.successor : '';
  return canonicalJson([event.type, successor, target.content]);
}
