// Plans the events that take rulings back. No release has an event for that, so this works out how
// the decision would stand without the rulings, and restores that state with ordinary events.
import { admitEvents } from '../domain/admission.js';
import type { Amendment, Decision, Waiver } from '../domain/decision.js';
import {
  type DecisionEvent,
  type EventBody,
  isRulingOnRevision,
  type Logged,
  waiverId,
} from '../domain/event.js';
import { foldDecision, foldWaivers } from '../domain/fold.js';
import { canonicalJson } from '../domain/json.js';
import { isSameContent } from '../domain/lifecycle.js';
import { listSuccessorIds } from '../domain/supersession.js';
import { nameRuling } from '../prose/wording.js';
import type { AddOptions, Draft } from './draft.js';
import { requireDecision } from './plan-rulings.js';
import { getNewestContent, getStandingContent, inheritProvenance } from './revise.js';

/** The undoing of one decision's rulings. */
interface Undoing {
  /** Returns the decision as the events added so far leave it. */
  current(): Decision;
  add(body: EventBody, options?: AddOptions): void;
  /** Adds a copy of one of the decision's events, with today's author and time. */
  repeat(event: Logged['event'] | undefined): void;
  events: Logged[];
  draft: Draft;
  /** The reason to record where the restored ruling had none. */
  reason: string;
}

/**
 * Takes back `rulings`, which one command made on one decision. `ignored` holds their ids, and those
 * of any later rulings that were taken back before.
 */
export function planUndo(draft: Draft, rulings: [Logged, ...Logged[]], ignored: Set<string>): void {
  const [{ id: undoes, event: first }] = rulings;
  const id = first.decision;
  const events = draft.catalog.getEvents(id);
  const add: Undoing['add'] = (body, options) => draft.add(id, body, { ...options, undoes });
  const repeat: Undoing['repeat'] = (event) => event && add(toBody(event as DecisionEvent));
  const reason = `Undo of ${nameRuling(first.type)}`;
  const undoing = { current: () => requireDecision(draft, id), add, repeat, events, draft, reason };
  // A placeholder keeps the order of the events around an ignored one.
  const without = events.map((logged): Logged => {
    const placeholder = { type: 'unreadable', decision: id, after: logged.event.after } as const;
    return ignored.has(logged.id) ? { ...logged, event: placeholder } : logged;
  });
  const target = foldDecision(without);
  const verdict = rulings.find(({ event }) => isRulingOnRevision(event));
  if (target && verdict) {
    const isDeclinedAmendment =
      target.amendment && rulings.every(({ event }) => event.type === 'rejected');
    // Declining an amendment a second time changes nothing, and gives the undo a ruling to sign.
    if (isDeclinedAmendment) repeat(verdict.event);
    else restoreStatus(undoing, target);
    restoreNewestRevision(undoing, target);
  }
  restoreWaivers(undoing, foldWaivers(admitEvents(without)));
  for (const { event } of rulings)
    if (event.type === 'connected') add({ type: 'connected', edge: event.edge, partly: true });
}

/** Leaves a decision that is to be a proposal as a rejected one, which a new revision reopens. */
function restoreStatus({ current, add, repeat, events, reason }: Undoing, target: Decision): void {
  const { status, proposal, ruling } = target;
  const terms = { revision: proposal.revision, reason: ruling?.reason || reason };
  if (status === 'accepted') {
    add({ type: 'accepted', ...terms });
  } else if (ruling?.type === 'imported') {
    // Only a document can reject its own subject, or be superseded without naming a successor.
    repeat(events.find(({ id }) => id === ruling.event)?.event);
  } else if (status === 'proposed' || status === 'rejected') {
    // Rejecting an accepted amendment only brings back the revision before it.
    do add({ type: 'rejected', ...terms, revision: current().proposal.revision });
    while (current().status !== 'proposed' && current().ruling?.type !== 'rejected');
  } else {
    if (current().proposal.revision !== proposal.revision) add({ type: 'accepted', ...terms });
    // A deprecation also clears the list of successors, which a supersession only adds to.
    if (status === 'deprecated' || current().status === 'superseded')
      add({ type: 'deprecated', ...terms });
    for (const successor of listSuccessorIds(target))
      add({ type: 'superseded', ...terms, successor });
  }
}

/** Writes again the proposal or the amendment that waited for a ruling, under its author's name. */
function restoreNewestRevision({ current, add, draft }: Undoing, target: Decision): void {
  const waiting: Amendment = target.amendment ?? {
    ...target.proposal,
    content: getStandingContent(draft, target),
  };
  const { content } = waiting;
  const revise = (title: string): void =>
    add(
      { type: 'amended', content: { ...content, title }, ...inheritProvenance(waiting) },
      { anonymous: true, stamp: waiting },
    );
  // Only a revision that differs reopens a rejected decision, so the real one comes second.
  const mustReopen = current().status !== target.status;
  if (mustReopen) revise(`${content.title} (reopened)`);
  if (mustReopen || !isSameContent(getNewestContent(draft, current()), content))
    revise(content.title);
}

/** A waiver that is granted again has a new id, so waivers are compared by their terms. */
function restoreWaivers({ current, add, repeat, events, reason }: Undoing, wanted: Waiver[]): void {
  const formatTerms = (waiver: Waiver): string =>
    canonicalJson({ ...waiver, id: null, by: null, at: null });
  const listMissing = (waivers: Waiver[], others: Waiver[]): Waiver[] =>
    waivers.filter(
      (waiver) => !waiver.revoked && !others.map(formatTerms).includes(formatTerms(waiver)),
    );
  const { waivers } = current();
  for (const { id } of listMissing(waivers, wanted)) add({ type: 'revoked', waiver: id, reason });
  for (const waiver of listMissing(wanted, waivers))
    repeat(events.find(({ id }) => waiverId(id) === waiver.id)?.event);
}

function toBody({
  v,
  decision,
  after,
  by,
  at,
  trunk,
  sig,
  undoes,
  ...body
}: DecisionEvent): EventBody {
  return body;
}
