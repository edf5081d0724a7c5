// Plans a proposal or an amendment in a draft.
import {
  type Content,
  completeContent,
  type Decision,
  type Edge,
  type Evidence,
  formatLabel,
  isInForce,
  type Proposal,
} from '../domain/decision.js';
import { UserError } from '../domain/errors.js';
import { canonicalJson } from '../domain/json.js';
import { isSameContent } from '../domain/lifecycle.js';
import { sha256 } from '../system/hash.js';
import type { Draft } from './draft.js';
import { findDecision, findOwnDecision } from './find-decision.js';
import { requireNoCycle } from './plan-rulings.js';
import { type Fields, LINK_TYPES } from './proposal-fields.js';
import { today } from './workspace.js';

export interface Provenance {
  evidence?: Evidence[];
  origin?: Record<string, string>;
  /** Keep it in this clone until someone accepts it. */
  local?: boolean;
  /** Record no author. */
  anonymous?: boolean;
}

/**
 * The id is derived from the content, so the same content makes the same record, whoever proposes
 * it and whenever.
 */
export function planProposal(
  draft: Draft,
  fields: Fields,
  { evidence, origin, local = false, anonymous = false }: Provenance = {},
): { id: string; created: boolean } {
  const content = applyFields(draft, completeContent({ title: '' }), fields);
  const id = deriveDecisionId(canonicalJson({ ...content, date: null }));
  if (draft.get(id)) return { id, created: false };
  const date = content.date ?? today(draft.project.workspace);
  draft.add(
    id,
    { type: 'proposed', content: { ...content, date }, evidence, origin },
    { local, anonymous },
  );
  return { id, created: true };
}

/** Amends `base` with the given fields. Returns false if the newest revision already says that. */
export function planAmendment(
  draft: Draft,
  decision: Decision,
  fields: Fields,
  base = getNewestContent(draft, decision),
  { evidence, origin }: Provenance = {},
): boolean {
  const content = applyFields(draft, base, fields);
  if (isSameContent(content, getNewestContent(draft, decision))) return false;
  for (const { type, to } of content.edges) {
    const isNew = !decision.edges.some((edge) => edge.type === type && edge.to === to);
    if (type === 'supersedes' && isNew) requireNoCycle(draft, to, decision.id);
    else if (to === decision.id)
      throw invalidProposalError(`${formatLabel(decision)} cannot point at itself.`);
  }
  draft.add(decision.id, { type: 'amended', content, evidence, origin });
  return true;
}

/**
 * Prepares a record that was proposed again for acceptance. Anyone may have revised the record
 * since it was first proposed, and a reviewer must sign only the fields that they gave, so those
 * fields are restated. Returns false if the decision is already in force, and nothing is to be
 * signed.
 */
export function planRestatement(draft: Draft, id: string, fields: Fields): boolean {
  const decision = draft.catalog.get(id);
  if (!decision || !draft.isReviewed) return true;
  const newest = getNewestContent(draft, decision);
  const given = applyFields(draft, completeContent({ title: '', date: newest.date }), fields);
  if (isSameContent(given, newest)) return true;
  if (isInForce(decision)) return false;
  draft.add(id, { type: 'amended', content: given });
  return true;
}

/**
 * Returns the provenance that an edit of this revision keeps. `task` is dropped, so that a later
 * reading of that task cannot replace the edit.
 */
export function inheritProvenance({ evidence, origin: all }: Proposal): Provenance {
  // `over` holds only for the event that directly follows the import.
  const { task: _, over: __, ...origin } = all;
  return {
    ...(evidence.length > 0 && { evidence }),
    ...(Object.keys(origin).length > 0 && { origin }),
  };
}

export function getNewestContent(draft: Pick<Draft, 'catalog'>, decision: Decision): Content {
  return decision.amendment?.content ?? getStandingContent(draft, decision);
}

/** Returns the content of the standing revision, without the edges that later events added. */
export function getStandingContent(draft: Pick<Draft, 'catalog'>, decision: Decision): Content {
  const stored = draft.catalog
    .getEvents(decision.id)
    .find(({ id }) => id === decision.proposal.revision);
  return completeContent(stored && 'content' in stored.event ? stored.event.content : decision);
}

function applyFields({ catalog }: Draft, base: Content, fields: Fields): Content {
  const edges = LINK_TYPES.flatMap((type): Edge[] => {
    const find = type === 'supersedes' ? findOwnDecision : findDecision;
    const targets = fields[type]?.map((typed) => find(catalog, typed).id);
    if (!targets) return base.edges.filter((edge) => edge.type === type);
    return [...new Set(targets)].map((to) => ({ type, to }));
  });
  const untouched = LINK_TYPES.every((type) => fields[type] === undefined);
  const successors = base.edges.filter(({ type }) => type === 'superseded_by');
  const content = completeContent({
    ...base,
    ...fields,
    edges: untouched ? base.edges : [...edges, ...successors],
  });
  if (content.title === '') throw invalidProposalError('A decision needs a title.');
  // A document may have been imported without a choice, and can still be amended.
  if (content.chosen === '' && (base.title === '' || base.chosen !== '')) {
    throw invalidProposalError('A decision needs to say what was chosen.');
  }
  return content;
}

function invalidProposalError(message: string): UserError {
  return new UserError('bad-input', message, {
    hint: 'For example: git decide propose "Dates" --chosen "date-fns"',
  });
}

/** Returns the id of the decision whose first content is `seed`. */
function deriveDecisionId(seed: string): string {
  return `d-${sha256(seed).slice(0, 12)}`;
}
