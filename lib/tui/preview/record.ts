// The preview's sections on what a decision says, and where it came from.
import { hasCaveats } from '../../app/record/review/groups.js';
import {
  type Content,
  EDGE_TYPES,
  type Edge,
  FATES,
  type Fate,
  fateOf,
  type Proposal,
  type Waiver,
  waiverHolds,
} from '../../domain/decision.js';
import { capitalised } from '../../prose/text.js';
import {
  authorText,
  edgeText,
  evidencePlace,
  rulingText,
  waiverLine,
} from '../../prose/wording.js';
import { groupBy } from '../../system/lists.js';
import {
  decisionName,
  hidesAmendment,
  type ReviewItem,
  retiresOnAcceptance,
  standingAnswers,
} from '../state/entry.js';
import { inspectionOf } from '../state/jobs.js';
import type { State } from '../state/state.js';
import { type Line, span } from '../text/lines.js';
import { type PreviewSection, prose, section } from './section.js';

export function byline(entry: ReviewItem): string {
  const { status, kind, proposal, ruling, source, local } = entry.decision;
  const amendment = hidesAmendment(entry) ? null : entry.decision.amendment;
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

export function choiceSections({ chosen, rationale, rejected }: Content): PreviewSection[] {
  const listOptions = (fate: Fate): Line[] => {
    const withFate = rejected.filter((option) => fateOf(option) === fate);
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
    section('Chosen', prose(chosen, 'green')),
    section('Why', prose(rationale)),
    ...FATES.map((fate) => section(capitalised(fate), listOptions(fate))),
  ];
}

export function reachSections(state: State, { decision, content }: ReviewItem): PreviewSection[] {
  const drafted = standingAnswers(state).flatMap((answer): Edge[] =>
    answer.type === 'supersede' && answer.by === decision.id
      ? [{ type: 'supersedes', to: answer.id }]
      : [],
  );
  const edges = EDGE_TYPES.map((type) => {
    const ids = new Set(
      [...content.edges, ...drafted].filter((edge) => edge.type === type).map(({ to }) => to),
    );
    const names = [...ids].map((id) => [
      span(decisionName(state, id)),
      span(retiresOnAcceptance(state, { type, to: id }) ? ', retired on acceptance' : '', 'yellow'),
    ]);
    return section(type === 'superseded_by' ? 'Successor' : edgeText(type), names);
  });
  const everywhere = content.rules.some((rule) => !rule.include_paths)
    ? prose('everywhere', 'dim')
    : [];
  return [
    section('Paths', content.paths.length > 0 ? prose(content.paths.join(', ')) : everywhere),
    ...edges,
  ];
}

export function evidenceSection(entry: ReviewItem): PreviewSection {
  const lines = shownRevision(entry).evidence.flatMap((evidence) => [
    [span(evidencePlace(evidence), 'cyan')],
    [span(`“${evidence.quote}”`)],
  ]);
  return section('Evidence', lines);
}

function shownRevision(entry: ReviewItem): Proposal {
  return (!hidesAmendment(entry) && entry.decision.amendment) || entry.decision.proposal;
}

export function detailSections(state: State, entry: ReviewItem): PreviewSection[] {
  const { decision, content } = entry;
  const { origin } = shownRevision(entry);
  const toLines = (texts: string[]): Line[] => texts.flatMap((text) => prose(text));
  const isStored =
    content === decision ||
    (entry.edit && entry.edit.fields.body === undefined && !decision.amendment);
  return [
    section('Origin', toLines(Object.entries(origin).map(([name, value]) => `${name}: ${value}`))),
    section('Constraints', toLines(content.constraints)),
    section('Effects', toLines(hasCaveats(decision) ? [] : content.consequences)),
    section('Waivers', toLines(decision.waivers.map(waiverLine))),
    section('Scope', prose(content.scope.join(', '))),
    section('Refs', toLines(content.refs)),
    section('Source', prose(decision.source?.path ?? '')),
    section(
      'Text',
      prose(isStored ? (inspectionOf(state, entry)?.body ?? '') : content.body, 'dim'),
    ),
  ];
}

export function waiverSections(waiver: Waiver, today: string): PreviewSection[] {
  const { paths, reason, by, at } = waiver;
  return [
    section('Waived for', prose(paths.join(', '), 'cyan')),
    section('Reason', prose(reason)),
    section('Granted', prose(`by ${authorText(by)}${at ? ` on ${at.slice(0, 10)}` : ''}`)),
    section('Term', prose(termOf(waiver, today), waiverHolds(waiver, today) ? 'green' : 'red')),
  ];
}

export function termOf(waiver: Waiver, today: string): string {
  if (!waiverHolds(waiver, today)) return waiver.revoked ? 'revoked' : 'expired';
  return waiver.until === null ? 'no end' : `to ${waiver.until}`;
}
