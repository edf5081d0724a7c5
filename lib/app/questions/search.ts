import type { Catalog } from '../../project/catalog.js';
import type { Workspace } from '../../project/workspace.js';
import { excerpt } from '../../prose/text.js';
import type { Found } from '../../search/found.js';
import { parseQuery } from '../../search/query.js';
import { openProject } from '../open/project.js';
import { type Citation, citationOf } from './citation.js';
import { find, type Narrowing, requireCount, requireWords } from './find.js';

export interface SearchInput extends Narrowing {
  query: string;
  limit?: number | undefined;
}

export interface SearchResult
  extends Citation,
    Pick<Found, 'score' | 'matched' | 'fields' | 'weak'> {
  chosen: string;
}

export interface Searched {
  results: SearchResult[];
  /** Explains why there are no results, or only weak ones. */
  note?: string;
}

const DEFAULT_LIMIT = 10;
const CHOICE_LENGTH = 240;

export async function search(workspace: Workspace, input: SearchInput): Promise<Searched> {
  const project = await openProject(workspace);
  return project.read((catalog) => searchIn(catalog, input), {
    sources: input.sources,
    reportGaps: true,
  });
}

export function searchIn(catalog: Catalog, input: SearchInput): Searched {
  const { query, limit = DEFAULT_LIMIT, scope } = input;
  requireWords('query', query);
  requireCount('limit', limit);
  const found = find(catalog, query, limit, scope);
  return { results: found.map(resultOf), ...noteOn(catalog, query, found) };
}

export function resultOf({ decision, score, matched, fields, weak }: Found): SearchResult {
  const chosen = excerpt(decision.chosen, CHOICE_LENGTH);
  return { ...citationOf(decision), chosen, score, matched, fields, weak };
}

/**
 * Says why an answer is empty or weak, so that the reader does not take it to mean "nothing was
 * decided".
 */
export function noteOn(catalog: Catalog, query: string, found: Found[]): { note?: string } {
  if (found.some(({ weak }) => !weak)) return {};
  if (catalog.gaps.some(({ matters }) => matters)) {
    return { note: 'Nothing sure was found, but part of the log could not be read.' };
  }
  if (found.length > 0) return { note: 'Every match is weak: there may be no decision on this.' };
  if (catalog.index.size === 0) return { note: 'No decisions are recorded yet.' };
  if (parseQuery(query).length === 0) return { note: 'The query has no word to search for.' };
  return { note: 'No decision matches. Other words may find one.' };
}
