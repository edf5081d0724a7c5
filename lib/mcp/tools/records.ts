import type { DecisionWithTerms } from '../../app/read/show.js';
import {
  type Author,
  type Decision,
  followedName,
  formatLabel,
  STATUSES,
} from '../../domain/decision.js';
import type { Workspace } from '../../project/workspace.js';
import { takePage, takeWithinBudget } from '../../prose/tokens.js';
import { fateText } from '../../prose/wording.js';
import { contentBudget } from '../budget.js';
import { choice, count } from '../schema.js';
import { defineTool } from '../tool.js';
import { OFFSET, requireNumberOrId, WHICH_DECISION } from './parameters.js';

const BODY_TOKENS = 6000;
const MAX_LISTED = 200;
const MAX_DEPTH = 5;

export const getDecision = defineTool({
  name: 'get_decision',
  title: 'Read a decision',
  description: 'One decision in full. Give number or id.',
  parameters: {
    ...WHICH_DECISION,
    max_tokens: count(BODY_TOKENS, 'Token budget'),
    offset: OFFSET,
  },
  run: (args, workspace) =>
    readDecision(workspace, requireNumberOrId(args), args.offset, args.max_tokens),
});

export const listDecisions = defineTool({
  name: 'list_decisions',
  title: 'List decisions',
  description: "The repository's decisions by number. To find one by topic, use search_decisions.",
  parameters: {
    status: choice(STATUSES, 'Only this status'),
    limit: count(50, `At most ${MAX_LISTED}`),
    offset: OFFSET,
  },
  async run({ status, limit, offset }, workspace) {
    const { list } = await import('../../app/read/list.js');
    const all = await list(workspace, { status });
    const page = all.slice(offset, offset + Math.min(limit, MAX_LISTED));
    const decisions = takeWithinBudget(page.map(toRow), contentBudget());
    const end = offset + decisions.length;
    const more = end < all.length ? { truncated: true, next_offset: end } : { truncated: false };
    return { decisions, total: all.length, ...more };
  },
});

export const getDecisionGraph = defineTool({
  name: 'get_decision_graph',
  title: 'Trace related decisions',
  description:
    'The decisions around one, by supersedes, superseded_by, depends_on and related_to. Edges name a decision by its number, or its id if it has none.',
  parameters: { ...WHICH_DECISION, depth: count(1, `Edges to follow, at most ${MAX_DEPTH}`) },
  async run(args, workspace) {
    const { readDecisionGraph } = await import('../../app/read/graph.js');
    const depth = Math.min(args.depth, MAX_DEPTH);
    const { root, nodes, edges } = await readDecisionGraph(workspace, {
      id: requireNumberOrId(args),
      depth,
    });
    const toName = createDecisionNamer(nodes);
    const named = edges.map(({ from, to, type }) => ({ from: toName(from), to: toName(to), type }));
    return { graph: { root: root && toName(root), nodes, edges: named } };
  },
});

export async function readDecision(
  workspace: Workspace,
  which: string | number,
  offset = 0,
  maxTokens = BODY_TOKENS,
): Promise<object> {
  const { show, attachSearchTerms } = await import('../../app/read/show.js');
  const shown = await show(workspace, which);
  const decision = attachSearchTerms(shown);
  const { neighbours } = shown;
  const toName = createDecisionNamer([decision, ...neighbours]);
  const edges = decision.edges.map(({ type, to }) => ({ type, to: toName(to), id: to }));
  const text = decision.body || buildBody(decision);
  const { body, ...paging } = takePage(text, offset, contentBudget(maxTokens));
  const fields = offset === 0 ? toDetailFields(decision) : {};
  return { decision: { ...toRow(decision), ...fields, edges, body }, ...paging };
}

/**
 * Returns a function that maps a decision's id to its number. That function returns the id itself
 * if the decision has no number, shares its number, or comes from another repository.
 */
function createDecisionNamer(
  known: Pick<Decision, 'id' | 'number'>[],
): (id: string) => string | number {
  const own = [...new Map(known.map(({ id, number }) => [id, number]))].filter(
    ([id]) => followedName(id) === null,
  );
  const countByNumber = new Map<number | null, number>();
  for (const [, number] of own) countByNumber.set(number, (countByNumber.get(number) ?? 0) + 1);
  const numbers = new Map(own.filter(([, number]) => countByNumber.get(number) === 1));
  return (id) => numbers.get(id) ?? id;
}

function toRow(decision: Decision): object {
  const { id, number, title, status, scope } = decision;
  return {
    id,
    number,
    ref: formatLabel(decision),
    title,
    status,
    ...(scope.length > 0 && { tags: scope }),
  };
}

function toDetailFields(decision: DecisionWithTerms): object {
  const { kind, date, chosen, rationale, rejected, constraints, consequences, refs } = decision;
  const { paths, rules, waivers, source, proposal, ruling, amendment, raced } = decision;
  const fields = {
    kind,
    date,
    chosen,
    rationale,
    rejected,
    constraints,
    consequences,
    refs,
    paths,
    rules,
    source,
    terms: decision.terms,
    waivers: waivers.flatMap(({ id, paths, reason, until, revoked, change }) =>
      revoked || change ? [] : { id, paths, reason, until },
    ),
    proposed_by: toAuthorData(proposal.by),
    ruling: ruling && {
      type: ruling.type,
      by: ruling.by?.name,
      at: ruling.at,
      reason: ruling.reason,
    },
    amendment_waiting: amendment !== null,
    disputed: raced.length > 0,
    advisory: decision.advisory,
  };
  const hasValue = (value: unknown): boolean => (Array.isArray(value) ? value.length > 0 : !!value);
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => hasValue(value)));
}

function toAuthorData(by: Author | null): object | null {
  return by && { name: by.name, via: by.via, agent: by.agent };
}

/**
 * Builds a body from the record's fields. Some callers read only `body`, and most proposed records
 * have none.
 */
function buildBody({ chosen, rationale, rejected, constraints, consequences }: Decision): string {
  const lines = [
    `Chosen: ${chosen}`,
    ...(rationale ? [`Why: ${rationale}`] : []),
    ...rejected.map(fateText),
    ...constraints.map((constraint) => `Constraint: ${constraint}`),
    ...consequences.map((consequence) => `Consequence: ${consequence}`),
  ];
  return lines.join('\n');
}
