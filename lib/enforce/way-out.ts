// Tells a person who is blocked how to get an exception, and who may grant one here.
import type { Catalog } from '../project/catalog.js';
import { FORMAT_3_COST, hasFormat3Event } from '../project/format-3.js';
import type { Project } from '../project/project.js';
import { excerpt, formatNameList, toOneLine } from '../prose/text.js';
import { explainHowToReplace } from '../prose/wording.js';
import { escapeAsGlob } from '../rules/glob.js';
import type { Style } from '../system/colour.js';
import { groupBy } from '../system/lists.js';
import { quoteForShell } from '../system/shell.js';
import { type GuardReport, listBlockingViolations, type Violation } from './report.js';

const MAX_DECISIONS = 3;
const MAX_PATHS = 5;

/** What an exception takes in this repository. */
export interface WayOut {
  /** What was checked. A range is usually read in CI. `files` is the whole tree, as `guard --all` checks it. */
  checked: 'change' | 'range' | 'files';
  /** The reviewers if any are listed, or else the people who accepted the blocking decisions. */
  ask: string[];
  reviewers_only: boolean;
  /** True under `rulings: merge`. */
  needs_merge: boolean;
  /** True if a waiver for one change would be the log's first event of format 3. */
  needs_upgrade: boolean;
}

export function findWayOut(
  { log, rulings }: Project,
  catalog: Catalog,
  report: GuardReport,
  checked: WayOut['checked'],
): WayOut {
  const reviewers = log.trust.reviewers.map(({ name }) => name);
  const blocking = new Set(listBlockingViolations(report).map(({ decision }) => decision));
  const accepters = [...blocking].flatMap((id) => catalog.get(id)?.ruling?.by?.name ?? []);
  return {
    checked,
    ask: [...new Set(reviewers.length > 0 ? reviewers : accepters)],
    reviewers_only: reviewers.length > 0,
    needs_merge: rulings.usesFiles,
    needs_upgrade: !hasFormat3Event(catalog),
  };
}

/** Returns the offers that end a block, the smallest first. */
export function explainWayOut(report: GuardReport, way: WayOut, style: Style): string {
  const byDecision = groupBy(listBlockingViolations(report), ({ label }) => label);
  const blocks = [...byDecision].slice(0, MAX_DECISIONS);
  const offer = (sentence: string, command: (label: string, all: Violation[]) => string): string =>
    [sentence, ...blocks.map((block) => `  ${style.cyan(command(...block))}`)].join('\n');
  const forChange = (label: string): string => `git decide waive ${label} --change --reason "..."`;
  const forFiles = (label: string, violations: Violation[]): string =>
    `git decide waive ${label} ${formatPathFlags(violations)} --until 2w --reason "..."`;
  const isChange = way.checked !== 'files';
  const hasOnlyFiles = report.violations.every(({ message }) => message === undefined);
  const cost = `The first such exception has a cost: ${FORMAT_3_COST}.`;
  const spared = way.needs_upgrade ? 'needs no upgrade' : 'needs no checkout';
  const wider = `An exception for the files ${spared}, but covers anyone's changes to them:`;
  return [
    isChange
      ? offer(explainWhoGrants(way, 'this one change'), forChange)
      : offer(explainWhoGrants(way, 'these files'), forFiles),
    isChange && way.needs_upgrade && cost,
    isChange && hasOnlyFiles && (way.needs_upgrade || way.reviewers_only) && offer(wider, forFiles),
    way.checked === 'range' && explainHowToRerun(way),
    offer('To change the decision itself:', explainHowToReplace),
  ]
    .filter(Boolean)
    .join('\n');
}

function explainWhoGrants(way: WayOut, what: string): string {
  const effect = way.needs_merge
    ? 'It writes a file to commit. Your branch then passes, and whoever merges it decides'
    : 'It takes effect at once';
  if (!way.reviewers_only) {
    const verb = way.needs_merge ? 'ask for' : 'grant yourself';
    return `You can ${verb} an exception for ${what}. ${effect}:`;
  }
  const then = way.needs_merge ? ', and commits the file that it writes' : '';
  return `Only a reviewer (${formatWhomToAsk(way)}) can grant an exception for ${what}. The reviewer runs this with your work checked out${then}:`;
}

/** An agent may not grant an exception, so this says only what it should pass on. */
export function explainWayOutToAgent(label: string, way: WayOut): string {
  const who = way.reviewers_only ? `a reviewer (${formatWhomToAsk(way)})` : 'a person';
  const cost = way.needs_upgrade ? ' Everyone, and CI, would then have to upgrade git-decide.' : '';
  return `Only ${who} can make an exception for this one change, with \`git decide waive ${label} --change\`.${cost}`;
}

function explainHowToRerun(way: WayOut): string {
  const share = way.needs_merge ? 'push the file' : 'run `git decide sync` and repeat this check';
  return `Make the exception on this branch, then ${share}. ${explainWhomToAsk(way)}`;
}

/** Returns the sentence for someone who reads a failed CI job, and may not have the tool. */
export function explainWhomToAsk(way: WayOut): string {
  return `If you do not have git-decide, ask ${formatWhomToAsk(way)} for an exception.`;
}

function formatWhomToAsk({ ask }: WayOut): string {
  return formatNameList(ask.map((name) => excerpt(name, 60))) || 'a maintainer';
}

function formatPathFlags(violations: Violation[]): string {
  const paths = [...new Set(violations.map(({ path }) => path))];
  return paths
    .slice(0, MAX_PATHS)
    .map((path) => `--path ${quoteForShell(escapeAsGlob(toOneLine(path)))}`)
    .join(' ');
}
