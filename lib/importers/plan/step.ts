import type { Proposal } from '../../domain/decision.js';
import type { EventBody } from '../../domain/event.js';
import { isSameContent } from '../../domain/lifecycle.js';
import { reappliedReadingOrigin } from '../../domain/overlay.js';
import { deriveImportId } from '../entry.js';
import { carryOver } from './carry.js';
import type { Reading, Revised } from './revision.js';

type Body<T extends EventBody['type']> = Extract<EventBody, { type: T }>;

/**
 * An event to write. A ruling applies to the revision that is current when the step is written, and
 * `accepted` applies to the amendment before it.
 */
export interface Step {
  decision: string;
  body:
    | Body<'imported' | 'renamed' | 'connected' | 'waived'>
    | Extract<EventBody, { type: 'proposed' | 'amended' }>
    | Omit<Body<'superseded'>, 'revision'>
    | Omit<Body<'rejected'>, 'revision'>
    | Omit<Body<'accepted'>, 'revision'>;
  /** For a reading that is carried over: who first wrote it, and when. */
  stamp?: Pick<Proposal, 'by' | 'at'>;
}

const CARRIED_OVER_REASON = 'It was edited, and keeps what was accepted from a reading.';

// A branch that still has a file under its old name must not move the record back.
export function planRenameSteps({ id, entry, known, trusted }: Reading): Step[] {
  const hasMoved = known?.source && known.source.path !== entry.path;
  const isSameFile = entry.id === null || known?.imports.some(({ hash }) => hash === entry.hash);
  return hasMoved && isSameFile && !entry.isCopy && (trusted || id !== deriveImportId(entry.path))
    ? [{ decision: id, body: { type: 'renamed', path: entry.path } }]
    : [];
}

export function planImportSteps(revised: Revised): Step[] {
  const { id, entry, known, record, content, status, trusted } = revised;
  const { path, hash, reader } = entry;
  const { number, prefix } = record;
  const bodies: Step['body'][] = [
    {
      type: 'imported',
      content,
      path,
      hash,
      number,
      status,
      ...(prefix && { prefix }),
      ...(reader && { reader }),
    },
  ];
  if (trusted && record.declined && (known?.status ?? 'proposed') === 'proposed') {
    bodies.push({ type: 'rejected', reason: 'Declined before it was imported.' });
  }
  const waivers = trusted ? (record.waivers ?? []) : [];
  for (const { paths, reason, until } of waivers) {
    const isKnown = known?.waivers.some(
      (waiver) => waiver.reason === reason && waiver.paths.join() === paths.join(),
    );
    if (!isKnown) bodies.push({ type: 'waived', paths, reason, ...(until && { until }) });
  }
  return [...bodies.map((body) => ({ decision: id, body })), ...planOverlaySteps(revised)];
}

/**
 * Writes the reading after the new version as an amendment, which every release folds in the same
 * way. The amendment keeps its author, so that a release without support for readings holds back
 * the next edit rather than dropping the reading.
 */
function planOverlaySteps({ id, entry, content, status, overlays }: Revised): Step[] {
  if (status !== 'accepted' && status !== 'proposed') return [];
  const steps: Step[] = [];
  let latest = content;
  for (const overlay of [overlays.accepted, overlays.waiting]) {
    const isAccepted = overlay === overlays.accepted;
    // A reading that is still waiting was checked only against its own version of the document.
    if (!overlay || (!isAccepted && overlay.under.hash !== entry.hash)) continue;
    const carried = carryOver(overlay, content);
    if (isSameContent(carried, latest)) continue;
    latest = carried;
    const { by, at, evidence } = overlay.reading;
    const body = {
      type: 'amended',
      content: carried,
      origin: reappliedReadingOrigin(entry.hash),
    } as const;
    steps.push({
      decision: id,
      body: isAccepted ? body : { ...body, evidence },
      stamp: { by, at },
    });
    if (isAccepted && status === 'accepted')
      steps.push({ decision: id, body: { type: 'accepted', reason: CARRIED_OVER_REASON } });
  }
  return steps;
}
