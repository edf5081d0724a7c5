import type { Catalog } from '../../project/catalog.js';
import type { Workspace } from '../../project/workspace.js';
import { excerpt } from '../../prose/text.js';
import type { FoundDecision } from '../../search/found.js';
import { parseQuery } from '../../search/query.js';
import { openProject } from '../open/project.js';
import { type Citation, toCitation } from './citation.js';
import { find, requireCount, requireWords, type SearchFilter } from './find.js';

export interface SearchInput extends SearchFilter {
  query: string;
  limit?: number | undefined;
}

export interface SearchResult
  extends Citation,
    Pick<FoundDecision, 'score' | 'matched' | 'fields' | 'weak'> {
  chosen: string;
}

export interface SearchAnswer {
  results: SearchResult[];
  /** Explains why there are no results, or only weak ones. */
  note?: string;
}

const DEFAULT_LIMIT = 10;
const CHOICE_LENGTH = 240;

export async function search(workspace: Workspace, input: SearchInput): Promise<SearchAnswer> {
  const project = await openProject(workspace);
  return project.read((catalog) => searchCatalog(catalog, input), {
    sources: input.sources,
    reportGaps: true,
  });
}

export function searchCatalog(catalog: Catalog, input: SearchInput): SearchAnswer {
  const { query, limit = DEFAULT_LIMIT, scope } = input;
  requireWords('query', query);
  requireCount('limit', limit);
  const found = find(catalog, query, limit, scope);
  return { results: found.map(toSearchResult), ...buildSearchNote(catalog, query, found) };
}

export function toSearchResult({
  decision,
  score,
  matched,
  fields,
  weak,
}: FoundDecision): SearchResult {
  const chosen = excerpt(decision.chosen, CHOICE_LENGTH);
  return { ...toCitation(decision), chosen, score, matched, fields, weak };
}

/**
 * Says why an answer is empty or weak, so that the reader does not take it to mean "nothing was
 * decided".
 */
export function buildSearchNote(
  catalog: Catalog,
  query: string,
  found: FoundDecision[],
): { note?: string } {
  if (found.some(({ weak }) => !weak)) return {};
  if (catalog.gaps.some(({ matters }) => matters)) {
    return { note: 'No clear match was found, but part of the log could not be read.' };
  }
  if (found.length > 0) return { note: 'Every match is weak: there may be no decision on this.' };
  if (catalog.index.size === 0) return { note: 'No decisions are recorded yet.' };
  if (parseQuery(query).length === 0) return { note: 'The query has no word to search for.' };
  return { note: 'No decision matches. Other words may find one.' };
}
