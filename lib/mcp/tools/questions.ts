import type { CheckInput, GoverningDecision } from '../../app/questions/check.js';
import type { Workspace } from '../../project/workspace.js';
import { estimateTokens } from '../../prose/tokens.js';
import { optionText } from '../../prose/wording.js';
import { contentBudget } from '../budget.js';
import { choice, count, text } from '../schema.js';
import { defineTool } from '../tool.js';
import { buildGuidance } from './guidance.js';
import {
  MAX_TOKENS,
  OTHER_NAMES,
  requireEither,
  WHICH_DECISION,
  WORKSPACE_IDS,
} from './parameters.js';
import { readDecision } from './records.js';

type Sources = string[] | undefined;

export const resolve = defineTool({
  name: 'resolve',
  title: 'Consult the decisions',
  description:
    'Consult the team\'s decisions. Intent "approach": was this option ruled out or turned down? "why": a cited answer to query. "id": one decision by number or id, or else claims that match query.',
  parameters: {
    intent: choice(['why', 'approach', 'id'], 'The kind of read'),
    query: text('The question, or words to search for'),
    approach: text('The option that you are weighing'),
    also: OTHER_NAMES,
    ...WHICH_DECISION,
    workspace_ids: WORKSPACE_IDS,
  },
  required: ['intent'],
  async run({ intent, query, approach, also, number, id, workspace_ids: sources }, workspace) {
    if (intent === 'why') {
      return {
        intent,
        why: await answerQuestion(workspace, requireEither(query ?? approach, 'query'), sources),
      };
    }
    if (intent === 'approach') {
      const topic = requireEither(approach ?? query, 'approach or query');
      return { intent, approach: await checkAndGuide(workspace, { topic, also, sources }) };
    }
    const which = id ?? number;
    if (which !== undefined) return { intent, record: await readDecision(workspace, which) };
    const { searchClaims } = await import('../../app/questions/search-claims.js');
    const words = requireEither(query, 'number, id or query');
    return { intent, search: await searchClaims(workspace, { query: words, sources }) };
  },
});

export const searchDecisions = defineTool({
  name: 'search_decisions',
  title: 'Search decisions',
  description:
    'Short claims from the decisions that match a topic: what was chosen, rejected and required, each with its source and status. get_decision reads a whole one.',
  parameters: {
    query: text('A topic or question'),
    k: count(8, 'Claims, at most 50'),
    max_tokens: MAX_TOKENS,
    workspace_ids: WORKSPACE_IDS,
  },
  required: ['query'],
  async run({ query, k, max_tokens, workspace_ids: sources }, workspace) {
    const { searchClaims } = await import('../../app/questions/search-claims.js');
    return searchClaims(workspace, {
      query,
      limit: k,
      maxTokens: contentBudget(max_tokens),
      sources,
    });
  },
});

export const checkDecided = defineTool({
  name: 'check_decided',
  title: 'Check a direction',
  description:
    'Whether a direction is ruled out here; not_ruled_out is not approval. Gives the decisions, closed threads and reverts on the subject.',
  parameters: {
    topic: text('The one option that you mean to use, named as a maintainer would'),
    also: OTHER_NAMES,
    workspace_ids: WORKSPACE_IDS,
  },
  required: ['topic'],
  run: ({ topic, also, workspace_ids: sources }, workspace) =>
    checkAndGuide(workspace, { topic, also, sources }),
});

export const askTool = defineTool({
  name: 'ask',
  title: 'Ask why',
  description:
    'Answers a question in sentences quoted from recorded decisions, each [n] tied to a source. Says so when nothing is recorded.',
  parameters: { query: text('The question'), workspace_ids: WORKSPACE_IDS },
  required: ['query'],
  run: ({ query, workspace_ids }, workspace) => answerQuestion(workspace, query, workspace_ids),
});

async function answerQuestion(
  workspace: Workspace,
  question: string,
  sources: Sources,
): Promise<object> {
  const { ask } = await import('../../app/questions/ask.js');
  const asked = await ask(workspace, { question, sources });
  const usage = { answer_tokens: estimateTokens(asked.answer) };
  return { scope: sources?.join(', ') || 'all', ...asked, usage };
}

async function checkAndGuide(workspace: Workspace, input: CheckInput): Promise<object> {
  const { check } = await import('../../app/questions/check.js');
  const checked = await check(workspace, input);
  return {
    ...checked,
    ...buildGuidance(checked, 'the passage of each of nearest that has may_rule_out'),
    decided: checked.verdict === 'ruled_out',
    governing_decisions: checked.governing_decisions.map((decision) => ({
      ...decision,
      derived_force: decision.force,
      summary: optionText(decision),
    })),
    closed: checked.governing_decisions
      .filter(({ force }) => force === 'binding')
      .map(toClosedClaim),
  };
}

function toClosedClaim(governing: GoverningDecision): object {
  const { id, ref } = governing;
  return { id, type: 'rejected_alternative', text: optionText(governing), ref, closed: true };
}
