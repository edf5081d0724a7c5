// The preview's notes on a decision: the answers given so far, and reasons to take a second look.

import type { Similar } from '../../app/questions/similar.js';
import type { ReviewAnswer } from '../../app/record/review/answers.js';
import { needsReview } from '../../domain/decision.js';
import { driftText, rulingText } from '../../prose/wording.js';
import { formatDecisionName, hasHiddenAmendment, type ReviewEntry } from '../state/entry.js';
import { getInspection, getInspectionResult } from '../state/jobs.js';
import type { State } from '../state/state.js';
import { type Line, span, type Tone } from '../text/lines.js';
import { type PreviewSection, section, toProseLines } from './section.js';

/** The mark and colour of each type of answer, in the list and in the preview. */
export const ANSWER_MARKS: Record<ReviewAnswer['type'], [mark: string, tone: Tone]> = {
  accept: ['✓', 'green'],
  reject: ['✗', 'red'],
  decline: ['✗', 'red'],
  deprecate: ['✗', 'red'],
  supersede: ['→', 'yellow'],
  edit: ['*', 'cyan'],
  waive: ['~', 'cyan'],
  revoke: ['✗', 'red'],
};

const RELATIONS: [Similar['relation'], label: string, Tone][] = [
  ['contradiction', 'Conflicts', 'red'],
  ['declined', 'Seen before', 'yellow'],
  ['duplicate', 'Duplicate', 'yellow'],
];

export function buildNoteSections(state: State, entry: ReviewEntry): PreviewSection[] {
  const { decision, answers, stale } = entry;
  const staleNote = stale ? 'It changed after you answered, so that answer will not be saved.' : '';
  const drifted = getInspection(state, entry)?.drifted ?? [];
  return [
    section(
      'Your answer',
      answers.map((answer) => formatAnswer(state, answer)),
    ),
    section('Waiting', toProseLines(waitingText(entry), 'yellow'), 'yellow'),
    section(
      'Amendment',
      toProseLines(hasHiddenAmendment(entry) ? 'waits in the queue' : '', 'yellow'),
      'yellow',
    ),
    section('Changed', toProseLines(staleNote, 'yellow'), 'yellow'),
    section('Stale?', toProseLines(drifted[0] ? driftText(drifted) : '', 'yellow'), 'yellow'),
    section(
      'Raced',
      decision.raced.map((ruling) => [span(rulingText(ruling), 'yellow')]),
      'yellow',
    ),
    section(
      decision.uncounted.some(({ file }) => file === 'missing') ? 'No file' : 'Unsigned',
      decision.uncounted.map((ruling) => [span(`${rulingText(ruling)} (not counted)`)]),
      'yellow',
    ),
  ];
}

/**
 * Lists similar decisions, but only for a decision that needs review or was edited. A decision in
 * force contradicts everything that it replaced, which is not worth showing.
 */
export function buildSimilarSections(state: State, entry: ReviewEntry): PreviewSection[] {
  const result = getInspectionResult(state, entry);
  if (!result || !(needsReview(entry.decision) || entry.edit)) return [];
  if ('error' in result)
    return [
      section(
        'Conflicts',
        toProseLines(`Could not look for conflicts: ${result.error}`, 'red'),
        'red',
      ),
    ];
  return RELATIONS.map(([relation, label, tone]) => {
    const found = result.value.similar.filter((similar) => similar.relation === relation);
    const lines = found.flatMap(({ id, reason }) => [
      [span(formatDecisionName(state, id), tone)],
      [span(reason, 'dim')],
    ]);
    return section(label, lines, tone);
  });
}

function waitingText({ decision, content, verdict }: ReviewEntry): string {
  if (verdict || content === decision) return '';
  return decision.status === 'proposed'
    ? 'It is not in force until it is accepted.'
    : 'This change is not in force until it is accepted.';
}

function formatAnswer(state: State, answer: ReviewAnswer): Line {
  const [mark, tone] = ANSWER_MARKS[answer.type];
  return [span(`${mark} ${answer.type}`, tone), span(formatAnswerDetail(state, answer))];
}

function formatAnswerDetail(state: State, answer: ReviewAnswer): string {
  if (answer.type === 'supersede') return ` with ${formatDecisionName(state, answer.by)}`;
  if (answer.type !== 'waive')
    return 'reason' in answer && answer.reason ? `: ${answer.reason}` : '';
  const { paths, reason, until } = answer.terms;
  return ` ${paths.join(', ')}${until ? ` until ${until}` : ''}: ${reason}`;
}
