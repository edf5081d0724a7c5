import { configValue } from './checkout.js';
import type { CommitPlan, Signature, TreeEdit } from './commit-plan.js';
import { getGitIdentity } from './identity.js';
import type { Repository } from './repository.js';
import { buildNoHooksOptions, git } from './run.js';
import { gitInBackground } from './run-within.js';

// With more files than this, one pack is quicker to write than a loose file for each object.
const MAX_LOOSE_FILES = 48;
// Merging after a pull has to work for someone who has set no identity.
const FALLBACK_IDENTITY = { name: 'git-decide', email: 'git-decide@localhost' };

/** Writes a commit with its trees and blobs, and returns its id. No ref is moved. */
export async function writeCommit(repo: Repository, plan: CommitPlan): Promise<string> {
  const author = {
    ...(getGitIdentity(repo) ?? FALLBACK_IDENTITY),
    timestamp: Math.floor(Date.now() / 1000),
  };
  const additions = plan.files.filter((file) => 'bytes' in file);
  const isSmallAppend =
    additions.length > 0 &&
    additions.length === plan.files.length &&
    additions.length <= MAX_LOOSE_FILES &&
    additions.every(({ path }) => /^[0-9a-f]{2}\/[^/]+$/.test(path));
  // isomorphic-git knows neither SHA-256 nor the permissions of a shared repository.
  if (!isSmallAppend || repo.sha256 || configValue(repo, 'core.sharedrepository')) {
    return writeWithFastImport(repo, plan, author);
  }
  const { writeLooseCommit } = await import('./loose-commit.js');
  return writeLooseCommit(repo, { ...plan, files: additions }, author);
}

async function writeWithFastImport(
  repo: Repository,
  plan: CommitPlan,
  author: Signature,
): Promise<string> {
  const { base, parents, files, message } = plan;
  const tree = base && base !== parents[0] && git(repo, ['rev-parse', `${base}^{tree}`]);
  // The closing reset leaves the scratch branch with no commit, so git never creates its ref.
  const stream = [
    'commit refs/decide-scratch\nmark :1\n',
    `committer ${author.name} <${author.email}> ${author.timestamp} +0000\n`,
    ...formatDataCommand(Buffer.from(`${message}\n`)),
    ...parents.map((parent, index) => `${index === 0 ? 'from' : 'merge'} ${parent}\n`),
    base === (parents[0] ?? null) ? '' : 'deleteall\n',
    tree ? `M 040000 ${tree} ""\n` : '',
    ...files.flatMap(formatFileCommand),
    '\nget-mark :1\nreset refs/decide-scratch\n\ndone\n',
  ];
  const input = Buffer.concat(
    stream.map((part) => (typeof part === 'string' ? Buffer.from(part) : part)),
  );
  const settings = ['-c', 'core.fsync=objects', '-c', 'pack.compression=1'];
  // Events are unlike each other, so a search for deltas would only cost time.
  const args = [
    ...buildNoHooksOptions(repo).args,
    ...settings,
    'fast-import',
    '--quiet',
    '--done',
    '--depth=0',
  ];
  return files.length > MAX_LOOSE_FILES
    ? gitInBackground(repo, args, input)
    : git(repo, args, { input });
}

function formatFileCommand(file: TreeEdit): (string | Uint8Array)[] {
  const path = `"${file.path.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`;
  if ('bytes' in file) return [`M 100644 inline ${path}\n`, ...formatDataCommand(file.bytes)];
  return [file.oid === null ? `D ${path}\n` : `M 100644 ${file.oid} ${path}\n`];
}

function formatDataCommand(bytes: Uint8Array): (string | Uint8Array)[] {
  return [`data ${bytes.length}\n`, bytes, '\n'];
}
