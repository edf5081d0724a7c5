// Converts git-decide's records to Mneme's formats. Mneme keeps proposals and decisions apart,
// whereas git-decide has one record for both.
import { type Decision, labelOf, rejectsItsSubject, type Status } from '../../domain/decision.js';
import { excerpt } from '../../prose/text.js';
import { ruleTerms } from '../../prose/wording.js';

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
  return proposalStatusOf(decision) === 'accepted' || rejectsItsSubject(decision);
}

export function proposalStatusOf({ status }: Decision): (typeof PROPOSAL_STATUSES)[number] {
  return status === 'proposed' || status === 'rejected' ? status : 'accepted';
}

export function mnemeLifecycle(status: Status): (typeof LIFECYCLES)[number] {
  if (status === 'accepted') return 'active';
  return status === 'superseded' || status === 'deprecated' ? status : 'inactive';
}

export function provenanceOf({ proposal: { origin } }: Decision): Record<string, string | null> {
  return Object.fromEntries(PROVENANCE_KEYS.map((key) => [key, origin[key] ?? null]));
}

export function proposalOf(decision: Decision): object {
  const { id, title, chosen, rationale, scope, refs, edges, proposal } = decision;
  const context = Object.entries(proposal.origin).flatMap(([key, value]) =>
    key.startsWith(CONTEXT_PREFIX) ? [[key.slice(CONTEXT_PREFIX.length), value]] : [],
  );
  const related = edges.filter(({ type }) => type === 'related_to').map(({ to }) => to);
  return {
    proposal_id: id,
    proposal_status: proposalStatusOf(decision),
    title,
    statement: chosen,
    rationale,
    provenance: provenanceOf(decision),
    scope_hints: scope,
    architecture_context: Object.fromEntries(context),
    related_decision_ids: [...related, ...refs],
    producer_key: proposal.origin.producer_name ?? proposal.by?.email ?? null,
    content_fingerprint: proposal.revision,
    proposed_at: proposal.at,
    accepted_decision_id: acceptedIdOf(decision),
  };
}

export function acceptedIdOf(decision: Decision): string | null {
  return proposalStatusOf(decision) === 'accepted' ? labelOf(decision) : null;
}

/**
 * In Mneme, the statement of an ADR is its title, and the statement of a proposal is its choice.
 */
function statementOf({ title, chosen, source }: Decision): string {
  return source === null && chosen !== '' ? chosen : title;
}

export function canonicalOf(decision: Decision): object {
  const { id, title, kind, rationale, body, status, date, scope, paths, ruling, source } = decision;
  return {
    decision_id: labelOf(decision),
    id,
    version: VERSION,
    decision_class: kind,
    title,
    statement: statementOf(decision),
    rationale: rationale || excerpt(body, RATIONALE_LENGTH),
    lifecycle_status: mnemeLifecycle(status),
    owner: ruling?.by?.name ?? null,
    decided_at: date,
    updated_at: ruling?.at ?? date,
    context_scope: scope,
    targets: paths,
    constraints: [...decision.constraints, ...decision.rules.map(ruleTerms)],
    anti_patterns: decision.rejected.flatMap(({ option, deferred }) => (deferred ? [] : option)),
    source_evidence: source ? [{ source_type: 'adr', source_locator: source.path }] : [],
    test_evidence: [],
    relationships: decision.edges.map(({ type, to }) => [type, to]),
    derived_rule_ids: ruleIdsOf(decision),
  };
}

export function scopeMatchOf(decision: Decision): object {
  return {
    decision_id: labelOf(decision),
    version: VERSION,
    statement: statementOf(decision),
    lifecycle_status: mnemeLifecycle(decision.status),
    context_scope: decision.scope,
  };
}

export function rulesOf(decision: Decision): object[] {
  const ids = ruleIdsOf(decision);
  return decision.rules.map(
    ({ kind, include_paths, exclude_paths = [], level: _, examples: __, ...payload }, index) => ({
      rule_id: ids[index],
      decision_id: labelOf(decision),
      decision_version: VERSION,
      rule_type: kind,
      rule_payload: payload,
      applicability: { include_paths: include_paths ?? decision.paths, exclude_paths },
      lifecycle_status: mnemeLifecycle(decision.status),
    }),
  );
}

export function ruleIdsOf(decision: Decision): string[] {
  return decision.rules.map(({ kind }, index) => `${labelOf(decision)}:${kind}:${index}`);
}
