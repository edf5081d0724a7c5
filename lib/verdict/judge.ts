// Compares the records that search found with a topic and with each other, and says which clashes
// are sure and which are doubtful.
import { type Decision, followedName, formatLabel, isInForce } from '../domain/decision.js';
import { excerpt } from '../prose/text.js';
import { extractStems } from '../prose/words.js';
import type { FoundDecision } from '../search/found.js';
import type { TermIndex } from '../search/rank.js';
import { findRuleClashes } from './forbidden.js';
import {
  type Clash,
  type Comparison,
  type Doubt,
  findClashes,
  measureFit,
  readAim,
} from './match.js';
import { findListedObjections, findStatedObjections } from './objections.js';
import { hasEverydaySense, isUsedAsName } from './plain-names.js';
import { canRuleOut, findSuspects } from './suspects.js';
import { includesTerm, isSignificant, measureSimilarity, readTopic, type Topic } from './terms.js';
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

export type RankedRecord = Pick<FoundDecision, 'decision' | 'score' | 'weak'>;

export interface Judgement {
  topic: Topic;
  /** The best clash with each record, sure ones first. */
  clashes: Clash[];
  /** The records that may well turn the topic down, likeliest first. */
  suspects: Decision[];
}

type Candidate = RankedRecord & Comparison;

const QUOTE_LENGTH = 200;

/** Returns what the records in `found`, which must be sorted best first, have against a topic. */
export function judgeTopic(
  text: string,
  found: RankedRecord[],
  index: TermIndex,
  { readsProse, needsPurpose }: VerdictPolicy = TEAM_RECORDS,
): Judgement {
  const topic = readTopic(text, index);
  const best = found.find(({ decision }) => canRuleOut(decision))?.score ?? 0;
  const candidates = found
    .filter(({ score, decision }) => score >= best * THRESHOLDS.worthReading || decision.rules[0])
    .map(
      (record): Candidate => ({ ...record, topic, needsPurpose, aim: readAim(record.decision) }),
    );
  const clashes = candidates
    .flatMap((candidate) => findBestClash(candidate, candidates, readsProse) ?? [])
    .sort((a, b) => rankByCertainty(a) - rankByCertainty(b));
  return { topic, clashes, suspects: findSuspects(candidates, clashes) };
}

export function rulesOut({ force, doubt }: Clash): boolean {
  return force === 'binding' && doubt === null;
}

export function clashText({ decision, option, why }: Clash): string {
  const because = why === '' ? '.' : `: ${excerpt(why, QUOTE_LENGTH)}`;
  return `${formatLabel(decision)} rules out "${excerpt(option, QUOTE_LENGTH)}"${because}`;
}

function rankByCertainty(clash: Clash): number {
  if (rulesOut(clash)) return 0;
  return clash.doubt === null ? 1 : 2;
}

/** Only one clash is kept for each record, since a second would repeat the first in other words. */
function findBestClash(own: Candidate, all: Candidate[], readsProse: boolean): Clash | undefined {
  const { decision, topic } = own;
  const objections = [
    ...findListedObjections(decision),
    ...(readsProse ? findStatedObjections(decision) : []),
  ];
  const banned = findRuleClashes(decision, topic);
  const matched = objections
    .flatMap((objection) => findClashes(objection, own))
    .filter((clash) => !banned.some((ban) => ban.doubt && repeatsBan(clash, ban)))
    .map((clash) => ({
      ...clash,
      doubt: clash.doubt ?? findSenseDoubt(clash, topic) ?? findSearchDoubt(clash, own, all),
    }))
    .filter((clash) => clash.doubt === null || isWorthShowing(clash, own));
  // A listed option comes with its reason, so it is preferred to a sentence that says the same.
  const closeness = ({ share, kind }: Clash): number => share - (kind === 'prose' ? 1 : 0);
  return [...matched, ...banned].sort(
    (a, b) => rankByCertainty(a) - rankByCertainty(b) || closeness(b) - closeness(a),
  )[0];
}

/**
 * True if the topic matches an objection only by a name that a rule bans. The rule then says more
 * exactly what is meant, so a doubt about the rule stands for both.
 */
function repeatsBan({ touched }: Clash, { option }: Clash): boolean {
  const stems = extractStems(`import install ${option}`);
  return touched.every(({ stem }) => stems.includes(stem));
}

/** An option that is one everyday word, such as "Express", may be in the topic in another sense. */
function findSenseDoubt({ touched: [term, second], decision }: Clash, topic: Topic): Doubt | null {
  if (!term || second || !hasEverydaySense(term.word.text)) return null;
  const uses = topic.words.filter(({ whole }) => whole === term.word.whole);
  return uses.some((word) => isUsedAsName(word, topic, decision)) ? null : 'context';
}

function isWorthShowing({ share, touched }: Clash, { topic, decision }: Candidate): boolean {
  if (share >= THRESHOLDS.same && (touched.length > 1 || touched[0]?.name)) return true;
  const others = topic.terms.filter((term) => isSignificant(term) && !includesTerm(touched, term));
  return others.some((term) => measureFit(term, decision) >= THRESHOLDS.onSubject);
}

/**
 * A match is sure only if the record is a strong search hit, and no accepted design suits the topic
 * better.
 */
function findSearchDoubt({ touched }: Clash, own: Candidate, all: Candidate[]): Doubt | null {
  const rivals = all.filter(
    ({ decision, score }) =>
      documentKey(decision) !== documentKey(own.decision) &&
      isInForce(decision) &&
      !decision.advisory &&
      score >= own.score * THRESHOLDS.leading,
  );
  const choseOption = ({ aim }: Candidate): boolean =>
    touched.every((term) => includesTerm([...aim.title, ...aim.chosen], term));
  if (rivals.some((rival) => choseOption(rival) || restatesTopic(rival))) return 'chosen';
  return own.weak || rivals.some(({ score }) => score > own.score) ? 'rank' : null;
}

/**
 * Identifies a record's document. The withdrawn part of a design is a separate record, and the
 * design must not count as its rival.
 */
function documentKey({ id, source }: Decision): string {
  return `${followedName(id)}:${source?.path ?? id}`;
}

function restatesTopic({ topic, decision: { title, chosen } }: Candidate): boolean {
  return [title, chosen].some((text) => measureSimilarity(topic.text, text) >= THRESHOLDS.same);
}
