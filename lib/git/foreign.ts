// Fetches from a repository that is not one of the user's remotes, into a bare repository of our
// own.
import fs from 'node:fs';
import path from 'node:path';
import { UserError } from '../domain/errors.js';
import { excerpt } from '../prose/text.js';
import { askRemote, getTimeoutSeconds, type Requester, withoutCredentials } from './network.js';
import { readObjects, type TreeFile } from './objects.js';
import { fetchMissingBlobs } from './partial-clone.js';
import { clearDeadLocks } from './ref-locks.js';
import { readRef } from './refs.js';
import { fetchRefs } from './remotes.js';
import { detachedEnv, openRepository, type Repository } from './repository.js';
import { buildNoHooksOptions, git } from './run.js';

export interface Foreign {
  repo: Repository;
  url: string;
  /** The tips that the repository advertised for HEAD and for the requested refs. */
  tips: Map<string, string>;
}

const FOREIGN_REMOTE = 'origin';
const BRANCH_REF = 'refs/foreign/branch';
const PROTOCOLS = ['https', 'http', 'ssh', 'git', 'file'];

/**
 * A URL may come from a tracked file, so it must never be an option to git, or a transport that
 * runs a command.
 */
export function requireSafeUrl(url: string): void {
  const scheme = /^([\w+.-]+):\/\//.exec(url)?.[1];
  const isOdd = /^$|^-|^[\w+.-]*::|(?::\/\/|@)-|\p{Cc}/u.test(url);
  if (!isOdd && (scheme === undefined || PROTOCOLS.includes(scheme))) return;
  throw new UserError('bad-input', `"${excerpt(url, 80)}" is not a URL that can be fetched.`, {
    hint: `Give a path, user@host:path, or a URL that starts with one of ${PROTOCOLS.join(', ')}.`,
  });
}

export function isLocalPath(url: string): boolean {
  return !/^[^/]*:/.test(url);
}

/**
 * Returns the folder that a followed repository's relative path is resolved from. This is the main
 * worktree, because linked worktrees share one `.decide.yml` but not one parent folder.
 */
export function followedPathBase({ commonDir, gitDir, cwd }: Repository): string {
  return gitDir !== commonDir && path.basename(commonDir) === '.git'
    ? path.dirname(commonDir)
    : cwd;
}

/**
 * Lists the refs at a URL, and prepares the bare repository at `folder` to fetch from it. A
 * relative path is resolved from `from.cwd`.
 */
export async function openForeign(
  from: Requester,
  folder: string,
  urlOrPath: string,
  refs: string[] = [],
): Promise<Foreign> {
  requireSafeUrl(urlOrPath);
  const url = isLocalPath(urlOrPath) ? path.resolve(from.cwd, urlOrPath) : urlOrPath;
  const env = { ...detachedEnv(from.env), GIT_ALLOW_PROTOCOL: PROTOCOLS.join(':') };
  const listed = await askRemote(
    { ...from, env },
    { remote: url, purpose: 'list its refs', args: ['ls-remote', '--', url, 'HEAD', ...refs] },
  );
  if (!listed.ok) throw unreachableError(url, listed.stderr);
  const rows = [...listed.stdout.toString().matchAll(/^(\w+)\t(.+)$/gm)];
  const tips = new Map(rows.map(([, oid = '', name = '']) => [name, oid]));
  const format = rows[0]?.[1]?.length === 64 ? 'sha256' : 'sha1';
  fs.mkdirSync(folder, { recursive: true });
  const place = { cwd: folder, env: { ...env, GIT_DIR: folder } };
  clearDeadLocks(place);
  const flags = ['--quiet', '--bare', '--template=', `--object-format=${format}`];
  git(place, [...buildNoHooksOptions(place).args, 'init', ...flags], {
    env: { GIT_DEFAULT_REF_FORMAT: 'files' },
  });
  for (const [key, value] of Object.entries({ url, promisor: 'true' })) {
    git(place, ['config', `remote.${FOREIGN_REMOTE}.${key}`, value]);
  }
  const waiting = { ...from.waiting, seconds: getTimeoutSeconds(from), name: url };
  return { repo: { ...openRepository(folder, place.env), waiting }, url, tips };
}

/**
 * Fetches one commit's list of files, with no history and no contents. Returns null if there is no
 * such commit.
 */
export async function fetchSnapshot(
  foreign: Foreign,
  commit = foreign.tips.get('HEAD'),
): Promise<string | null> {
  if (commit === undefined) return null;
  const source = commit === foreign.tips.get('HEAD') ? 'HEAD' : commit;
  return fetchForeign(foreign, source, BRANCH_REF, ['--depth=1', '--filter=blob:none']);
}

/**
 * Fetches `source` to the ref `name`, and returns its commit, or null if the remote lacks `source`.
 */
export async function fetchForeign(
  { repo, url }: Foreign,
  source: string,
  name: string,
  flags: string[],
): Promise<string | null> {
  const { ok, stderr } = await fetchRefs(repo, FOREIGN_REMOTE, [`+${source}:${name}`], flags);
  if (ok) return readRef(repo, name);
  if (/couldn't find remote ref|not our ref/.test(stderr)) return null;
  throw unreachableError(url, stderr);
}

/** Returns the contents of some files of a fetched commit, and downloads them in one request. */
export async function readForeignFiles(
  { repo, url }: Foreign,
  files: TreeFile[],
): Promise<{ path: string; bytes: Buffer }[]> {
  const oids = files.map(({ oid }) => oid);
  await fetchMissingBlobs(repo, FOREIGN_REMOTE, oids);
  return readObjects(repo, oids).map((bytes, index) => {
    if (bytes === null) throw unreachableError(url, `${files[index]?.path} did not arrive.`);
    return { path: files[index]?.path ?? '', bytes };
  });
}

function unreachableError(url: string, cause: string): UserError {
  const firstLine = cause.replace(/^fatal: /, '').split('\n')[0];
  return new UserError('remote', withoutCredentials(`Could not fetch ${url}: ${firstLine}`), {
    hint: 'Check the URL, the connection and your access. What was fetched before is still in use.',
  });
}
