import {
  type Decision,
  type Fate,
  type Force,
  formatLabel,
  type RejectedOption,
} from '../../domain/decision.js';
import { type Failure, toFailure } from '../../domain/errors.js';
import type { Catalog } from '../../project/catalog.js';
import type { Workspace } from '../../project/workspace.js';
import { excerpt } from '../../prose/text.js';
import type { FoundDecision } from '../../search/found.js';
import { clashText, type Judgement, rulesOut } from '../../verdict/judge.js';
import type { Clash, Doubt } from '../../verdict/match.js';
import { buildPassage, shortenText } from '../../verdict/passage.js';
import { openProject } from '../open/project.js';
import { type Precedent, type SearchedPast, searchPrecedents } from '../tracker/precedents.js';
import { type Citation, toCitation } from './citation.js';
import { requireWords, type SearchFilter } from './find.js';
import { findAndJudgeNames } from './find-and-judge.js';
import { type SearchResult, toSearchResult } from './search.js';

export interface CheckInput extends SearchFilter {
  topic: string;
  /**
   * Other names for the same thing. They find more records and can raise a doubt, but rule nothing
   * out.
   */
  also?: string[] | undefined;
}

export interface GoverningDecision extends Citation, Pick<Decision, 'chosen' | 'source'> {
  /** Never `binding` where there is a doubt. */
  force: Force;
  fate: Fate;
  option: string;
  why: string;
  doubt?: Doubt;
  /** Where the thing may be used, if a rule forbids it only in some places or forms. */
  allowed?: string;
}

export interface NearestDecision extends SearchResult {
  rejected: RejectedOption[];
  /** The sentences of the record's decision that are relevant to the topic. */
  passage: string;
  /** True for a record that turns the topic down, or may well do. */
  may_rule_out: boolean;
}

export interface TopicVerdict {
  topic: string;
  verdict: 'ruled_out' | 'not_ruled_out' | 'incomplete' | 'error';
  reason: string;
  /** True where the verdict is not `ruled_out`, but a record in force may well turn the topic down. */
  possibly_ruled_out: boolean;
  /** The binding decisions come first. */
  governing_decisions: GoverningDecision[];
  nearest: NearestDecision[];
  /** Set when the verdict is `error`. */
  error?: Failure;
}

export interface CheckAnswer extends TopicVerdict {
  /** Evidence to read. They never change the verdict. */
  precedents: Precedent[];
  searched: SearchedPast & { decisions: number };
}

/**
 * Large enough that proposals and retired records on the same subject do not crowd out a ruling.
 */
export const CANDIDATES = 24;
const MAX_GOVERNING = 8;
const MAX_DOUBTFUL = 3;
const MAX_NEAREST = 3;
const MAX_OPTIONS = 8;
const MAX_OTHER_NAMES = 8;
const QUOTE_LENGTH = 240;
const REASON_LENGTH = 900;
const BAD_QUESTIONS: Failure['code'][] = ['usage', 'bad-input', 'limit', 'not-a-repository'];

/** Throws for a bad question. Returns the verdict `error` if the log cannot be read. */
export async function check(workspace: Workspace, input: CheckInput): Promise<CheckAnswer> {
  const { topic, sources } = input;
  const also = (input.also ?? []).filter((name) => name.trim() !== '').slice(0, MAX_OTHER_NAMES);
  try {
    const project = await openProject(workspace);
    const { decisions, ...verdict } = await project.read(
      (catalog) => ({
        ...checkCatalog(catalog, { ...input, also }),
        decisions: catalog.index.size,
      }),
      { sources, reportGaps: true },
    );
    const { precedents, searched } = await searchPrecedents(project, [topic, ...also]);
    return { ...verdict, precedents, searched: { decisions, ...searched } };
  } catch (thrown) {
    const error = toFailure(thrown);
    if (BAD_QUESTIONS.includes(error.code)) throw thrown;
    return {
      topic,
      verdict: 'error',
      reason: error.message,
      possibly_ruled_out: false,
      governing_decisions: [],
      nearest: [],
      precedents: [],
      searched: { decisions: 0, reverts: 0, tracker: null },
      error,
    };
  }
}

export function checkCatalog(
  catalog: Catalog,
  { topic, also = [], scope }: CheckInput,
): TopicVerdict {
  requireWords('topic', topic);
  const { found, judgement } = findAndJudgeNames(catalog, topic, also, CANDIDATES, scope);
  const { verdict, reason } = decideVerdict(judgement, catalog);
  const evidence = collectVerdictEvidence(judgement, found, verdict === 'ruled_out');
  return { topic: excerpt(topic, QUOTE_LENGTH), verdict, reason, ...evidence };
}

