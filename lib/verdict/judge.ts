// Compares the records that search found with a topic and with each other, and says which clashes
// are sure and which are doubtful.
import { type Decision, followedName, isInForce, labelOf } from '../domain/decision.js';
import { excerpt } from '../prose/text.js';
import type { Found } from '../search/found.js';
import type { TermIndex } from '../search/rank.js';
import { ruleClashes } from './forbidden.js';
import { aimOf, type Clash, type Comparison, clashesWith, type Doubt, fitOf } from './match.js';
import { listedObjections, statedObjections } from './objections.js';
import { stands, suspectsAmong } from './suspects.js';
import { holds, isTelling, readTopic, similarity, type Topic } from './terms.js';
import { THRESHOLDS } from './thresholds.js';

/** How records of one kind are to be read. */
export interface VerdictPolicy {
  /** True if a sentence or a title such as "Never do X" counts as a prohibition. */
  readsProse: boolean;
  /**
   * True if an option was rejected only for its document's purpose, so that its name alone rules
   * nothing out.
   */
  needsPurpose: boolean;
}

export const TEAM_RECORDS: VerdictPolicy = { readsProse: true, needsPurpose: false };
/**
 * In a design document, the title "Never type" forbids nothing, and an option called "Macro" says
 * nothing about macros in general.
 */
export const DESIGN_DOCUMENTS: VerdictPolicy = { readsProse: false, needsPurpose: true };

export type RankedRecord = Pick<Found, 'decision' | 'score' | 'weak'>;

export interface Judgement {
  topic: Topic;
  /** The best clash with each record, sure ones first. */
  clashes: Clash[];
  /** The records that may well turn the topic down, likeliest first. */
  suspects: Decision[];
}

type Heard = RankedRecord & Comparison;

const QUOTE_LENGTH = 200;

/** Returns what the records in `found`, which must be sorted best first, have against a topic. */
export function judge(
  text: string,
  found: RankedRecord[],
  index: TermIndex,
  { readsProse, needsPurpose }: VerdictPolicy = TEAM_RECORDS,
): Judgement {
  const topic = readTopic(text, index);
  const best = found.find(({ decision }) => stands(decision))?.score ?? 0;
  const candidates = found
    .filter(({ score, decision }) => score >= best * THRESHOLDS.worthReading || decision.rules[0])
    .map((record): Heard => ({ ...record, topic, needsPurpose, aim: aimOf(record.decision) }));
  const clashes = candidates
    .flatMap((candidate) => bestClash(candidate, candidates, readsProse) ?? [])
    .sort((a, b) => standing(a) - standing(b));
  return { topic, clashes, suspects: suspectsAmong(candidates, clashes) };
}

export function rulesOut({ force, doubt }: Clash): boolean {
  return force === 'binding' && doubt === null;
}

export function clashText({ decision, option, why }: Clash): string {
  const because = why === '' ? '.' : `: ${excerpt(why, QUOTE_LENGTH)}`;
  return `${labelOf(decision)} rules out "${excerpt(option, QUOTE_LENGTH)}"${because}`;
}

function standing(clash: Clash): number {
  if (rulesOut(clash)) return 0;
  return clash.doubt === null ? 1 : 2;
}

/** Only one clash is kept for each record, since a second would repeat the first in other words. */
function bestClash(own: Heard, all: Heard[], readsProse: boolean): Clash | undefined {
  const { decision, topic } = own;
  const objections = [
    ...listedObjections(decision),
    ...(readsProse ? statedObjections(decision) : []),
  ];
  const matched = objections
    .flatMap((objection) => clashesWith(objection, own))
    .map((clash) => ({ ...clash, doubt: clash.doubt ?? doubtFromSearch(clash, own, all) }))
    .filter((clash) => clash.doubt === null || isWorthShowing(clash, own));
  // A listed option comes with its reason, so it is preferred to a sentence that says the same.
  const closeness = ({ share, kind }: Clash): number => share - (kind === 'prose' ? 1 : 0);
  return [...matched, ...ruleClashes(decision, topic)].sort(
    (a, b) => standing(a) - standing(b) || closeness(b) - closeness(a),
  )[0];
}

function isWorthShowing({ share, touched }: Clash, { topic, decision }: Heard): boolean {
  if (share >= THRESHOLDS.same && (touched.length > 1 || touched[0]?.name)) return true;
  const others = topic.terms.filter((term) => isTelling(term) && !holds(touched, term));
  return others.some((term) => fitOf(term, decision) >= THRESHOLDS.onSubject);
}

/**
 * A match is sure only if the record is a strong search hit, and no accepted design suits the topic
 * better.
 */
function doubtFromSearch({ touched }: Clash, own: Heard, all: Heard[]): Doubt | null {
  const rivals = all.filter(
    ({ decision, score }) =>
      documentOf(decision) !== documentOf(own.decision) &&
      isInForce(decision) &&
      !decision.advisory &&
      score >= own.score * THRESHOLDS.leading,
  );
  const choseOption = ({ aim }: Heard): boolean =>
    touched.every((term) => holds([...aim.title, ...aim.chosen], term));
  if (rivals.some((rival) => choseOption(rival) || restates(rival))) return 'chosen';
  return own.weak || rivals.some(({ score }) => score > own.score) ? 'rank' : null;
}

/**
 * Identifies a record's document. The withdrawn part of a design is a separate record, and the
 * design must not count as its rival.
 */
function documentOf({ id, source }: Decision): string {
  return `${followedName(id)}:${source?.path ?? id}`;
}

function restates({ topic, decision: { title, chosen } }: Heard): boolean {
  return [title, chosen].some((text) => similarity(topic.text, text) >= THRESHOLDS.same);
}
