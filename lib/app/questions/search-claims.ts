import type { Decision } from '../../domain/decision.js';
import type { Catalog } from '../../project/catalog.js';
import type { Workspace } from '../../project/workspace.js';
import { estimateTokens, takeWithinBudget } from '../../prose/tokens.js';
import type { Claim } from '../../search/claims.js';
import { selectClaims } from '../../search/select-claims.js';
import { openProject } from '../open/project.js';
import { find, requireCount, requireWords } from './find.js';
import { buildSearchNote, type SearchInput } from './search.js';

export interface ClaimsInput extends SearchInput {
  maxTokens?: number | undefined;
}

/** The fields have the names under which they are sent to an agent. */
export interface Claims {
  claims: Claim[];
  tokens_used: number;
  /** Compares the size of the claims with the size of the whole records that they come from. */
  usage: {
    atoms_tokens: number;
    source_decisions: number;
    source_tokens: number;
    tokens_saved: number;
    compression_ratio: number;
  };
  /** True where the budget left claims out. */
  truncated: boolean;
  note?: string;
}

const DEFAULTS = { limit: 8, maxTokens: 1500 };
const MAX_CLAIMS = 50;
/** An agent pays for every claim, so a record far behind the best is left out. */
const MIN_SCORE_RATIO = 0.25;

/** Search for an agent: short sourced claims in place of whole records. */
export async function searchClaims(workspace: Workspace, input: ClaimsInput): Promise<Claims> {
  const project = await openProject(workspace);
  return project.read((catalog) => findClaims(catalog, input), {
    sources: input.sources,
    reportGaps: true,
  });
}

export function findClaims(catalog: Catalog, input: ClaimsInput): Claims {
  const { query, scope, limit = DEFAULTS.limit, maxTokens = DEFAULTS.maxTokens } = input;
  requireWords('query', query);
  requireCount('limit', limit);
  requireCount('token budget', maxTokens);
  const maxClaims = Math.min(limit, MAX_CLAIMS);
  const found = find(catalog, query, maxClaims, scope, MIN_SCORE_RATIO);
  const selected = selectClaims(query, found, maxClaims);
  const claims = takeWithinBudget(selected, maxTokens);
  const usage = measureUsage(
    claims,
    found.map(({ decision }) => decision),
  );
  const truncated = claims.length < selected.length;
  return {
    claims,
    tokens_used: usage.atoms_tokens,
    usage,
    truncated,
    ...buildSearchNote(catalog, query, found),
  };
}

function measureUsage(claims: Claim[], found: Decision[]): Claims['usage'] {
  const cited = found.filter(({ id }) => claims.some((claim) => claim.id.startsWith(id)));
  const used = claims.reduce((sum, claim) => sum + estimateTokens(JSON.stringify(claim)), 0);
  const whole = cited.reduce((sum, decision) => sum + estimateTokens(fullText(decision)), 0);
  return {
    atoms_tokens: used,
    source_decisions: cited.length,
    source_tokens: whole,
    tokens_saved: Math.max(0, whole - used),
    compression_ratio: used === 0 ? 0 : Math.round((whole / used) * 10) / 10,
  };
}

function fullText({
  body,
  title,
  chosen,
  rationale,
  rejected,
  constraints,
  consequences,
}: Decision): string {
  return body || JSON.stringify([title, chosen, rationale, rejected, constraints, consequences]);
}
