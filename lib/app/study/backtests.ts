import type { Decision } from '../../domain/decision.js';
import { compareText } from '../../domain/order.js';
import { type Rule, ruleText } from '../../domain/rule.js';
import { type Backtest, backtest, listBacktestCaveats } from '../../enforce/backtest.js';
import type { Violation } from '../../enforce/report.js';
import type { Project } from '../../project/project.js';
import { excerpt, formatNameList, pluralise } from '../../prose/text.js';
import { isAgentOnlyRule, isCoveredByRule, listIncludedGlobs } from '../../rules/scope.js';
import { groupBy } from '../../system/lists.js';
import type { SavedFinding } from './finding.js';

interface Hit {
  path: string;
  line: number;
  text: string;
}

/** The lists hold only a few examples. The counts give the totals. */
export interface RuleBacktest {
  /** The finding's position in the submission. */
  index: number;
  /** The id of the finding's record. */
  id: string;
  rule: string;
  /** Under `warn`, the commits in `blocked` would only have been warned. */
  level: 'block' | 'warn';
  /**
   * Where the rule applies, taking its record's paths into account. An empty list means everywhere.
   */
  paths: string[];
  standing_count: number;
  standing: Hit[];
  blocked_count: number;
  blocked: { commit: string; subject: string; violations: Hit[] }[];
  commits_checked: number;
  /** Reasons why a backtest with no hits may prove nothing. */
  caveats: string[];
}

interface FindingRule {
  saved: SavedFinding;
  rule: Rule;
}

const MAX_SHOWN = 5;
const COMMITS = 200;
// Some hosts give up on a tool after a minute.
const LIMIT_MS = 30_000;

/** `getRecord` returns a record as it would be once accepted. */
export async function backtestFindings(
  project: Project,
  all: SavedFinding[],
  getRecord: (id: string) => Decision,
): Promise<RuleBacktest[]> {
  const results: RuleBacktest[] = [];
  const rounds = groupIntoRounds(
    all.flatMap((saved) =>
      (saved.finding.fields.rules ?? []).map((rule): FindingRule => {
        const included = listIncludedGlobs(rule, getRecord(saved.id));
        return { saved, rule: included[0] ? { ...rule, include_paths: included } : rule };
      }),
    ),
  );
  const until = performance.now() + LIMIT_MS;
  for (const [index, round] of rounds.entries()) {
    const rules = round.map(({ rule }) => rule);
    const together = { ...getRecord(round[0].saved.id), paths: [], waivers: [], rules };
    const budgetMs = (until - performance.now()) / (rounds.length - index);
    const found = await backtest(project, together, COMMITS, budgetMs);
    results.push(...(await Promise.all(round.map((entry) => extractRuleBacktest(entry, found)))));
  }
  return results.sort((a, b) => a.index - b.index);
}

/**
 * Reading files and commits is most of the cost, so rules that a report can tell apart are tested
 * in one round. Code patterns parse every file, so they go last, with the time that is left.
 */
function groupIntoRounds(all: FindingRule[]): [FindingRule, ...FindingRule[]][] {
  const roundKey = (entry: FindingRule): string => {
    const sameText = all.filter(({ rule }) => ruleText(rule) === ruleText(entry.rule));
    return `${Number(entry.rule.kind === 'FORBID_CODE')} ${sameText.indexOf(entry)}`;
  };
  return [...groupBy(all, roundKey)]
    .sort(([a], [b]) => compareText(a, b))
    .map(([, round]) => round);
}

async function extractRuleBacktest(
  { saved, rule }: FindingRule,
  found: Backtest,
): Promise<RuleBacktest> {
  const listHits = (violations: Violation[]): Hit[] =>
    violations
      .filter((violation) => violation.rule === ruleText(rule))
      .map(({ path, line, text }) => ({ path, line, text: excerpt(text, 120) }));
  const standing = listHits(found.standing);
  const blocked = found.blocked.flatMap(({ commit, subject, violations }) => {
    const hits = listHits(violations).slice(0, 2);
    return hits[0] ? { commit, subject: excerpt(subject, 100), violations: hits } : [];
  });
  const unchecked: string[] = [];
  for (const { path } of found.unchecked)
    if (await isCoveredByRule(rule, { paths: [] }, path)) unchecked.push(path);
  return {
    index: saved.finding.index,
    id: saved.id,
    rule: ruleText(rule),
    level: rule.level ?? 'block',
    paths: rule.include_paths ?? [],
    standing_count: standing.length,
    standing: sampleEvenly(standing),
    blocked_count: blocked.length,
    blocked: blocked.slice(0, MAX_SHOWN),
    commits_checked: isAgentOnlyRule(rule) ? 0 : found.commits_checked,
    caveats: [
      ...listBacktestCaveats(rule),
      ...(found.files_left && !isAgentOnlyRule(rule)
        ? [
            `Time ran out with ${pluralise(found.files_left, 'file')} unread. The person who reviews it sees the rest.`,
          ]
        : []),
      ...(unchecked[0] && !isAgentOnlyRule(rule)
        ? [`Not checked: ${formatNameList(unchecked, 3)}.`]
        : []),
    ],
  };
}

/** Picks hits from all over the list, since the first few would all be in one file. */
function sampleEvenly(hits: Hit[]): Hit[] {
  const count = Math.min(hits.length, MAX_SHOWN);
  return Array.from(
    { length: count },
    (_, index) => hits[Math.floor((index * hits.length) / count)] as Hit,
  );
}
