import type { ProposalInput } from '../../app/record/propose.js';
import type { Decision } from '../../domain/decision.js';
import { UserError } from '../../domain/errors.js';
import type { ChangeResult } from '../../project/change.js';
import type { Workspace } from '../../project/workspace.js';
import { takeWithinBudget } from '../../prose/tokens.js';
import { contentBudget } from '../budget.js';
import { choice, text, texts, type Value } from '../schema.js';
import { defineTool } from '../tool.js';
import { CONTEXT_PREFIX, getProposalStatus, toProposal } from './records.js';

type Provenance = Value<typeof PROVENANCE>;
type Candidate = Value<typeof CANDIDATE>;

export const ORIGINS = ['ai_generated', 'human_authored', 'imported_unknown'] as const;

const REQUIRED_PROVENANCE = ['producer_name', 'producer_type', 'source_reference'] as const;

const PROVENANCE = {
  type: 'object',
  description: `Where it comes from. Needs ${REQUIRED_PROVENANCE.join(', ')}`,
  properties: {
    producer_name: { type: 'string' },
    producer_type: { type: 'string' },
    source_reference: { type: 'string' },
    external_source_id: { type: 'string' },
    source_version: { type: 'string' },
    repository_locator: { type: 'string' },
    origin_classification: choice(ORIGINS, 'imported_unknown by default'),
  },
  additionalProperties: false,
} as const;

const CANDIDATE = {
  type: 'object',
  description: 'The proposal',
  properties: {
    title: text('The question that was settled'),
    statement: text('What was chosen'),
    rationale: text('Why'),
    provenance: PROVENANCE,
    scope_hints: texts('Words for the parts of the repository that it governs'),
    architecture_context: { type: 'object', additionalProperties: { type: 'string' } },
    related_decision_ids: texts('Ids or refs'),
  },
  required: ['title', 'statement'],
  additionalProperties: false,
} as const;

export const decisionPropose = defineTool({
  name: 'decision.propose',
  title: 'Propose a decision',
  description:
    'Proposes one decision for a person to rule on. The same content twice gives the same proposal.',
  parameters: { candidate: CANDIDATE },
  required: ['candidate'],
  writes: true,
  async run({ candidate }, workspace) {
    const [proposed] = (await proposeAll(workspace, [candidate])) as [ChangeResult];
    const { searchSimilar } = await import('../../app/questions/similar.js');
    const similarDecisions = await searchSimilar(workspace, { proposal: proposed.decision });
    return { ...toResult(proposed, toProposal), similar: similarDecisions };
  },
});

export const decisionProposeBatch = defineTool({
  name: 'decision.propose_batch',
  title: 'Propose several decisions',
  description: 'Proposes up to 1,000 decisions, all or none, and gives their results in order.',
  parameters: {
    candidates: { type: 'array', items: CANDIDATE, description: 'The proposals' },
    shared_provenance: { ...PROVENANCE, description: 'For what a candidate leaves out' },
  },
  required: ['candidates'],
  writes: true,
  uncut: true,
  async run({ candidates, shared_provenance }, workspace) {
    const proposed = await proposeAll(workspace, candidates, shared_provenance);
    const full = proposed.map((result) => toResult(result, toProposal));
    const fits = takeWithinBudget(full, contentBudget()).length === full.length;
    return { results: fits ? full : proposed.map((result) => toResult(result, toShortProposal)) };
  },
});

async function proposeAll(
  workspace: Workspace,
  candidates: Candidate[],
  shared?: Provenance,
): Promise<ChangeResult[]> {
  const { propose } = await import('../../app/record/propose.js');
  const { resolveRecordNames } = await import('../../app/read/records.js');
  const related = candidates.flatMap((candidate) => candidate.related_decision_ids ?? []);
  const known = await resolveRecordNames(workspace, related);
  const inputs = candidates.map((candidate) => ({
    fields: toFields(candidate, known),
    origin: buildOrigin(candidate, shared),
  }));
  return propose(workspace, inputs);
}

/** Mneme does not check related ids, so an id that matches no record is kept in `refs`. */
function toFields(candidate: Candidate, known: Map<string, Decision>): ProposalInput['fields'] {
  const { title, statement, rationale, scope_hints, related_decision_ids = [] } = candidate;
  return {
    title,
    chosen: statement,
    rationale,
    scope: scope_hints,
    related_to: related_decision_ids.filter((id) => known.has(id)),
    refs: related_decision_ids.filter((id) => !known.has(id)),
  };
}

function buildOrigin(candidate: Candidate, shared?: Provenance): Record<string, string> {
  const given = [shared, candidate.provenance].flatMap((provenance) =>
    Object.entries(provenance ?? {}),
  );
  const context = Object.entries(candidate.architecture_context ?? {});
  const origin = Object.fromEntries([
    ['origin_classification', 'imported_unknown'],
    ...given.filter(([, value]) => value !== undefined),
    ...context.map(([key, value]) => [CONTEXT_PREFIX + key, value]),
  ]);
  const missing = REQUIRED_PROVENANCE.filter((key) => !origin[key]);
  if (missing.length === 0) return origin;
  throw new UserError('usage', `A candidate's provenance lacks ${missing.join(', ')}.`, {
    hint: 'Nothing was written. Say who proposes it, and from what.',
  });
}

function toResult(
  { decision, changed }: ChangeResult,
  show: (decision: Decision) => object,
): object {
  return { created: changed, reused: !changed, proposal: show(decision) };
}

function toShortProposal(decision: Decision): object {
  return { proposal_id: decision.id, proposal_status: getProposalStatus(decision) };
}
