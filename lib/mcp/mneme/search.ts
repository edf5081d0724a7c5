import { type Decision, formatLabel } from '../../domain/decision.js';
import type { Workspace } from '../../project/workspace.js';
import { estimateTokens, takeWithinBudget } from '../../prose/tokens.js';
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
    const found = await findMatches(workspace, args.query?.trim().toLowerCase() ?? '');
    return fitBothInBudget(
      found.filter((record) => isMatchingProposal(args, record)).map(mneme.toProposal),
      found.filter((record) => isMatchingDecision(args, record)).map(mneme.toCanonicalDecision),
    );
  },
});

/**
 * Returns the ranked results of git-decide's search, without the weak ones that do not contain the
 * query. Every other record that contains the query follows, since Mneme's search would find it.
 */
async function findMatches(workspace: Workspace, query: string): Promise<Decision[]> {
  const { list } = await import('../../app/read/list.js');
  const { rankRecords } = await import('../../app/read/records.js');
  const containsQuery = (record: Decision): boolean =>
    [
      formatLabel(record),
      record.title,
      record.chosen,
      record.rationale,
      record.body,
      ...record.scope,
    ]
      .join('\n')
      .toLowerCase()
      .includes(query);
  const ranked = query === '' ? [] : await rankRecords(workspace, { query });
  const first = ranked.flatMap(({ decision, weak }) =>
    !weak || containsQuery(decision) ? decision : [],
  );
  const ids = new Set(first.map(({ id }) => id));
  const all = await list(workspace, { followed: true });
  return [...first, ...all.filter((record) => !ids.has(record.id) && containsQuery(record))];
}

function isMatchingProposal(filters: Filters, decision: Decision): boolean {
  return (
    mneme.isProposal(decision) &&
    passesFilter(filters.proposal_status, mneme.getProposalStatus(decision)) &&
    PROVENANCE_FILTERS.every((key) => passesFilter(filters[key], decision.proposal.origin[key]))
  );
}

function isMatchingDecision(filters: Filters, decision: Decision): boolean {
  const lifecycle = mneme.toLifecycle(decision.status);
  return mneme.isCanonical(decision) && passesFilter(filters.canonical_lifecycle_status, lifecycle);
}

function passesFilter(wanted: string | undefined, actual: string | undefined): boolean {
  return wanted === undefined || wanted === actual;
}

function fitBothInBudget(proposals: object[], decisions: object[]): object {
  const first = takeWithinBudget(proposals, contentBudget() / (decisions.length > 0 ? 2 : 1));
  const second = takeWithinBudget(
    decisions,
    contentBudget() - estimateTokens(JSON.stringify(first)),
  );
  const truncated = first.length + second.length < proposals.length + decisions.length;
  return { proposals: first, canonical_decisions: second, truncated };
}
