// The parts of a preview that take time to work out.

import type { Decision } from '../../../domain/decision.js';
import { ruleText } from '../../../domain/rule.js';
import { backtest } from '../../../enforce/backtest.js';
import type { Violation } from '../../../enforce/report.js';
import { type Suggestion, suggestRules } from '../../../enforce/suggest-rules.js';
import type { Workspace } from '../../../project/workspace.js';
import { isRuleAffectedBy } from '../../../rules/scope.js';
import { openProject } from '../../open/project.js';
import { type Drift, findDrift, readLiveDecisions } from '../../questions/drift.js';
import { findSimilar, type Similar } from '../../questions/similar.js';

export interface Inspection {
  body: string;
  similar: Similar[];
  /** The files and code names that the decision prescribes, and the tree lacks. */
  drifted: string[];
}

/** The first few of something, and how many there are. */
export interface Sample<T> {
  first: T[];
  count: number;
}

export interface RuleTrial {
  /** Where the rule is broken today. */
  places: Sample<Pick<Violation, 'path' | 'line'>>;
  /** The recent commits that broke the rule, newest first. */
  commits: Sample<{ commit: string; subject: string }>;
  unchecked: Sample<{ path: string; why: string }>;
  commitsChecked: number;
}

const SAMPLE_SIZE = 50;

/** `decision` is what the reviewer would be accepting, which may not be in the log yet. */
export async function inspect(workspace: Workspace, decision: Decision): Promise<Inspection> {
  const project = await openProject(workspace);
  return project.read((catalog) => {
    const body = catalog.get(decision.id)?.body ?? '';
    const [drift] = findDrift(project, [{ ...decision, body: decision.body || body }]);
    const similar = findSimilar(catalog, { proposal: decision });
    return { body, similar, drifted: drift?.names ?? [] };
  });
}

/** Returns the drift of every decision, judging one that has an amendment by what that says. */
export async function readReviewDrift(workspace: Workspace): Promise<Drift[]> {
  const project = await openProject(workspace);
  const live = await project.read(readLiveDecisions);
  return findDrift(
    project,
    live.map((decision) => ({ ...decision, ...decision.amendment?.content })),
  );
}

/** What each rule of `decision` would do to the files and the recent commits, which are read once. */
export async function tryRules(workspace: Workspace, decision: Decision): Promise<RuleTrial[]> {
  const found = await backtest(await openProject(workspace), decision);
  const all = [...found.standing, ...found.blocked.flatMap(({ violations }) => violations)];
  const trials: RuleTrial[] = [];
  for (const rule of decision.rules) {
    const hasDuplicate = decision.rules.some(
      (other) => other !== rule && ruleText(other) === ruleText(rule),
    );
    const own = new Set<Violation>();
    for (const violation of all)
      if (
        violation.rule === ruleText(rule) &&
        (!hasDuplicate || (await isRuleAffectedBy(rule, decision, violation.path)))
      )
        own.add(violation);
    const places = found.standing.filter((violation) => own.has(violation));
    const blocked = found.blocked.filter(({ violations }) =>
      violations.some((violation) => own.has(violation)),
    );
    trials.push({
      places: takeSample(places.map(({ path, line }) => ({ path, line }))),
      commits: takeSample(blocked.map(({ commit, subject }) => ({ commit, subject }))),
      unchecked: takeSample(found.unchecked),
      commitsChecked: found.commits_checked,
    });
  }
  return trials;
}

/** The rules that the rejected options of `decision` call for, whether it has them yet or not. */
export async function suggestRulesForReview(
  workspace: Workspace,
  decision: Decision,
): Promise<Suggestion[]> {
  const project = await openProject(workspace);
  const withoutRules = { ...decision, rules: [] };
  const found = await project.read((catalog) => suggestRules(project, catalog, [withoutRules]));
  return found.get(withoutRules) ?? [];
}

function takeSample<T>(items: T[]): Sample<T> {
  return { first: items.slice(0, SAMPLE_SIZE), count: items.length };
}
