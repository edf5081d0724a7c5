/** Where a remote is hosted. No field holds the URL's credentials. */
export interface RemoteAddress {
  /** In lower case, without a port. */
  host: string;
  /** The most likely address of the host's web server. An ssh port is ignored. */
  origin: string;
  /** As `owner/name`, with any subgroups between. */
  project: string;
}

const REMOTE_URL =
  /^(?:(\w+):\/\/)?(?:[^/]*@)?(\w[\w.-]+)(?:(:\d+)\/|:\/?|\/)([\w./-]+?)(?:\.git)?\/?$/;
/** Other names of the public hosts, such as those that serve ssh on port 443. */
const HOST_ALIAS = /^(?:www|ssh|altssh)\.(?=(?:github|gitlab)\.com$)/;

/** Parses a URL in any of git's forms. Returns null for a path on this machine. */
export function parseRemoteUrl(url: string): RemoteAddress | null {
  const [, scheme = '', name, port = '', project] = REMOTE_URL.exec(url) ?? [];
  if (!name || !project || scheme === 'file' || !url.includes(':')) return null;
  const host = name.toLowerCase().replace(HOST_ALIAS, '');
  const origin = /^https?$/.test(scheme) ? `${scheme}://${host}${port}` : `https://${host}`;
  return { host, origin, project };
}
