import { parseRemoteUrl } from './remote-address.js';

/** The web pages of a repository. */
export interface WebPages {
  commit(id: string): string;
  /** On the default branch, by its path from the root. */
  file(path: string): string;
}

/** Only hosts whose addresses are known. For any other, a link would be a guess. */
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
  const encoded = (path: string): string =>
    Buffer.from(path).toString().split('/').map(encodeURIComponent).join('/');
  return {
    commit: (id) => `${home}/${pages.commit}/${encoded(id)}`,
    file: (path) => `${home}/${pages.file}/${encoded(path)}`,
  };
}
