import { parseRemoteUrl } from './remote-address.js';

/** The web pages of a repository. */
export interface WebPages {
  commit(id: string): string;
  /** Returns the page of a file on the default branch. `path` is relative to the root. */
  file(path: string): string;
}

/** The hosts whose URL layout is known. For any other host, a link would be a guess. */
const ROUTES = new Map([
  ['github.com', { commit: 'commit', file: 'blob/HEAD' }],
  ['gitlab.com', { commit: '-/commit', file: '-/blob/HEAD' }],
  ['bitbucket.org', { commit: 'commits', file: 'src/HEAD' }],
]);

export function findWebPages(remoteUrl: string): WebPages | null {
  const address = parseRemoteUrl(remoteUrl);
  const pages = address && ROUTES.get(address.host);
  if (!address || !pages) return null;
  const home = `https://${address.host}/${address.project}`;
  const encodePath = (path: string): string =>
    Buffer.from(path).toString().split('/').map(encodeURIComponent).join('/');
  return {
    commit: (id) => `${home}/${pages.commit}/${encodePath(id)}`,
    file: (path) => `${home}/${pages.file}/${encodePath(path)}`,
  };
}
