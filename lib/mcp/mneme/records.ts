// Converts git-decide's records to Mneme's formats. Mneme keeps proposals and decisions apart,
// whereas git-decide has one record for both.
import {
  type Decision,
  formatLabel,
  rejectsItsSubject,
  type Status,
} from '../../domain/decision.js';
import { excerpt } from '../../prose/text.js';
import { formatRuleWithLimits } from '../../prose/wording.js';

const PROVENANCE_KEYS = [
  'producer_name',
  'producer_type',
  'source_reference',
  'external_source_id',
  'source_version',
  'repository_locator',
  'origin_classification',
] as const;
export const PROPOSAL_STATUSES = ['proposed', 'accepted', 'rejected'] as const;
export const LIFECYCLES = ['active', 'superseded', 'deprecated', 'inactive'] as const;
/** Each key of `architecture_context` is stored in a proposal's `origin` with this prefix. */
export const CONTEXT_PREFIX = 'context.';
/** git-decide has revisions but does not number them, so every record reports this version. */
const VERSION = '1';

const RATIONALE_LENGTH = 2000;

export function isProposal({ proposal, status }: Decision): boolean {
  return proposal.by !== null || status === 'proposed';
}

export function isCanonical(decision: Decision): boolean {
  return getProposalStatus(decision) === 'accepted' || rejectsItsSubject(decision);
}

export function getProposalStatus({ status }: Decision): (typeof PROPOSAL_STATUSES)[number] {
  return status === 'proposed' || status === 'rejected' ? status : 'accepted';
}

export function toLifecycle(status: Status): (typeof LIFECYCLES)[number] {
  if (status === 'accepted') return 'active';
  return status === 'superseded' || status === 'deprecated' ? status : 'inactive';
}

export function getProvenance({ proposal: { origin } }: Decision): Record<string, string | null> {
  return Object.fromEntries(PROVENANCE_KEYS.map((key) => [key, origin[key] ?? null]));
}

export function toProposal(decision: Decision): object {
  const { id, title, chosen, rationale, scope, refs, edges, proposal } = decision;
  const context = Object.entries(proposal.origin).flatMap(([key, value]) =>
    key.startsWith(CONTEXT_PREFIX) ? [[key.slice(CONTEXT_PREFIX.length), value]] : [],
  );
  const related = edges.filter(({ type }) => type === 'related_to').map(({ to }) => to);
  return {
    proposal_id: id,
    proposal_status: getProposalStatus(decision),
    title,
    statement: chosen,
    rationale,
    provenance: getProvenance(decision),
    scope_hints: scope,
    architecture_context: Object.fromEntries(context),
    related_decision_ids: [...related, ...refs],
    producer_key: proposal.origin.producer_name ?? proposal.by?.email ?? null,
    content_fingerprint: proposal.revision,
    proposed_at: proposal.at,
    accepted_decision_id: getAcceptedId(decision),
  };
}

export function getAcceptedId(decision: Decision): string | null {
  return getProposalStatus(decision) === 'accepted' ? formatLabel(decision) : null;
}

/**
 * In Mneme, the statement of an ADR is its title, and the statement of a proposal is its choice.
 */
function getStatement({ title, chosen, source }: Decision): string {
  return source === null && chosen !== '' ? chosen : title;
}

export function toCanonicalDecision(decision: Decision): object {
  const { id, title, kind, rationale, body, status, date, scope, paths, ruling, source } = decision;
  return {
    decision_id: formatLabel(decision),
    id,
    version: VERSION,
    decision_class: kind,
    title,
    statement: getStatement(decision),
    rationale: rationale || excerpt(body, RATIONALE_LENGTH),
    lifecycle_status: toLifecycle(status),
    owner: ruling?.by?.name ?? null,
    decided_at: date,
    updated_at: ruling?.at ?? date,
    context_scope: scope,
    targets: paths,
    constraints: [...decision.constraints, ...decision.rules.map(formatRuleWithLimits)],
    anti_patterns: decision.rejected.flatMap(({ option, deferred }) => (deferred ? [] : option)),
    source_evidence: source ? [{ source_type: 'adr', source_locator: source.path }] : [],
    test_evidence: [],
    relationships: decision.edges.map(({ type, to }) => [type, to]),
    derived_rule_ids: listRuleIds(decision),
  };
}

export function toScopeMatch(decision: Decision): object {
  return {
    decision_id: formatLabel(decision),
    version: VERSION,
    statement: getStatement(decision),
    lifecycle_status: toLifecycle(decision.status),
    context_scope: decision.scope,
  };
}

export function toDerivedRules(decision: Decision): object[] {
  const ids = listRuleIds(decision);
  return decision.rules.map(
    ({ kind, include_paths, exclude_paths = [], level: _, examples: __, ...payload }, index) => ({
      rule_id: ids[index],
      decision_id: formatLabel(decision),
      decision_version: VERSION,
      rule_type: kind,
      rule_payload: payload,
      applicability: { include_paths: include_paths ?? decision.paths, exclude_paths },
      lifecycle_status: toLifecycle(decision.status),
    }),
  );
}

export function listRuleIds(decision: Decision): string[] {
  return decision.rules.map(({ kind }, index) => `${formatLabel(decision)}:${kind}:${index}`);
}
