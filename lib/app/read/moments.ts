import { type Admitted, admitEvents } from '../../domain/admission.js';
import { completeContent, type Decision } from '../../domain/decision.js';
import {
  isFormatWaiver,
  isRestatedByUndo,
  isRevision,
  type Logged,
  waiverId,
} from '../../domain/event.js';
import { toRuling } from '../../domain/fold.js';
import type { Moment, Revised, SiteData } from '../../site/site.js';

/**
 * Lists what people did to a decision, oldest first. The decision's own date comes first if the
 * decision was imported or is older than its events.
 */
export function listMoments(decision: Decision, events: Logged[]): Moment[] {
  const admitted = admitEvents(events);
  const { history, counts } = admitted;
  const moments: Moment[] = [];
  const listedUndos = new Set<string>();
  /**
   * The revision that is in force at this point. A ruling on any other revision is a ruling on an
   * amendment.
   */
  let inForce: string | null = null;
  let newest: string | null = null;
  for (const logged of history.events) {
    const { event, id } = logged;
    const add = (what: Moment['what'], details: Partial<Moment> = {}): void => {
      if (!event.by || isRestatedByUndo(logged)) return;
      const moment = { ...buildMoment(admitted, logged, what), ...details };
      if (!event.undoes) moments.push(moment);
      // One undo writes several events, and is shown once.
      else if (!listedUndos.has(event.undoes)) {
        listedUndos.add(event.undoes);
        const undoes = history.get(event.undoes)?.event.type;
        moments.push({ ...moment, what: 'undone', reason: '', undoes });
      }
    };
    switch (event.type) {
      case 'imported':
        if (counts(logged) && event.status !== 'proposed')
          inForce = event.status === 'accepted' ? id : null;
        break;
      case 'accepted':
      case 'rejected':
        add(inForce && inForce !== event.revision ? `amendment-${event.type}` : event.type);
        if (counts(logged) && event.type === 'accepted') inForce = event.revision;
        else if (counts(logged) && inForce === event.revision) inForce = null;
        break;
      case 'deprecated':
      case 'superseded':
        add(event.type);
        if (counts(logged)) inForce = null;
        break;
      case 'amended':
        add(inForce ? 'amended' : 'revised', {
          revised: compareRevisions(events, inForce ?? newest, id),
          waits: decision.amendment?.revision === id,
        });
        break;
      case 'proposed':
        add('proposed');
        break;
      case 'purged':
        add('partly-purged');
        break;
      case 'waived': {
        const { paths, change, until = null } = event;
        const waiver = { id: waiverId(id), paths, change, until };
        if (!isFormatWaiver(logged)) add('waived', { waiver });
        break;
      }
      case 'revoked':
        add('revoked', { waiver: decision.waivers.find((waiver) => waiver.id === event.waiver) });
    }
    if (isRevision(event)) newest = id;
  }
  const { source, date } = decision;
  const isOlder = date !== null && date < (moments[0]?.at?.slice(0, 10) ?? '');
  const dated = { at: date, by: null, signer: null, reason: '', counts: true };
  return source || isOlder ? [{ what: 'dated', ...dated }, ...moments] : moments;
}

/** Lists the purges among the events that remain of a decision that is gone. */
export function listPurges(events: Logged[]): SiteData['purges'] {
  const admitted = admitEvents(events);
  return admitted.history.events.flatMap((logged) =>
    logged.event.type === 'purged'
      ? { number: logged.event.number ?? null, moment: buildMoment(admitted, logged, 'purged') }
      : [],
  );
}

/** Returns the contents of two revisions, unless `events` lacks one of them. */
export function compareRevisions(
  events: Logged[],
  older: string | null,
  newer: string | null,
): Revised | undefined {
  const [before, after] = [older, newer].map((revision) => {
    const event = events.find(({ id }) => id === revision)?.event;
    return event && isRevision(event) && completeContent(event.content);
  });
  return before && after ? { before, after } : undefined;
}

function buildMoment({ history, counts }: Admitted, logged: Logged, what: Moment['what']): Moment {
  const { at, by, signer, reason, file } = toRuling(logged);
  const isUndone = history.events.some((undo) => undo.event.undoes === logged.id && counts(undo));
  return { what, at, by, signer, reason, file, isUndone, counts: counts(logged) };
}
