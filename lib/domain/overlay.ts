// A reading is an amendment from a study. It says what a document meant, and so does not replace
// the document. It applies to one imported version, and is applied again to the next version.
import { type Admitted, admitEvents } from './admission.js';
import { type Amendment, type Content, completeContent, type Status } from './decision.js';
import type { Logged } from './event.js';
import { History } from './history.js';
import { foldLifecycle, type Standing } from './lifecycle.js';

export interface Overlay {
  reading: Amendment;
  /** The version of the document that the reading applies to. */
  under: { hash: string; status: Status; content: Content };
}

export interface Overlays {
  accepted: Overlay | null;
  /**
   * The reading that waits for a ruling. Null where reviewers are listed, since anyone may have
   * written it.
   */
  waiting: Overlay | null;
}

export const NO_OVERLAYS: Overlays = { accepted: null, waiting: null };

const READING = 'study';
const MAX_STEPS = 50;

function isReading({ origin }: Pick<Amendment, 'origin'>): boolean {
  return origin.source === READING;
}

/**
 * Returns the `origin` of a reading that an import applied again, to the version with this hash.
 */
export function reappliedReadingOrigin(hash: string): Record<string, string> {
  return { source: READING, over: hash };
}

/** Where reviewers are listed, only their rulings and the events that those depend on are used. */
export function findOverlays(events: readonly Logged[]): Overlays {
  const admitted = admitEvents(events);
  const { standing, ruled } = foldLifecycle(admitted);
  const open = standing?.status === 'proposed' ? standing.current : standing?.pending;
  return {
    accepted: findOverlay(admitted, findLastAcceptedRevision(admitted, ruled)),
    waiting: admitted.hasReviewers ? null : findOverlay(admitted, open),
  };
}

/**
 * An imported version that retires the record has no overlay, so the search goes on before that
 * version.
 */
function findLastAcceptedRevision(admitted: Admitted, from: Standing | null): Amendment | null {
  let standing = from;
  for (let step = 0; standing?.ruling && step < MAX_STEPS; step++) {
    const { current, status } = standing;
    const event = admitted.history.get(current.revision)?.event;
    if (event?.type !== 'imported') return status === 'rejected' ? null : current;
    if (status === 'accepted') return null;
    standing = foldLifecycle(restrictToPast(admitted, current.revision)).ruled;
  }
  return null;
}

function findOverlay(admitted: Admitted, reading: Amendment | null | undefined): Overlay | null {
  let layer = reading;
  for (let step = 0; reading && layer && isReading(layer) && step < MAX_STEPS; step++) {
    const past = restrictToPast(admitted, layer.revision);
    const { over } = layer.origin;
    const { standing, ruled } = foldLifecycle(past);
    layer = admitted.hasReviewers
      ? (ruled ?? standing)?.current
      : (standing?.pending ?? standing?.current);
    // If a person's amendment was still pending, it was accepted as part of the reading.
    const isByHand = layer && !isReading(layer) && layer.by !== null;
    if (isByHand && layer === standing?.pending) layer = standing?.current;
    const under = past.history.events.findLast(
      ({ id, event }) =>
        event.type === 'imported' && (over ? event.hash === over : id === layer?.revision),
    )?.event;
    if (under?.type !== 'imported') continue;
    const { hash, status, content } = under;
    return { reading, under: { hash, status, content: completeContent(content) } };
  }
  return null;
}

/** Restricts `admitted` to the events that the writer of the event `id` had seen. */
function restrictToPast(admitted: Admitted, id: string): Admitted {
  const past = admitted.history.collectPast(admitted.history.get(id)?.event.after ?? []);
  const events = admitted.history.events.filter((logged) => past.has(logged.id));
  return { ...admitted, history: new History(events) };
}
