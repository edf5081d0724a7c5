// Finds the events that a commit deleted or damaged, in the history of a log. Anyone who can push
// may have made that history, so git is never asked to walk deeper than the log's two levels.
import { configValue } from '../git/checkout.js';
import { fetchMissingBlobs } from '../git/partial-clone.js';
import type { Repository } from '../git/repository.js';
import { git, gitOrNull } from '../git/run.js';
import { examineBlobs, readLogTrees } from './event-files.js';
import type { Log } from './log.js';

const CHANGED_FOLDER = /^:040000 (\d+) (\w+) (\w+) \w\t[0-9a-f]{2}$/gm;
const CHANGED_EVENT = /^:1\d+ \d+ (\w+) \w+ \w\t([0-9a-f]{64})\.json$/gm;

/**
 * Returns the blob of each event, by id, that the history of `tip` held and that `tip` has no sound
 * copy of. The history of `known` is not searched. Purged events are not left out.
 */
export async function findDeletedEvents(
  log: Log,
  tip: string | null,
  known: string | null = null,
): Promise<Map<string, string>> {
  const { repo, remote } = log;
  const replaced = tip === null ? [] : await listReplacedBlobs(log, tip, known);
  if (replaced.length === 0) return new Map();
  const [, { names }] = readLogTrees(repo, [null, tip]);
  const absent = replaced.filter(([id, oid]) => !names.get(id)?.includes(oid));
  const oids = absent.map(([, oid]) => oid);
  await fetchMissingBlobs(repo, remote, oids);
  const { sound } = examineBlobs(repo, oids);
  return new Map(absent.filter(([id, oid]) => sound.get(id) === oid));
}

async function listReplacedBlobs(
  { repo, remote }: Log,
  tip: string,
  known: string | null,
): Promise<[id: string, oid: string][]> {
  const range = [tip, ...(known ? [`^${known}`] : [])];
  const commits = gitOrNull(repo, ['rev-list', '--min-parents=1', ...range]);
  if (!commits) return [];
  // A treeless clone would otherwise make a request for each tree.
  if (configValue(repo, `remote.${remote}.partialclonefilter`)?.includes('tree:')) {
    const trees = git(repo, ['rev-list', '--format=%T', ...range]).match(/^\w+$/gm);
    await fetchMissingBlobs(repo, remote, trees ?? []);
  }
  const folders = [...diffOneLevel(repo, commits).matchAll(CHANGED_FOLDER)];
  if (folders.length === 0) return [];
  const emptyTree = folders.some(([, mode]) => mode !== '040000')
    ? git(repo, ['hash-object', '-t', 'tree', '--stdin'], { input: '' })
    : null;
  const pairs = folders.map(
    ([, mode, old, now]) => `${old} ${mode === '040000' ? now : emptyTree}`,
  );
  const files = diffOneLevel(repo, [...new Set(pairs)].join('\n')).matchAll(CHANGED_EVENT);
  return [...files].map(([, oid = '', id = '']) => [id, oid]);
}

/** Lists what was removed or changed. Each line of `subjects` is a commit, or a pair of trees. */
function diffOneLevel(repo: Repository, subjects: string): string {
  const flags = ['--stdin', '-m', '--no-renames', '--no-commit-id', '--diff-filter=DMT'];
  return git(repo, ['diff-tree', ...flags], { input: `${subjects}\n` });
}
