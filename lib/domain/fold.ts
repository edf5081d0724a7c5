import { type Admitted, admitEvents, listUncountedRulings } from './admission.js';
import {
  type Decision,
  type Edge,
  followedName,
  type ImportedVersion,
  type Link,
  type Ruling,
  type Waiver,
} from './decision.js';
import {
  type DecisionEvent,
  isFormatWaiver,
  isRulingOnRevision,
  type Logged,
  waiverId,
} from './event.js';
import { foldIdentity, listReviewerApprovedEvents } from './identity.js';
import { foldLifecycle, type Standing } from './lifecycle.js';

/**
 * Builds one decision from its events. The result does not depend on their order, or on repeats.
 * Returns null if the events hold no revision, as after a purge.
 */
export function foldDecision(events: readonly Logged[]): Decision | null {
  return foldAdmitted(admitEvents(events));
}

/**
 * Builds the decision from which a ruling is planned. Where reviewers are listed, it leaves out the
 * edges, renames and reopenings that no reviewer signed.
 */
export function foldSigned(events: readonly Logged[]): Decision | null {
  return foldAdmitted(admitEvents(events), true);
}

export function foldAdmitted(admitted: Admitted, signedOnly = false): Decision | null {
  const ordered = admitted.history.events;
  const lifecycle = foldLifecycle(admitted);
  const standing = (signedOnly && lifecycle.ruled) || lifecycle.standing;
  const id = ordered[0]?.event.decision;
  // For a followed decision, only the waivers in our log are used, whatever else was put there.
  if (!standing || id === undefined || followedName(id) !== null) return null;
  const { content, ...proposal } = standing.current;
  const identity = foldIdentity(admitted);
  // A proposal shows only vouched edges, since readers take its edges for what accepting it would
  // do.
  const connections =
    signedOnly || standing.status === 'proposed' ? ordered.filter(admitted.isVouched) : ordered;
  return {
    id,
    ...identity,
    ...(signedOnly && lifecycle.ruled && identity.signed),
    status: standing.status,
    ...content,
    edges: foldEdges(connections, standing),
    waivers: foldWaivers(admitted),
    proposal,
    ruling: standing.ruling && toRuling(standing.ruling),
    amendment: standing.pending,
    raced: lifecycle.raced.map(toRuling),
    uncounted: listUncountedRulings(admitted)
      .filter((logged) => !isFormatWaiver(logged))
      .map(toRuling),
    links: foldLinks(ordered),
    imports: foldImports(admitted),
    local: ordered.every(({ local }) => local),
  };
}

export function toRuling({ id, event, signer, backing }: Logged): Ruling {
  const reason = 'reason' in event && typeof event.reason === 'string' ? event.reason : '';
  return {
    event: id,
    type: event.type,
    by: event.by ?? null,
    at: event.at ?? null,
    reason,
    signer,
    ...(backing === 'branch' && { file: 'unmerged' }),
    ...(backing === 'none' && { file: 'missing' }),
  };
}

function foldEdges(events: Logged[], { current, status, successors }: Standing): Edge[] {
  let connections: (DecisionEvent & { type: 'connected' })[] = [];
  for (const { event } of events) {
    if (event.type !== 'connected') continue;
    if (event.undoes)
      connections = connections.filter(
        ({ edge }) => edge.type !== event.edge.type || edge.to !== event.edge.to,
      );
    else connections.push(event);
  }
  const partial = connections.filter(({ partly }) => partly).map(({ edge }) => edge.to);
  const weakenIfPartial = ({ type, to }: Edge): Edge => ({
    type: type === 'supersedes' && partial.includes(to) ? 'related_to' : type,
    to,
  });
  const edges: Edge[] = [
    ...current.content.edges,
    ...connections.map(({ edge }) => weakenIfPartial(edge)),
    ...successors.map((to): Edge => ({ type: 'superseded_by', to })),
  ].filter(({ type }) => type !== 'superseded_by' || status !== 'accepted');
  return [...new Map(edges.map((edge) => [`${edge.type} ${edge.to}`, edge])).values()];
}

/**
 * Folds only the waivers, which are all that our log holds for a followed repository's decision.
 */
export function foldWaivers({ history, counts }: Admitted): Waiver[] {
  const counted = history.events.filter(counts);
  const revoked = counted.flatMap(({ event }) => (event.type === 'revoked' ? [event.waiver] : []));
  return counted.flatMap((logged) => {
    const { id, event } = logged;
    if (event.type !== 'waived' || isFormatWaiver(logged)) return [];
    const { paths, reason, by = null, at = null, until = null } = event;
    const name = waiverId(id);
    const waiver = { id: name, paths, reason, by, at, until, revoked: revoked.includes(name) };
    const { change, base } = event;
    return [{ ...waiver, ...(change && { change }), ...(change && base && { base }) }];
  });
}

function foldLinks(events: Logged[]): Link[] {
  const links = new Map<string, Link>();
  for (const { event } of events) {
    if (event.type !== 'linked') continue;
    links.set(event.commit, { commit: event.commit, patches: event.patches ?? [] });
  }
  return [...links.values()];
}

function foldImports(admitted: Admitted): ImportedVersion[] {
  const { history, counts, hasReviewers, isVouched } = admitted;
  const ruledOn = new Set([
    ...(hasReviewers ? listReviewerApprovedEvents(admitted) : history.events).map(({ id }) => id),
    ...history.events
      .filter(isVouched)
      .map(({ event }) => isRulingOnRevision(event) && event.revision),
  ]);
  // Rejecting a different revision does not settle this revision.
  const isSettled = (id: string): boolean =>
    history.events.some((ruling) => {
      const { event } = ruling;
      if (!isRulingOnRevision(event) || !counts(ruling)) return false;
      return event.revision === id || (event.type !== 'rejected' && history.follows(ruling.id, id));
    });
  return history.events.flatMap((logged): ImportedVersion[] => {
    const { id, event } = logged;
    if (event.type !== 'imported') return [];
    const status = counts(logged) ? event.status : 'proposed';
    const version = {
      hash: event.hash,
      status,
      revision: id,
      reader: event.reader ?? 1,
      ...(status === 'proposed' && isSettled(id) && { settled: true }),
    };
    return [ruledOn.has(id) ? version : { ...version, unsigned: true }];
  });
}
