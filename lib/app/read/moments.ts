import { admitEvents } from '../../domain/admission.js';
import type { Decision } from '../../domain/decision.js';
import { isFormatWaiver, isRestatedByUndo, type Logged } from '../../domain/event.js';
import { toRuling } from '../../domain/fold.js';
import type { Moment } from '../../site/site.js';

/**
 * Lists what people did to a decision, oldest first. The decision's own date comes first if the
 * decision was imported or is older than its events.
 */
export function listMoments(decision: Decision, events: Logged[]): Moment[] {
  const { history, counts } = admitEvents(events);
  const moments: Moment[] = [];
  /**
   * The revision that is in force at this point. A ruling on any other revision is a ruling on an
   * amendment.
   */
  let inForce: string | null = null;
  for (const logged of history.events) {
    const { event, signer, id } = logged;
    const add = (what: Moment['what'], paths: string[] = []): void => {
      const { at = null, by = null } = event;
      const { reason, file } = toRuling(logged);
      if (by && !isRestatedByUndo(logged))
        moments.push({
          what: event.undoes ? 'undone' : what,
          at,
          by,
          signer,
          reason,
          paths,
          counts: counts(logged),
          file,
        });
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
      case 'proposed':
      case 'amended':
        add(event.type);
        break;
      case 'waived':
        if (!isFormatWaiver(logged)) add('waived', event.paths);
        break;
      case 'revoked':
        add('revoked', decision.waivers.find((waiver) => waiver.id === event.waiver)?.paths);
    }
  }
  const { source, date } = decision;
  const isOlder = date !== null && date < (moments[0]?.at?.slice(0, 10) ?? '');
  const dated = { at: date, by: null, signer: null, reason: '', paths: [], counts: true };
  return source || isOlder ? [{ what: 'dated', ...dated }, ...moments] : moments;
}