/** The part of an answer that is the same for the team's log and for an upstream project. */
export function collectVerdictEvidence(
  { topic, clashes, suspects }: Judgement,
  found: FoundDecision[],
  isRuledOut: boolean,
): Omit<TopicVerdict, 'topic' | 'verdict' | 'reason'> {
  const shown = clashes.filter(
    ({ doubt }, index) => index < (doubt ? MAX_DOUBTFUL : MAX_GOVERNING),
  );
  const suspected = found.filter(({ decision }) => suspects.includes(decision));
  // A record that may turn the topic down is kept, however many others rank above it.
  const kept = [...new Set([...suspected, ...found])].slice(0, MAX_NEAREST);
  return {
    possibly_ruled_out: !isRuledOut && suspects.length > 0,
    governing_decisions: shown.map(toGoverningDecision),
    nearest: found
      .filter((hit) => kept.includes(hit))
      .map((hit) => ({
        ...toSearchResult(hit),
        rejected: hit.decision.rejected
          .slice(0, MAX_OPTIONS)
          .map((option) => shortenOption(option, QUOTE_LENGTH)),
        passage: buildPassage(
          topic,
          hit.decision,
          suspected.includes(hit) || (hit === found[0] && !hit.weak),
        ),
        may_rule_out: suspected.includes(hit),
      })),
  };
}

function decideVerdict(
  judgement: Judgement,
  catalog: Catalog,
): Pick<TopicVerdict, 'verdict' | 'reason'> {
  const gaps = catalog.gaps.filter(({ matters }) => matters);
  // An event that could not be read may have retired the very decision that rules the topic out.
  const stands = ({ decision }: Clash): boolean =>
    gaps.every((gap) => gap.decision !== decision.id);
  const ruling = judgement.clashes.filter(rulesOut).find(stands);
  if (ruling) return { verdict: 'ruled_out', reason: clashText(ruling) };
  if (gaps[0]) return { verdict: 'incomplete', reason: `${gaps[0].message} ${gaps[0].hint}` };
  if (catalog.index.size === 0) {
    return {
      verdict: 'not_ruled_out',
      reason: 'No decisions are recorded yet. That is not approval.',
    };
  }
  return {
    verdict: 'not_ruled_out',
    reason: suspicionText(judgement) ?? explainNotRuledOut(judgement),
  };
}

/**
 * Explains why the likeliest record may turn the topic down. Returns null if there is no such
 * record.
 */
export function suspicionText({ clashes, suspects: [suspect] }: Judgement): string | null {
  if (!suspect) return null;
  const label = formatLabel(suspect);
  const clash = clashes.find(({ decision }) => decision === suspect);
  if (!clash) return `${label} is on this subject, and may turn it down. Read it and judge.`;
  const option = excerpt(clash.option, QUOTE_LENGTH);
  if (clash.allowed)
    return `${label} lets "${option}" be used only ${clash.allowed}. Read it and judge.`;
  let caveat = 'but that is advisory, not binding';
  if (clash.doubt) caveat = 'which may not mean this';
  else if (clash.fate === 'considered') caveat = 'and may have turned it down';
  return `${label} ${clash.fate} "${option}", ${caveat}. Read it and judge.`;
}

function explainNotRuledOut({ clashes }: Judgement): string {
  const clash = clashes.find(({ force }) => force !== 'binding');
  if (!clash) return 'No binding decision matches. That is not approval.';
  const option = excerpt(clash.option, QUOTE_LENGTH);
  return `${formatLabel(clash.decision)} names "${option}", but that is ${clash.force}, not binding.`;
}

function toGoverningDecision({
  decision,
  force,
  fate,
  option,
  why,
  doubt,
  allowed,
}: Clash): GoverningDecision {
  const { chosen, source } = decision;
  return {
    ...toCitation(decision),
    force: doubt && force === 'binding' ? 'advisory' : force,
    fate,
    ...shortenOption({ option, why }, REASON_LENGTH),
    chosen: excerpt(chosen, QUOTE_LENGTH),
    source,
    ...(doubt ? { doubt } : {}),
    ...(allowed ? { allowed } : {}),
  };
}

function shortenOption(rejected: RejectedOption, length: number): RejectedOption {
  const { option, why } = rejected;
  return { ...rejected, option: excerpt(option, QUOTE_LENGTH), why: shortenText(why, length) };
}
