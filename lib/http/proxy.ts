type Variables = Record<string, string | undefined>;

export function isLoopback({ hostname }: URL): boolean {
  return /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/.test(hostname);
}

/** Returns the proxy that the environment names for `url`, or null for a direct connection. */
export function chooseProxy(url: URL, env: Variables): string | null {
  const read = (name: string): string => env[name] || env[name.toUpperCase()] || '';
  const proxy = read(url.protocol === 'https:' ? 'https_proxy' : 'http_proxy');
  const exemptions = read('no_proxy')
    .toLowerCase()
    .split(/[\s,]+/);
  // A token may go to loopback without HTTPS, and a proxy would carry it off this machine.
  if (!proxy || isLoopback(url) || exemptions.some((entry) => isExempt(url, entry))) return null;
  return proxy.includes('://') ? proxy : `http://${proxy}`;
}

/** An entry of NO_PROXY is `*`, or a domain that covers its subdomains, with or without a port. */
function isExempt({ hostname, port, protocol }: URL, entry: string): boolean {
  const suffix = `.${entry.replace(/^\*?\./, '')}`;
  const names = [hostname, `${hostname}:${port || (protocol === 'https:' ? 443 : 80)}`];
  return entry === '*' || (entry !== '' && names.some((name) => `.${name}`.endsWith(suffix)));
}
