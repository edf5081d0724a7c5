import type { Workspace } from '../../project/workspace.js';
import { documentLink } from '../../upstream/links.js';
import {
  type Searched,
  type SearchInput,
  type SearchResult,
  searchIn,
} from '../questions/search.js';
import { type Coverage, withUpstream } from './shelf.js';

export interface UpstreamSearchInput extends Pick<SearchInput, 'query' | 'limit'> {
  project: string;
}

export interface UpstreamSearched extends Searched {
  project: string;
  results: (SearchResult & { url: string })[];
  coverage: Coverage;
}

export function searchUpstream(
  workspace: Workspace,
  { project, ...input }: UpstreamSearchInput,
): Promise<UpstreamSearched> {
  return withUpstream(workspace, project, ({ upstream, catalog, coverage }) => {
    const searched = searchIn(catalog, input);
    const results = searched.results.map((result) => ({
      ...result,
      url: documentLink(catalog.get(result.id) ?? { refs: [] }),
    }));
    return { project: upstream.name, ...searched, results, coverage };
  });
}
