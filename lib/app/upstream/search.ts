import type { Workspace } from '../../project/workspace.js';
import { getDocumentUrl } from '../../upstream/links.js';
import {
  type SearchAnswer,
  type SearchInput,
  type SearchResult,
  searchCatalog,
} from '../questions/search.js';
import { type Coverage, withUpstream } from './open.js';

export interface UpstreamSearchInput extends Pick<SearchInput, 'query' | 'limit'> {
  project: string;
}

export interface UpstreamSearchAnswer extends SearchAnswer {
  project: string;
  results: (SearchResult & { url: string })[];
  coverage: Coverage;
}

export function searchUpstream(
  workspace: Workspace,
  { project, ...input }: UpstreamSearchInput,
): Promise<UpstreamSearchAnswer> {
  return withUpstream(workspace, project, ({ upstream, catalog, coverage }) => {
    const searched = searchCatalog(catalog, input);
    const results = searched.results.map((result) => ({
      ...result,
      url: getDocumentUrl(catalog.get(result.id) ?? { refs: [] }),
    }));
    return { project: upstream.name, ...searched, results, coverage };
  });
}
