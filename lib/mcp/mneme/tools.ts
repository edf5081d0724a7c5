import { type Decision, formatLabel } from '../../domain/decision.js';
import type { Workspace } from '../../project/workspace.js';
import { text, texts } from '../schema.js';
import { defineTool } from '../tool.js';
import { decisionPropose, decisionProposeBatch } from './proposing.js';
import * as mneme from './records.js';
import { decisionSearch } from './search.js';

const RECORD_ID = { record_id: text("A proposal's id, or a decision's ref such as ADR-012") };
const MAX_APPLICABLE = 200;

const decisionGet = defineTool({
  name: 'decision.get',
  title: 'Read a record',
  description: 'One proposal or decision. record_type says which, or not_found.',
  parameters: RECORD_ID,
  required: ['record_id'],
  async run({ record_id }, workspace) {
    const decision = await findRecord(workspace, record_id);
    if (!decision) return { record_type: 'not_found', record_id };
    return isProposalName(record_id, decision)
      ? { record_type: 'proposal', proposal: mneme.toProposal(decision) }
      : {
          record_type: 'canonical_decision',
          canonical_decision: mneme.toCanonicalDecision(decision),
        };
  },
});

const decisionApplicableTo = defineTool({
  name: 'decision.applicable_to',
  title: 'Find the decisions that apply',
  description:
    'The decisions in force, and the waiting proposals, whose globs or whole scope words cover some paths or words. The files need not exist.',
  parameters: {
    context: texts('Words that may name a scope'),
    paths: texts('Absolute, or from the repository root'),
  },
  getPaths: ({ paths }) => paths ?? [],
  async run({ context: scopes = [], paths = [] }, workspace) {
    const { findWorkContext } = await import('../../app/context/context.js');
    const { matchProposals } = await import('../../app/context/proposals.js');
    const { resolveRecordNames } = await import('../../app/read/records.js');
    const { results, note } = await findWorkContext(workspace, {
      paths,
      scopes,
      limit: MAX_APPLICABLE,
    });
    const records = await resolveRecordNames(
      workspace,
      results.map(({ id }) => id),
    );
    const hinted = await matchProposals(workspace, { paths, scopes });
    return {
      proposal_hint_matches: hinted.map(({ decision, matched }) => ({
        proposal_id: decision.id,
        matched_hints: matched,
      })),
      canonical_scope_matches: [...records.values()].map(mneme.toScopeMatch),
      note,
    };
  },
});

const decisionTrace = defineTool({
  name: 'decision.trace',
  title: 'Trace a record',
  description:
    'Follows a record from its provenance to its decision and rules, and names the missing links.',
  parameters: RECORD_ID,
  required: ['record_id'],
  async run({ record_id }, workspace) {
    const decision = await findRecord(workspace, record_id);
    if (!decision) return { result_type: 'trace_not_found', record_id, missing_links: ['record'] };
    return isProposalName(record_id, decision)
      ? buildProposalTrace(decision)
      : buildCanonicalTrace(decision);
  },
});

export const MNEME_TOOLS = [
  decisionPropose,
  decisionProposeBatch,
  decisionGet,
  decisionSearch,
  decisionApplicableTo,
  decisionTrace,
];

async function findRecord(workspace: Workspace, name: string): Promise<Decision | undefined> {
  const { resolveRecordNames } = await import('../../app/read/records.js');
  return (await resolveRecordNames(workspace, [name])).get(name);
}

/**
 * Returns true if `name` asks for the record as a proposal. Once a proposal is accepted, its id
 * still names the proposal, and its ref names the decision.
 */
function isProposalName(name: string, decision: Decision): boolean {
  return (
    !mneme.isCanonical(decision) ||
    (mneme.isProposal(decision) && name === decision.id && name !== formatLabel(decision))
  );
}

function buildProposalTrace(decision: Decision): object {
  const accepted = mneme.getAcceptedId(decision);
  return {
    result_type: 'proposal_trace',
    proposal_id: decision.id,
    proposal: mneme.toProposal(decision),
    source_provenance: mneme.getProvenance(decision),
    accepted_decision_id: accepted,
    canonical_record: accepted && mneme.toCanonicalDecision(decision),
    canonical_derived_rule_ids: accepted ? mneme.listRuleIds(decision) : [],
    missing_links: accepted ? listMissingLinks(decision) : ['accepted_decision_id'],
  };
}

function buildCanonicalTrace(decision: Decision): object {
  return {
    result_type: 'canonical_trace',
    canonical_decision_id: formatLabel(decision),
    canonical_record: mneme.toCanonicalDecision(decision),
    derived_rules: mneme.toDerivedRules(decision),
    declared_test_evidence: [],
    missing_links: listMissingLinks(decision),
  };
}

function listMissingLinks({ rules }: Decision): string[] {
  return [...(rules.length === 0 ? ['derived_rules'] : []), 'declared_test_evidence'];
}
