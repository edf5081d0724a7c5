import { configValue } from './checkout.js';
import { askRemote, withoutCredentials } from './network.js';
import type { Repository } from './repository.js';
import type { GitOutcome } from './run.js';

export function remoteUrl(repo: Repository, remote: string): string | null {
  return configValue(repo, `remote.${remote}.url`);
}

/** Fetches only `refspecs`, and leaves FETCH_HEAD to whatever `git pull` may be using it. */
export function fetchRefs(
  repo: Repository,
  from: string,
  refspecs: string[],
  flags: string[] = [],
): Promise<GitOutcome> {
  const quiet = ['--quiet', '--no-tags', '--no-write-fetch-head', '--no-auto-gc', '--refmap='];
  const args = ['fetch', ...quiet, '--recurse-submodules=no', ...flags, '--', from, ...refspecs];
  return askRemote(repo, { remote: from, purpose: 'send its decisions', args });
}

export interface Push {
  commit: string;
  ref: string;
  /**
   * If set, the push replaces the remote's commit, but only while the remote is still at this
   * commit.
   */
  lease?: string;
}

export interface PushOutcome {
  /** Why the remote refused the ref, if it did. */
  refusal: string | null;
  /** Set where the remote could not be reached at all. */
  failure: string | null;
}

export async function pushRef(
  repo: Repository,
  remote: string,
  { commit, ref, lease }: Push,
): Promise<PushOutcome> {
  const flags = ['--porcelain', '--no-verify', '--no-follow-tags', '--recurse-submodules=no'];
  if (lease) flags.push(`--force-with-lease=${ref}:${lease}`);
  const args = [
    '-c',
    `remote.${remote}.mirror=false`,
    'push',
    ...flags,
    '--',
    remote,
    `${commit}:${ref}`,
  ];
  const { ok, stdout, stderr } = await askRemote(repo, { remote, purpose: `take ${ref}`, args });
  const reason = /^!\t\S+\t(.*)$/m.exec(stdout.toString())?.[1];
  if (reason === undefined)
    return { refusal: null, failure: ok ? null : withoutCredentials(stderr) };
  const remoteMessages = stderr.match(/^remote: .*\S/gm)?.join(' ') ?? '';
  return { refusal: `${reason} ${remoteMessages}`.trim(), failure: null };
}

/** Returns false for a new repository, and for a remote that fails to list its branches. */
export async function hasBranches(repo: Repository, remote: string): Promise<boolean> {
  const args = ['ls-remote', '--heads', '--exit-code', '--', remote];
  return (await askRemote(repo, { remote, purpose: 'list its branches', args })).ok;
}
