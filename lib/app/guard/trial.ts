import { completeContent, type Decision } from '../../domain/decision.js';
import { isMessageRule, type Rule } from '../../domain/rule.js';
import { type Backtest, backtest, listBacktestCaveats } from '../../enforce/backtest.js';
import { requireProved } from '../../enforce/proof/verdicts.js';
import { openDiskTree } from '../../git/changes/trees.js';
import { requireWorkTree } from '../../git/repository.js';
import { createTyping } from '../../project/typing.js';
import type { Workspace } from '../../project/workspace.js';
import { parseTypedRule } from '../../rules/grammar.js';
import { isCommandRule, isCoveredByRule } from '../../rules/scope.js';
import { openProject } from '../open/project.js';

export interface TriedRule extends Backtest {
  /** The rule as it would be stored. */
  rule: Rule;
  /** How many of the current files the rule's paths cover. */
  files_covered: number;
  /** Reasons why a backtest with no hits may prove nothing. */
  caveats: string[];
}

export interface TrialInput {
  rule: string;
  commits?: number | undefined;
}

/** Reports what a rule would do to the files and the recent commits. Nothing is recorded. */
export async function tryUnrecordedRule(
  workspace: Workspace,
  input: TrialInput,
): Promise<TriedRule> {
  const project = await openProject(workspace);
  requireWorkTree(project.repo);
  const rule = await parseTypedRule(input.rule, createTyping(project));
  const decision = buildTrialDecision(rule);
  await requireProved(project, [decision]);
  const found = await backtest(project, decision, input.commits);
  let files = 0;
  const readsNoFile = isCommandRule(rule) || isMessageRule(rule);
  for (const path of readsNoFile ? [] : await openDiskTree(project.repo).paths())
    files += Number(await isCoveredByRule(rule, decision, path));
  return { rule, ...found, files_covered: files, caveats: listBacktestCaveats(rule, files) };
}

function buildTrialDecision(rule: Rule): Decision {
  const content = completeContent({ title: 'A rule on trial', rules: [rule] });
  return {
    ...content,
    id: 'trial',
    number: null,
    prefix: null,
    status: 'proposed',
    source: null,
    local: true,
    ruling: null,
    amendment: null,
    waivers: [],
    raced: [],
    uncounted: [],
    links: [],
    imports: [],
    proposal: { revision: '', by: null, at: null, evidence: [], origin: {} },
  };
}
