import type { Content } from '../../domain/decision.js';
import type { Catalog } from '../../project/catalog.js';
import type { Workspace } from '../../project/workspace.js';
import type { FoundDecision } from '../../search/found.js';
import { findLikenesses, type Likeness } from '../../verdict/likeness.js';
import { summarizeChoice } from '../../verdict/same-wording.js';
import { openProject } from '../open/project.js';
import { type Citation, toCitation } from './citation.js';
import { findInText, type SearchFilter } from './find.js';

export interface SimilarInput extends SearchFilter {
  /**
   * Give the `id` if the proposal is already in the log, so that it is not reported as its own
   * duplicate.
   */
  proposal: Content & { id?: string };
}

export interface Similar extends Citation, Pick<Likeness, 'relation' | 'reason'> {}

const CANDIDATES = 12;
const MAX_SIMILAR = 5;

/**
 * Finds the decisions that a proposal contradicts, repeats after a refusal, or duplicates, in that
 * order.
 */
export async function searchSimilar(workspace: Workspace, input: SimilarInput): Promise<Similar[]> {
  const project = await openProject(workspace);
  return project.read((catalog) => findSimilar(catalog, input), {
    sources: input.sources,
    reportGaps: true,
  });
}

export function findSimilar(catalog: Catalog, input: SimilarInput): Similar[] {
  const likenesses = findLikenesses(input.proposal, findNear(catalog, input), catalog.index);
  return likenesses.slice(0, MAX_SIMILAR).map(toSimilar);
}

/** Searches for the records whose words are nearest to a proposal's, apart from those that it replaces. */
export function findNear(catalog: Catalog, { proposal, scope }: SimilarInput): FoundDecision[] {
  const replaced = proposal.edges.filter(({ type }) => type === 'supersedes').map(({ to }) => to);
  return findInText(catalog, summarizeChoice(proposal), CANDIDATES, scope).filter(
    ({ decision: { id } }) => id !== proposal.id && !replaced.includes(id),
  );
}

function toSimilar({ decision, relation, reason }: Likeness): Similar {
  return { ...toCitation(decision), relation, reason };
}
