import { resolveCommit } from '../refs.js';
import type { Repository } from '../repository.js';
import { gitOrNull } from '../run.js';

const OWN_COMMIT = /^\w+ commit(?: \((?:amend|initial)\))?:/;

/**
 * Where HEAD stood before the commits made here since it was at `start`. A pull, a merge or a
 * checkout brings in other people's work, so the search ends there. Null is before any commit.
 */
export function beforeOwnCommits(repo: Repository, start: string | null): string | null {
  const head = resolveCommit(repo, 'HEAD');
  if (head === start) return head;
  const log = gitOrNull(repo, [
    'log',
    '-g',
    '-n500',
    '--no-show-signature',
    '--format=%H %gs',
    'HEAD',
    '--',
  ]);
  if (!log) return head;
  const move = log
    .split('\n')
    .find((line) => line.startsWith(`${start} `) || !OWN_COMMIT.test(line));
  return move?.slice(0, move.indexOf(' ')) ?? start;
}
