import { type Admitted, isLogsCopy } from './admission.js';
import { type Amendment, type Content, contentOf, type Status } from './decision.js';
import { isRevision, isRuling, type Logged, type RevisionEvent, rulesOnRevision } from './event.js';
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

export function sameContent(a: Content, b: Content): boolean {
  return a === b || canonicalJson(a) === canonicalJson(b);
}

/**
 * Replays the revisions and the rulings that count. Where reviewers are listed, the binding state
 * comes from their rulings alone, so that no unsigned revision can come between two rulings.
 */
export function lifecycleOf(admitted: Admitted): Lifecycle {
  const { history, counts, reviewed } = admitted;
  const { standing, personRulings } = play(admitted, history.events);
  const raced = racedAmong(history, personRulings);
  if (!reviewed) return { standing, ruled: standing, raced };
  const rulings = history.events.filter((logged) => isRuling(logged.event) && counts(logged));
  const byRulings = play(admitted, rulings, true).standing;
  if (!byRulings || !standing) return { standing, ruled: null, raced };
  const { pending } = standing;
  const isStillPending = pending && !sameContent(pending.content, byRulings.current.content);
  const ruled = { ...byRulings, pending: isStillPending ? pending : null };
  return { standing: binds(ruled) || binds(standing) ? ruled : standing, ruled, raced };
}

/**
 * With `rulingsOnly`, `events` has no proposals, so each ruling first applies the revision that it
 * names.
 */
function play(
  admitted: Admitted,
  events: Logged[],
  rulingsOnly = false,
): { standing: Standing | null; personRulings: Verdict[] } {
  const { history, counts } = admitted;
  const personRulings: Verdict[] = [];
  let standing: Standing | null = null;
  for (const logged of events) {
    const { event } = logged;
    if (isRevision(event)) {
      const revision = revisionOf(logged.id, event);
      if (standing && isOlderReading(admitted, event, standing)) continue;
      // A version of an ADR that the branch no longer has, or does not have yet, is not an
      // amendment.
      if (isLogsCopy(logged) && standing?.ruling?.event.type === 'imported') {
        standing = revise(standing, standing.current);
        continue;
      }
      const stated = event.type === 'imported' && counts(logged) ? event.status : 'proposed';
      standing =
        stated === 'proposed' || outranked(history, logged, standing)
          ? revise(standing, revision)
          : restate(standing, revision, stated, logged);
    } else if (rulesOnRevision(event) && counts(logged)) {
      const named = history.get(event.revision)?.event;
      if (!named || !isRevision(named) || outranked(history, logged, standing)) continue;
      const target = revisionOf(event.revision, named);
      if (!standing || (rulingsOnly && isOpen(standing))) standing = revise(standing, target);
      standing = rule(history, standing, target, logged);
      if (event.by) personRulings.push({ logged, target });
    }
  }
  return { standing, personRulings };
}

function revisionOf(id: string, event: RevisionEvent): Revision {
  const { evidence, origin } = event.type === 'imported' ? { evidence: [], origin: {} } : event;
  return {
    revision: id,
    by: event.by ?? null,
    at: event.at ?? null,
    evidence: evidence ?? [],
    origin: origin ?? {},
    content: contentOf(event.content),
  };
}

/**
 * True where a document's event must give way to a person's ruling that the importer had not seen.
 */
function outranked(history: History, logged: Logged, standing: Standing | null): boolean {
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

function fresh(current: Revision, status: Status, ruling: Logged | null): Standing {
  return { status, current, pending: null, ruling, successors: [], before: null };
}

function revise(standing: Standing | null, revision: Revision): Standing {
  if (!standing) return fresh(revision, 'proposed', null);
  if (sameContent(standing.current.content, revision.content))
    return { ...standing, pending: null };
  return isOpen(standing) ? fresh(revision, 'proposed', null) : { ...standing, pending: revision };
}

/** Whether a new revision replaces the current revision, rather than waiting as an amendment. */
function isOpen({ status, ruling }: Standing): boolean {
  return status === 'proposed' || (status === 'rejected' && ruling?.event.type === 'rejected');
}

/**
 * True for a decision that is in force, or that its own document rejects. Either can stop somebody.
 */
function binds(standing: Standing): boolean {
  return standing.status === 'accepted' || (standing.status === 'rejected' && !isOpen(standing));
}

/**
 * Applies the status that a document states. If a person's ruling gave the same status, that ruling
 * is kept.
 */
function restate(
  standing: Standing | null,
  revision: Revision,
  status: Status,
  logged: Logged,
): Standing {
  if (standing?.status !== status) return fresh(revision, status, logged);
  const ruling = standing.ruling?.event.by ? standing.ruling : logged;
  return { ...standing, current: revision, pending: null, ruling };
}

function rule(history: History, standing: Standing, target: Revision, ruling: Logged): Standing {
  const { event } = ruling;
  if (event.type === 'accepted') return accept(history, standing, target, ruling);
  if (event.type === 'rejected') return reject(standing, target, ruling);
  const ended = { ...standing, pending: null, ruling, before: null };
  if (event.type !== 'superseded') return { ...ended, status: 'deprecated', successors: [] };
  return { ...ended, status: 'superseded', successors: [...standing.successors, event.successor] };
}

function accept(history: History, standing: Standing, target: Revision, ruling: Logged): Standing {
  const { status, current } = standing;
  const newest = status === 'proposed' ? current : standing.pending;
  const unseen =
    newest &&
    !sameContent(newest.content, target.content) &&
    !history.follows(target.revision, newest.revision);
  const amends = status !== 'proposed' && !sameContent(current.content, target.content);
  return {
    ...fresh(target, 'accepted', ruling),
    pending: unseen ? newest : null,
    before: amends ? { ...standing, pending: null, before: null } : standing.before,
  };
}

function reject(standing: Standing, target: Revision, ruling: Logged): Standing {
  const { current, pending, before } = standing;
  if (!sameContent(current.content, target.content)) {
    const declined = pending && sameContent(pending.content, target.content);
    return declined ? { ...standing, pending: null } : standing;
  }
  // The revision had been accepted by another ruling, which this rejection raced with or settles.
  if (before) return { ...before, pending };
  return pending ? fresh(pending, 'proposed', null) : fresh(current, 'rejected', ruling);
}

interface Verdict {
  logged: Logged;
  target: Revision;
}

function racedAmong(history: History, rulings: Verdict[]): Logged[] {
  if (rulings.length < 2) return [];
  const outcomes = new Map(rulings.map((ruling) => [ruling, outcomeOf(ruling)]));
  const heads: Verdict[] = [];
  const earlier: Verdict[] = [];
  for (const ruling of rulings.toReversed()) {
    const followed = heads.some((head) => history.follows(head.logged.id, ruling.logged.id));
    (followed ? earlier : heads).unshift(ruling);
  }
  // There is no conflict where one clone accepted a decision, and another accepted and then
  // deprecated it.
  const isOvertaken = (head: Verdict): boolean =>
    earlier.some(
      (old) =>
        outcomes.get(old) === outcomes.get(head) && !history.follows(head.logged.id, old.logged.id),
    );
  const open = heads.filter((head) => !isOvertaken(head));
  const disagree = new Set(open.map((head) => outcomes.get(head))).size > 1;
  return disagree ? open.map(({ logged }) => logged) : [];
}

function outcomeOf({ logged: { event }, target }: Verdict): string {
  const successor = event.type === 'superseded' ? event.successor : '';
  return canonicalJson([event.type, successor, target.content]);
}
