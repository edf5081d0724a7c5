// Defines the tools for an agent's current work: which decisions apply to it, whether a draft
// passes the rules, and where the work stands.
import type { GuardResult } from '../../app/guard/guard.js';
import type { GuardReport, Violation } from '../../enforce/report.js';
import { count, text, texts } from '../schema.js';
import { defineTool } from '../tool.js';
import { RULE, requireEither, WORKSPACE_IDS } from './parameters.js';

const MAX_SHOWN = 20;
const MAX_SHOWN_PER_COMMIT = 3;

export const applicableTo = defineTool({
  name: 'applicable_to',
  title: 'Find the decisions that apply',
  description: 'The decisions in force over some files, which need not exist yet, or over a task.',
  parameters: {
    paths: texts('Files or folders, absolute or from the root'),
    task: text('What you are about to do'),
    limit: count(20, 'Decisions'),
    workspace_ids: WORKSPACE_IDS,
  },
  getPaths: ({ paths }) => paths ?? [],
  async run({ paths, task, limit, workspace_ids: sources }, workspace) {
    requireEither(paths?.[0] ?? task, 'paths or task');
    const { findWorkContext } = await import('../../app/context/context.js');
    return findWorkContext(workspace, { paths, task, limit, sources });
  },
});

export const checkChange = defineTool({
  name: 'check_change',
  title: 'Check a draft',
  description:
    'The rules that a draft of a file would newly break, and advice: decisions that it touches and that only you can judge.',
  parameters: {
    path: text('Absolute, or from the root'),
    content: text('The whole file as it would be'),
  },
  required: ['path', 'content'],
  getPaths: ({ path }) => [path],
  async run({ path, content }, workspace) {
    const { guardDraft } = await import('../../app/guard/guard.js');
    return toCheckResult(await guardDraft(workspace, { path, content }));
  },
});

/** No set has this tool. It serves the `self-check` prompt. */
export const checkWork = defineTool({
  name: 'check_work',
  title: 'Check the work',
  description: 'The rules that the working tree breaks, and its advice.',
  parameters: {},
  async run(_, workspace) {
    const { guard } = await import('../../app/guard/guard.js');
    return toCheckResult(await guard(workspace, { advice: true }));
  },
});

export const tryRuleTool = defineTool({
  name: 'try_rule',
  title: 'Try a rule',
  description:
    'Where a rule is broken today, and which recent commits it would have stopped. Refine it here before you propose it. Writes nothing.',
  parameters: {
    rule: { ...RULE, ...text('As in propose') },
    commits: count(200, 'How many to replay'),
  },
  required: ['rule'],
  async run(input, workspace) {
    const { tryUnrecordedRule } = await import('../../app/guard/trial.js');
    const tried = await tryUnrecordedRule(workspace, input);
    const { standing, blocked, unchecked, commits_unchecked } = tried;
    const toPlace = ({ path, line, text }: Violation): object => ({ path, line, text });
    return {
      ...tried,
      standing: standing.slice(0, MAX_SHOWN).map(toPlace),
      blocked: blocked.slice(0, MAX_SHOWN).map((commit) => ({
        ...commit,
        violations: commit.violations.slice(0, MAX_SHOWN_PER_COMMIT).map(toPlace),
      })),
      unchecked: unchecked.slice(0, MAX_SHOWN),
      commits_unchecked: commits_unchecked.slice(0, MAX_SHOWN),
      standing_count: standing.length,
      blocked_count: blocked.length,
      unchecked_count: unchecked.length,
    };
  },
});

export const getStateBrief = defineTool({
  name: 'get_state_brief',
  title: 'Get the State Brief',
  description:
    'Where the work stands, all cited: objective, last checkpoint, files in flight, decisions in scope, binding rejected approaches and related runs. silences names the sections with nothing recorded.',
  parameters: { run: text("A run's id. By default, the latest in this worktree") },
  async run({ run }, workspace) {
    const { readStateBrief } = await import('../../app/context/brief/brief.js');
    return readStateBrief(workspace, { run });
  },
});

async function toCheckResult({ advice = [], ...report }: GuardResult): Promise<object> {
  const { JUDGE_ADVICE } = await import('../../app/guard/advice.js');
  return {
    verdict: getVerdict(report),
    ...report,
    advice: advice.slice(0, MAX_SHOWN),
    advice_count: advice.length,
    ...(advice.length > 0 && { instruction: JUDGE_ADVICE }),
  };
}

function getVerdict({ violations, unchecked, incomplete }: GuardReport): string {
  if (violations.some(({ level }) => level === 'block')) return 'blocked';
  if (unchecked.length + incomplete.length > 0) return 'incomplete';
  return violations.length > 0 ? 'warned' : 'passed';
}
