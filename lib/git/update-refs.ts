import { UserError } from '../domain/errors.js';
import { clearDeadLock } from './ref-locks.js';
import { isAncestor, readRef } from './refs.js';
import type { Repository } from './repository.js';
import { gitFailure, tryGitUnhooked } from './run.js';

export interface RefMove {
  name: string;
  /** Null means that the ref must not exist. */
  from: string | null;
  to: string;
}

const RETRY_LIMIT_MS = 60_000;

/**
 * Moves the refs by compare-and-swap, and confirms by reading them back. Returns false, with
 * nothing moved, if another writer came first.
 */
export function moveRefs(repo: Repository, moves: RefMove[], reason: string): boolean {
  const none = '0'.repeat(repo.sha256 ? 64 : 40);
  const input = moves
    .map(({ name, from, to }) => `update ${name} ${to} ${from ?? none}\n`)
    .join('');
  const args = ['-c', 'core.fsync=reference', 'update-ref', '--create-reflog', '-m', reason];
  const outcome = tryGitUnhooked(repo, [...args, '--stdin'], { input });
  // Git updates a ref by renaming its lock file. If the lock was removed and another writer took it
  // meanwhile, git reports success to us for that writer's value, and a failure to that writer.
  if (moves.every((move) => hasLanded(repo, move))) return true;
  if (outcome.ok || moves.some(({ name, from }) => readRef(repo, name) !== from)) return false;
  if (!/File exists|but expected|cannot lock references/.test(outcome.stderr)) {
    throw gitFailure('update-ref', outcome);
  }
  for (const { name } of moves) clearDeadLock(repo, name);
  return false;
}

function hasLanded(repo: Repository, { name, from, to }: RefMove): boolean {
  const now = readRef(repo, name);
  return now === to || (now !== null && now !== from && isAncestor(repo, to, now));
}

export const LOST_RACE = Symbol('lost race');

/** Runs `attempt` until it does not lose a race, waiting a random, growing time in between. */
export async function retryRaces<T>(
  what: string,
  attempt: () => Promise<T | typeof LOST_RACE> | T | typeof LOST_RACE,
): Promise<T> {
  const deadline = Date.now() + RETRY_LIMIT_MS;
  for (let round = 1; round <= 5 || Date.now() < deadline; round++) {
    const result = await attempt();
    if (result !== LOST_RACE) return result;
    await new Promise((wake) => setTimeout(wake, Math.random() * Math.min(20 * round, 400)));
  }
  throw new UserError(
    'git',
    `Could not update ${what}: other processes kept changing it at the same time.`,
    {
      hint: 'Nothing was lost. Run the command again, once other git commands in this repository have finished.',
    },
  );
}
