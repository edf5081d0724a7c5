// The preview's sections on what a decision says, and where it came from.
import {
  type Content,
  EDGE_TYPES,
  type Edge,
  FATES,
  type Fate,
  getOptionFate,
  isWaiverActive,
  type Proposal,
  type Waiver,
} from '../../domain/decision.js';
import { capitalise } from '../../prose/text.js';
import {
  authorText,
  edgeText,
  formatEvidenceLocation,
  formatWaiverLine,
  formatWaiverScope,
  rulingText,
} from '../../prose/wording.js';
import { groupBy } from '../../system/lists.js';
import {
  formatDecisionName,
  hasHiddenAmendment,
  isRetiredOnAcceptance,
  listStandingAnswers,
  type ReviewEntry,
} from '../state/entry.js';
import { getInspection } from '../state/jobs.js';
import type { State } from '../state/state.js';
import { type Line, span } from '../text/lines.js';
import { type PreviewSection, section, toProseLines } from './section.js';

export function formatByline(entry: ReviewEntry): string {
  const { status, kind, proposal, ruling, source, local } = entry.decision;
  const amendment = hasHiddenAmendment(entry) ? null : entry.decision.amendment;
  const { by, at } = amendment ?? proposal;
  const origin = by ? `by ${authorText(by)}` : `in ${source?.path ?? 'a document'}`;
  const proposedNote = `${amendment ? 'amendment proposed' : 'proposed'} ${origin}${at ? ` on ${at.slice(0, 10)}` : ''}`;
  const rulingNote =
    ruling?.type === 'imported' ? `${status} ${origin}` : ruling && rulingText(ruling);
  const parts = [
    kind !== 'decision' && kind,
    (!amendment && rulingNote) || proposedNote,
    status === 'proposed' && 'not in force',
    local && 'in this clone only',
  ];
  return parts.filter(Boolean).join(' · ');
}

export function buildChoiceSections({ chosen, rationale, rejected }: Content): PreviewSection[] {
  const listOptions = (fate: Fate): Line[] => {
    const withFate = rejected.filter((option) => getOptionFate(option) === fate);
    // Options that were turned down for the same reason share one line.
    return Array.from(
      groupBy(withFate, ({ why }) => why),
      ([why, same]) => [
        span(same.map(({ option }) => option).join(', '), 'bold'),
        span(why && why !== chosen ? `: ${why}` : ''),
      ],
    );
  };
  return [
    section('Chosen', toProseLines(chosen, 'green')),
    section('Why', toProseLines(rationale)),
    ...FATES.map((fate) => section(capitalise(fate), listOptions(fate))),
  ];
}

export function buildPathAndEdgeSections(
  state: State,
  { decision, content }: ReviewEntry,
): PreviewSection[] {
  const drafted = listStandingAnswers(state).flatMap((answer): Edge[] =>
    answer.type === 'supersede' && answer.by === decision.id
      ? [{ type: 'supersedes', to: answer.id }]
      : [],
  );
  const edges = EDGE_TYPES.map((type) => {
    const ids = new Set(
      [...content.edges, ...drafted].filter((edge) => edge.type === type).map(({ to }) => to),
    );
    const names = [...ids].map((id) => [
      span(formatDecisionName(state, id)),
      span(
        isRetiredOnAcceptance(state, { type, to: id }) ? ', retired on acceptance' : '',
        'yellow',
      ),
    ]);
    return section(type === 'superseded_by' ? 'Successor' : edgeText(type), names);
  });
  const everywhere = content.rules.some((rule) => !rule.include_paths)
    ? toProseLines('everywhere', 'dim')
    : [];
  return [
    section(
      'Paths',
      content.paths.length > 0 ? toProseLines(content.paths.join(', ')) : everywhere,
    ),
    ...edges,
  ];
}

export function buildEvidenceSection(entry: ReviewEntry): PreviewSection {
  const lines = getShownRevision(entry).evidence.flatMap((evidence) => [
    [span(formatEvidenceLocation(evidence), 'cyan')],
    [span(`“${evidence.quote}”`)],
  ]);
  return section('Evidence', lines);
}

function getShownRevision(entry: ReviewEntry): Proposal {
  return (!hasHiddenAmendment(entry) && entry.decision.amendment) || entry.decision.proposal;
}

export function buildDetailSections(state: State, entry: ReviewEntry): PreviewSection[] {
  const { decision, content } = entry;
  const { origin } = getShownRevision(entry);
  const toLines = (texts: string[]): Line[] => texts.flatMap((text) => toProseLines(text));
  const isStored =
    content === decision ||
    (entry.edit && entry.edit.fields.body === undefined && !decision.amendment);
  return [
    section('Origin', toLines(Object.entries(origin).map(([name, value]) => `${name}: ${value}`))),
    section('Constraints', toLines(content.constraints)),
    section('Effects', toLines(content.consequences)),
    section('Waivers', toLines(decision.waivers.map(formatWaiverLine))),
    section('Scope', toProseLines(content.scope.join(', '))),
    section('Refs', toLines(content.refs)),
    section('Source', toProseLines(decision.source?.path ?? '')),
    section(
      'Text',
      toProseLines(isStored ? (getInspection(state, entry)?.body ?? '') : content.body, 'dim'),
    ),
  ];
}

export function buildWaiverSections(waiver: Waiver, today: string): PreviewSection[] {
  const { reason, by, at } = waiver;
  return [
    section('Waived for', toProseLines(formatWaiverScope(waiver), 'cyan')),
    section('Reason', toProseLines(reason)),
    section('Granted', toProseLines(`by ${authorText(by)}${at ? ` on ${at.slice(0, 10)}` : ''}`)),
    section(
      'Term',
      toProseLines(
        formatWaiverTerm(waiver, today),
        isWaiverActive(waiver, today) ? 'green' : 'red',
      ),
    ),
  ];
}

export function formatWaiverTerm(waiver: Waiver, today: string): string {
  if (!isWaiverActive(waiver, today)) return waiver.revoked ? 'revoked' : 'expired';
  if (waiver.until !== null) return `to ${waiver.until}`;
  return waiver.change ? 'until merged' : 'no end';
}
