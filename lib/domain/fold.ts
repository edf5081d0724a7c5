import { type Admitted, admit, uncountedIn } from './admission.js';
import {
  type Decision,
  type Edge,
  followedName,
  type ImportedVersion,
  type Link,
  type Ruling,
  type Waiver,
} from './decision.js';
import { isOutgrown, type Logged, rulesOnRevision, waiverId } from './event.js';
import { recordIdentity, signedAmong } from './identity.js';
import { lifecycleOf, type Standing } from './lifecycle.js';

/**
 * One decision from the set of its events: the same in any order, and with any repeated.
 * Null where they hold no revision, as after a purge.
 */
export function foldDecision(events: readonly Logged[]): Decision | null {
  return decisionOf(admit(events));
}

/**
 * The decision that a ruling is planned from. Where reviewers are listed, it lacks the edges, the
 * moves and the reopenings that none of them signed.
 */
export function foldSigned(events: readonly Logged[]): Decision | null {
  return decisionOf(admit(events), true);
}

export function decisionOf(admitted: Admitted, signedOnly = false): Decision | null {
  const ordered = admitted.history.events;
  const lifecycle = lifecycleOf(admitted);
  const standing = (signedOnly && lifecycle.ruled) || lifecycle.standing;
  const id = ordered[0]?.event.decision;
  // Our log holds only waivers of a followed decision, whatever else was put there.
  if (!standing || id === undefined || followedName(id) !== null) return null;
  const { content, ...proposal } = standing.current;
  const identity = recordIdentity(admitted);
  // On a proposal, an edge reads as what accepting it would do.
  const connections =
    signedOnly || standing.status === 'proposed' ? ordered.filter(admitted.isVouched) : ordered;
  return {
    id,
    ...identity,
    ...(signedOnly && lifecycle.ruled && identity.signed),
    status: standing.status,
    ...content,
    edges: edgesOf(connections, standing),
    waivers: waiversOf(admitted),
    proposal,
    ruling: standing.ruling && rulingOf(standing.ruling),
    amendment: standing.pending,
    raced: lifecycle.raced.map(rulingOf),
    uncounted: uncountedIn(admitted).map(rulingOf),
    links: linksOf(ordered),
    imports: importsOf(admitted),
    local: ordered.every(({ local }) => local),
  };
}

export function rulingOf({ id, event, signer, backing }: Logged): Ruling {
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

function edgesOf(events: Logged[], { current, status, successors }: Standing): Edge[] {
  const connections = events.flatMap(({ event }) => (event.type === 'connected' ? [event] : []));
  const partial = connections.filter(({ partly }) => partly).map(({ edge }) => edge.to);
  const weakened = ({ type, to }: Edge): Edge => ({
    type: type === 'supersedes' && partial.includes(to) ? 'related_to' : type,
    to,
  });
  const edges: Edge[] = [
    ...current.content.edges,
    ...connections.map(({ edge }) => weakened(edge)),
    ...successors.map((to): Edge => ({ type: 'superseded_by', to })),
  ].filter(({ type }) => type !== 'superseded_by' || status !== 'accepted');
  return [...new Map(edges.map((edge) => [`${edge.type} ${edge.to}`, edge])).values()];
}

/** A followed repository's decision has nothing else in our log. */
export function waiversOf({ history, counts }: Admitted): Waiver[] {
  const counted = history.events.filter(counts);
  const revoked = counted.flatMap(({ event }) => (event.type === 'revoked' ? [event.waiver] : []));
  return counted.flatMap((logged) => {
    const { id, event } = logged;
    if (event.type !== 'waived' || isOutgrown(logged)) return [];
    const { paths, reason, by = null, at = null, until = null } = event;
    const name = waiverId(id);
    return [{ id: name, paths, reason, by, at, until, revoked: revoked.includes(name) }];
  });
}

function linksOf(events: Logged[]): Link[] {
  const links = new Map<string, Link>();
  for (const { event } of events) {
    if (event.type !== 'linked') continue;
    links.set(event.commit, { commit: event.commit, patches: event.patches ?? [] });
  }
  return [...links.values()];
}

function importsOf(admitted: Admitted): ImportedVersion[] {
  const { history, counts, reviewed, isVouched } = admitted;
  const ruledOn = new Set([
    ...(reviewed ? signedAmong(admitted) : history.events).map(({ id }) => id),
    ...history.events
      .filter(isVouched)
      .map(({ event }) => rulesOnRevision(event) && event.revision),
  ]);
  // To decline another revision says nothing of this one.
  const isSettled = (id: string): boolean =>
    history.events.some(
      (one) =>
        rulesOnRevision(one.event) &&
        counts(one) &&
        (one.event.revision === id ||
          (one.event.type !== 'rejected' && history.follows(one.id, id))),
    );
  return history.events.flatMap((logged): ImportedVersion[] => {
    const { id, event } = logged;
    if (event.type !== 'imported') return [];
    const status = counts(logged) ? event.status : 'proposed';
    const version = {
      ...{ hash: event.hash, status, revision: id, reader: event.reader ?? 1 },
      ...(status === 'proposed' && isSettled(id) && { settled: true }),
    };
    return [ruledOn.has(id) ? version : { ...version, unsigned: true }];
  });
}
