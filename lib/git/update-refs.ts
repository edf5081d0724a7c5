import fs from 'node:fs';
import path from 'node:path';
import { UserError } from '../domain/errors.js';
import { readRef } from './refs.js';
import type { Repository } from './repository.js';
import { gitFailure, tryGitUnhooked } from './run.js';

export interface RefMove {
  name: string;
  /** Null: the ref must not exist. */
  from: string | null;
  to: string;
}

// Git holds a ref's lock for milliseconds. One this old belongs to a process that was killed.
const STALE_LOCK_MS = 3000;
const PATIENCE_MS = 60_000;

/** Compare-and-swap. False if another writer came first, and then nothing has moved. */
export function moveRefs(repo: Repository, moves: RefMove[], reason: string): boolean {
  const none = '0'.repeat(repo.sha256 ? 64 : 40);
  const input = moves
    .map(({ name, from, to }) => `update ${name} ${to} ${from ?? none}\n`)
    .join('');
  const args = ['-c', 'core.fsync=reference', 'update-ref', '--create-reflog', '-m', reason];
  const outcome = tryGitUnhooked(repo, [...args, '--stdin'], { input });
  if (outcome.ok) return true;
  if (moves.some(({ name, from }) => readRef(repo, name) !== from)) return false;
  if (!/File exists|but expected|cannot lock references/.test(outcome.stderr)) {
    throw gitFailure('update-ref', outcome);
  }
  for (const { name } of moves) clearStaleLock(repo, name);
  return false;
}

/** Removes the lock that a killed process left on one of our own refs. */
export function clearStaleLock(repo: Repository, name: string): void {
  if (!repo.reftable) removeIfStale(path.join(repo.commonDir, `${name}.lock`));
}

/** Removes the locks that a killed fetch left in a repository that is wholly ours. */
export function clearStaleLocks(gitDir: string): void {
  const refs = path.join(gitDir, 'refs');
  const names = fs.existsSync(refs)
    ? fs.readdirSync(refs, { recursive: true, encoding: 'utf8' })
    : [];
  const locks = [...fs.readdirSync(gitDir), ...names.map((name) => `refs/${name}`)];
  for (const name of locks.filter((one) => one.endsWith('.lock'))) {
    removeIfStale(path.join(gitDir, name));
  }
}

function removeIfStale(lock: string): void {
  const stats = fs.statSync(lock, { throwIfNoEntry: false });
  if (stats && Math.abs(Date.now() - stats.mtimeMs) > STALE_LOCK_MS)
    fs.rmSync(lock, { force: true });
}

export const LOST_RACE = Symbol('lost race');

/** Runs `attempt` until it does not lose a race, waiting a random, growing time in between. */
export async function retryRaces<T>(
  what: string,
  attempt: () => Promise<T | typeof LOST_RACE> | T | typeof LOST_RACE,
): Promise<T> {
  const deadline = Date.now() + PATIENCE_MS;
  for (let round = 1; round <= 5 || Date.now() < deadline; round++) {
    const result = await attempt();
    if (result !== LOST_RACE) return result;
    await new Promise((wake) => setTimeout(wake, Math.random() * Math.min(20 * round, 400)));
  }
  throw new UserError('git', `Could not update ${what}: other writers kept coming first.`, {
    hint: 'Nothing was lost. Run the command again.',
  });
}
