import { type Decision, labelOf } from '../../domain/decision.js';
import type { Workspace } from '../../project/workspace.js';
import { tokensOf, withinBudget } from '../../prose/tokens.js';
import { contentBudget } from '../budget.js';
import { choice, text, type Values } from '../schema.js';
import { defineTool } from '../tool.js';
import { ORIGINS } from './proposing.js';
import * as mneme from './records.js';

type Filters = Values<typeof PARAMETERS, never>;

const PARAMETERS = {
  query: text('Words, or part of one. Leave it out for every record'),
  proposal_status: choice(mneme.PROPOSAL_STATUSES, 'Filters proposals'),
  canonical_lifecycle_status: choice(mneme.LIFECYCLES, 'Filters decisions'),
  producer_name: text('Filters proposals'),
  source_reference: text('Filters proposals'),
  origin_classification: choice(ORIGINS, 'Filters proposals'),
};
const PROVENANCE_FILTERS = ['producer_name', 'source_reference', 'origin_classification'] as const;

export const decisionSearch = defineTool({
  name: 'decision.search',
  title: 'Search records',
  description: 'The proposals and the decisions that match a query and some filters, best first.',
  parameters: PARAMETERS,
  async run(args, workspace) {
    const found = await matching(workspace, args.query?.trim().toLowerCase() ?? '');
    return sharingBudget(
      found.filter((one) => admitsProposal(args, one)).map(mneme.proposalOf),
      found.filter((one) => admitsDecision(args, one)).map(mneme.canonicalOf),
    );
  },
});

/** What our search is sure of, then all else that holds the query as Mneme's would find it. */
async function matching(workspace: Workspace, query: string): Promise<Decision[]> {
  const { list } = await import('../../app/read/list.js');
  const { rankedRecords } = await import('../../app/read/records.js');
  const holdsQuery = (one: Decision): boolean =>
    [labelOf(one), one.title, one.chosen, one.rationale, one.body, ...one.scope]
      .join('\n')
      .toLowerCase()
      .includes(query);
  const ranked = query === '' ? [] : await rankedRecords(workspace, { query });
  const first = ranked.flatMap(({ decision, weak }) =>
    !weak || holdsQuery(decision) ? decision : [],
  );
  const ids = new Set(first.map(({ id }) => id));
  const all = await list(workspace, { followed: true });
  return [...first, ...all.filter((one) => !ids.has(one.id) && holdsQuery(one))];
}

function admitsProposal(filters: Filters, decision: Decision): boolean {
  return (
    mneme.isProposal(decision) &&
    passes(filters.proposal_status, mneme.proposalStatusOf(decision)) &&
    PROVENANCE_FILTERS.every((key) => passes(filters[key], decision.proposal.origin[key]))
  );
}

function admitsDecision(filters: Filters, decision: Decision): boolean {
  const lifecycle = mneme.mnemeLifecycle(decision.status);
  return mneme.isCanonical(decision) && passes(filters.canonical_lifecycle_status, lifecycle);
}

function passes(wanted: string | undefined, held: string | undefined): boolean {
  return wanted === undefined || wanted === held;
}

function sharingBudget(proposals: object[], decisions: object[]): object {
  const first = withinBudget(proposals, contentBudget() / (decisions.length > 0 ? 2 : 1));
  const second = withinBudget(decisions, contentBudget() - tokensOf(JSON.stringify(first)));
  const truncated = first.length + second.length < proposals.length + decisions.length;
  return { proposals: first, canonical_decisions: second, truncated };
}
