import { computeScreenLayout } from '../layout.js';
import { memoizeLast } from '../memo.js';
import { formatDecisionName, getReviewEntry, type ReviewEntry } from '../state/entry.js';
import { getInspection } from '../state/jobs.js';
import { getSelectedRow } from '../state/rows.js';
import type { Row, State } from '../state/state.js';
import { type Line, span, wrapSpans } from '../text/lines.js';
import { buildChangeSections } from './changes.js';
import { buildNoteSections, buildSimilarSections } from './notes.js';
import {
  buildChoiceSections,
  buildDetailSections,
  buildEvidenceSection,
  buildPathAndEdgeSections,
  buildWaiverSections,
  formatByline,
} from './record.js';
import { layOutSection, type PreviewSection } from './section.js';
import { buildRuleSections } from './trial.js';

/** Only a preview with at least this many rows has blank lines between its parts. */
const MIN_ROWS_FOR_SPACING = 16;

/** Returns every line of the selected row's preview, wrapped to the width of its pane. */
export function getPreviewLines(state: State): Line[] {
  const row = getSelectedRow(state);
  if (!row) return [];
  const { columns, rows } = computeScreenLayout(state).preview;
  const { byId, steps, inspections, trials, zoomed } = state;
  const cache = getPreviewCache(row, columns, rows, byId, steps, inspections, trials, zoomed);
  cache.lines ??= buildPreviewLines(state, row, columns, rows >= MIN_ROWS_FOR_SPACING);
  return cache.lines;
}

// The lines are cached, because wrapping a long document again would slow every key that is typed
// into a prompt.
const getPreviewCache = memoizeLast((..._inputs: unknown[]): { lines?: Line[] } => ({}));

function buildPreviewLines(
  state: State,
  { decision, waiver }: Row,
  cells: number,
  isSpaced: boolean,
): Line[] {
  const entry = getReviewEntry(state, decision);
  const layOutPart = (sections: PreviewSection[], heading?: string | false): Line[] => {
    const lines = sections.flatMap((section) => layOutSection(section, cells));
    const header = [...(isSpaced ? [[]] : []), ...(heading ? [[span(heading, 'bold')]] : [])];
    return lines.length > 0 ? [...header, ...lines] : [];
  };
  const changes = layOutPart(buildEntryChanges(state, entry), 'What changes');
  const record = [
    ...buildChoiceSections(entry.content),
    ...buildPathAndEdgeSections(state, entry),
    buildEvidenceSection(entry),
  ];
  return [
    ...wrapSpans([span(entry.content.title, 'bold')], cells),
    ...wrapSpans([span(formatByline(entry), 'dim')], cells),
    ...layOutPart(buildNoteSections(state, entry)),
    ...layOutPart(waiver ? buildWaiverSections(waiver, state.board.today) : []),
    ...changes,
    ...layOutPart(record, changes.length > 0 && 'After the change'),
    ...layOutPart(buildSimilarSections(state, entry)),
    ...layOutPart(buildRuleSections(state, entry)),
    ...layOutPart(buildDetailSections(state, entry)),
  ];
}

/** Compares the shown content with what is in force or, for a proposal, with what was proposed. */
function buildEntryChanges(state: State, entry: ReviewEntry): PreviewSection[] {
  const { decision, content, edit } = entry;
  if (content === decision) return [];
  const body = decision.amendment ? decision.body : getInspection(state, entry)?.body;
  const isBodyKnown = body !== undefined && (decision.amendment || edit?.fields.body !== undefined);
  const before = { ...decision, body: isBodyKnown ? body : content.body };
  // Later events add `superseded_by` edges to a record. No revision removes those edges, so they
  // are not compared.
  const edges = before.edges.filter(({ type }) => type !== 'superseded_by');
  return buildChangeSections({ ...before, edges }, content, (id) => formatDecisionName(state, id));
}
