import { screenLayoutOf } from '../layout.js';
import { memo } from '../memo.js';
import { decisionName, entryOf, type ReviewItem } from '../state/entry.js';
import { inspectionOf } from '../state/jobs.js';
import { selectedRow } from '../state/rows.js';
import type { Row, State } from '../state/state.js';
import { type Line, span, wrapSpans } from '../text/lines.js';
import { changeSections } from './changes.js';
import { likenessSections, noteSections } from './notes.js';
import {
  byline,
  choiceSections,
  detailSections,
  evidenceSection,
  reachSections,
  waiverSections,
} from './record.js';
import { type PreviewSection, sectionLines } from './section.js';
import { ruleSections } from './trial.js';

/** Only a preview with at least this many rows has blank lines between its parts. */
const AIRY_FROM = 16;

/** Returns every line of the selected row's preview, wrapped to the width of its pane. */
export function previewOf(state: State): Line[] {
  const row = selectedRow(state);
  if (!row) return [];
  const { columns, rows } = screenLayoutOf(state).preview;
  const { byId, steps, inspections, trials, zoomed } = state;
  const cache = cacheFor(row, columns, rows, byId, steps, inspections, trials, zoomed);
  cache.lines ??= linesOf(state, row, columns, rows >= AIRY_FROM);
  return cache.lines;
}

// The lines are cached, because wrapping a long document again would slow every key that is typed
// into a prompt.
const cacheFor = memo((..._inputs: unknown[]): { lines?: Line[] } => ({}));

function linesOf(
  state: State,
  { decision, waiver }: Row,
  cells: number,
  isSpaced: boolean,
): Line[] {
  const entry = entryOf(state, decision);
  const layOutPart = (sections: PreviewSection[], heading?: string | false): Line[] => {
    const lines = sections.flatMap((section) => sectionLines(section, cells));
    const header = [...(isSpaced ? [[]] : []), ...(heading ? [[span(heading, 'bold')]] : [])];
    return lines.length > 0 ? [...header, ...lines] : [];
  };
  const changes = layOutPart(changesOf(state, entry), 'What changes');
  const record = [
    ...choiceSections(entry.content),
    ...reachSections(state, entry),
    evidenceSection(entry),
  ];
  return [
    ...wrapSpans([span(entry.content.title, 'bold')], cells),
    ...wrapSpans([span(byline(entry), 'dim')], cells),
    ...layOutPart(noteSections(state, entry)),
    ...layOutPart(waiver ? waiverSections(waiver, state.board.today) : []),
    ...changes,
    ...layOutPart(record, changes.length > 0 && 'As it would stand'),
    ...layOutPart(likenessSections(state, entry)),
    ...layOutPart(ruleSections(state, entry)),
    ...layOutPart(detailSections(state, entry)),
  ];
}

/** Compares the shown content with what is in force or, for a proposal, with what was proposed. */
function changesOf(state: State, entry: ReviewItem): PreviewSection[] {
  const { decision, content, edit } = entry;
  if (content === decision) return [];
  const body = decision.amendment ? decision.body : inspectionOf(state, entry)?.body;
  const isBodyKnown = body !== undefined && (decision.amendment || edit?.fields.body !== undefined);
  const before = { ...decision, body: isBodyKnown ? body : content.body };
  // Later events add `superseded_by` edges to a record. No revision removes those edges, so they
  // are not compared.
  const edges = before.edges.filter(({ type }) => type !== 'superseded_by');
  return changeSections({ ...before, edges }, content, (id) => decisionName(state, id));
}
