import type { Decision } from '../../domain/decision.js';
import { compareText } from '../../domain/order.js';
import { type Rule, ruleText } from '../../domain/rule.js';
import { type Backtest, backtest, backtestCaveats } from '../../enforce/backtest.js';
import type { Violation } from '../../enforce/report.js';
import type { Project } from '../../project/project.js';
import { excerpt, listed, plural } from '../../prose/text.js';
import { covers, includedBy, isCommandRule } from '../../rules/scope.js';
import { groupBy } from '../../system/lists.js';
import type { FiledFinding } from './finding.js';

interface Hit {
  path: string;
  line: number;
  text: string;
}

/** The lists hold the first few of what is counted. */
export interface RuleBacktest {
  /** Of the finding, and then of its record. */
  index: number;
  id: string;
  rule: string;
  /** Under `warn`, the commits in `blocked` would only have been warned. */
  level: 'block' | 'warn';
  /** Where it applies, with its record's paths. None means everywhere. */
  paths: string[];
  standing_count: number;
  standing: Hit[];
  blocked_count: number;
  blocked: { commit: string; subject: string; violations: Hit[] }[];
  commits_checked: number;
  /** Why finding nothing may prove nothing. */
  caveats: string[];
}

interface Placed {
  filed: FiledFinding;
  rule: Rule;
}

const SHOWN = 5;
const COMMITS = 200;
// Some hosts give up on a tool after a minute.
const LIMIT_MS = 30_000;

/** `recordOf` gives a record as it would be, once accepted. */
export async function backtestsOf(
  project: Project,
  all: FiledFinding[],
  recordOf: (id: string) => Decision,
): Promise<RuleBacktest[]> {
  const results: RuleBacktest[] = [];
  const rounds = roundsOf(
    all.flatMap((filed) =>
      (filed.finding.fields.rules ?? []).map((rule): Placed => {
        const included = includedBy(rule, recordOf(filed.id));
        return { filed, rule: included[0] ? { ...rule, include_paths: included } : rule };
      }),
    ),
  );
  const until = performance.now() + LIMIT_MS;
  for (const [at, round] of rounds.entries()) {
    const rules = round.map(({ rule }) => rule);
    const together = { ...recordOf(round[0].filed.id), paths: [], waivers: [], rules };
    const share = (until - performance.now()) / (rounds.length - at);
    const found = await backtest(project, together, COMMITS, share);
    results.push(...(await Promise.all(round.map((one) => shareOf(one, found)))));
  }
  return results.sort((a, b) => a.index - b.index);
}

/**
 * Reading files and commits is most of the cost, so rules that a report can tell apart go together.
 * Code patterns parse every file, and go last, with the time that is left.
 */
function roundsOf(all: Placed[]): [Placed, ...Placed[]][] {
  const roundOf = (one: Placed): string => {
    const namesakes = all.filter(({ rule }) => ruleText(rule) === ruleText(one.rule));
    return `${Number(one.rule.kind === 'FORBID_CODE')} ${namesakes.indexOf(one)}`;
  };
  return [...groupBy(all, roundOf)].sort(([a], [b]) => compareText(a, b)).map(([, round]) => round);
}

async function shareOf({ filed, rule }: Placed, found: Backtest): Promise<RuleBacktest> {
  const hitsIn = (violations: Violation[]): Hit[] =>
    violations
      .filter((one) => one.rule === ruleText(rule))
      .map(({ path, line, text }) => ({ path, line, text: excerpt(text, 120) }));
  const standing = hitsIn(found.standing);
  const blocked = found.blocked.flatMap(({ commit, subject, violations }) => {
    const hits = hitsIn(violations).slice(0, 2);
    return hits[0] ? { commit, subject: excerpt(subject, 100), violations: hits } : [];
  });
  const unchecked: string[] = [];
  for (const { path } of found.unchecked)
    if (await covers(rule, { paths: [] }, path)) unchecked.push(path);
  return {
    index: filed.finding.index,
    id: filed.id,
    rule: ruleText(rule),
    level: rule.level ?? 'block',
    paths: rule.include_paths ?? [],
    standing_count: standing.length,
    standing: spread(standing),
    blocked_count: blocked.length,
    blocked: blocked.slice(0, SHOWN),
    commits_checked: isCommandRule(rule) ? 0 : found.commits_checked,
    caveats: [
      ...backtestCaveats(rule),
      ...(found.files_left && !isCommandRule(rule)
        ? [
            `Time ran out with ${plural(found.files_left, 'file')} unread. The person who reviews it sees the rest.`,
          ]
        : []),
      ...(unchecked[0] && !isCommandRule(rule) ? [`Not checked: ${listed(unchecked, 3)}.`] : []),
    ],
  };
}

/** From all over the list, since its first few would all be in one file. */
function spread(hits: Hit[]): Hit[] {
  const count = Math.min(hits.length, SHOWN);
  return Array.from(
    { length: count },
    (_, at) => hits[Math.floor((at * hits.length) / count)] as Hit,
  );
}
