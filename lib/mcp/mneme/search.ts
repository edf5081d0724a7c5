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
      found.filter((record) => admitsProposal(args, record)).map(mneme.proposalOf),
      found.filter((record) => admitsDecision(args, record)).map(mneme.canonicalOf),
    );
  },
});

/**
 * Returns the ranked results of git-decide's search, without the weak ones that do not contain the
 * query. Every other record that contains the query follows, since Mneme's search would find it.
 */
async function matching(workspace: Workspace, query: string): Promise<Decision[]> {
  const { list } = await import('../../app/read/list.js');
  const { rankedRecords } = await import('../../app/read/records.js');
  const containsQuery = (record: Decision): boolean =>
    [labelOf(record), record.title, record.chosen, record.rationale, record.body, ...record.scope]
      .join('\n')
      .toLowerCase()
      .includes(query);
  const ranked = query === '' ? [] : await rankedRecords(workspace, { query });
  const first = ranked.flatMap(({ decision, weak }) =>
    !weak || containsQuery(decision) ? decision : [],
  );
  const ids = new Set(first.map(({ id }) => id));
  const all = await list(workspace, { followed: true });
  return [...first, ...all.filter((record) => !ids.has(record.id) && containsQuery(record))];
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

function passes(wanted: string | undefined, actual: string | undefined): boolean {
  return wanted === undefined || wanted === actual;
}

function sharingBudget(proposals: object[], decisions: object[]): object {
  const first = withinBudget(proposals, contentBudget() / (decisions.length > 0 ? 2 : 1));
  const second = withinBudget(decisions, contentBudget() - tokensOf(JSON.stringify(first)));
  const truncated = first.length + second.length < proposals.length + decisions.length;
  return { proposals: first, canonical_decisions: second, truncated };
}
