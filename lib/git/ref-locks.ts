// Git's lock on a ref does not name its owner, and on a slow disk a lock that is in use can be old.
// So a lock is treated as dead only when no running process could have made it.
import fs from 'node:fs';
import path from 'node:path';
import {
  listOpenFiles,
  listProcesses,
  type OtherProcess,
  readWorkingFolder,
} from '../system/process-list.js';
import { detachedEnv, type Repository } from './repository.js';
import { gitOrNull, type Place } from './run.js';

type RepoPlace = Place & Pick<Repository, 'commonDir'>;

// A lock younger than YOUNG_LOCK_MS is never examined. An older lock cannot belong to a process
// younger than YOUNG_PROCESS_MS, such as another writer that is just trying for the same lock.
const YOUNG_LOCK_MS = 3000;
const YOUNG_PROCESS_MS = 2000;
// Where other processes cannot be seen, a lock is treated as dead once it is this old.
const UNSEEN_OWNER_MS = 45_000;

const WRITERS =
  /(?:^| )(?:update-ref|pack-refs|refs|notes|receive-pack|reflog (?:expire|delete))(?: |$)/;
// These commands can wait a long time for a remote or a hook, and lock only the refs that they
// fetch to.
const FETCHERS = /(?:^| )(?:fetch|push|remote)(?: |$)/;

/** Removes the lock on one of our own refs, if its owner is dead. */
export function clearDeadLock(repo: Repository, name: string): void {
  const isFetchedTo = name.startsWith('refs/decisions-remotes');
  if (!repo.reftable) removeIfDead(repo, path.join(repo.commonDir, `${name}.lock`), isFetchedTo);
}

/** Removes the locks that a killed fetch left in a bare repository that is wholly ours. */
export function clearDeadLocks(place: Place): void {
  const refs = path.join(place.cwd, 'refs');
  const names = fs.existsSync(refs)
    ? fs.readdirSync(refs, { recursive: true, encoding: 'utf8' })
    : [];
  const locks = [...fs.readdirSync(place.cwd), ...names.map((name) => `refs/${name}`)];
  for (const name of locks.filter((file) => file.endsWith('.lock')))
    removeIfDead({ ...place, commonDir: place.cwd }, path.join(place.cwd, name), true);
}

function removeIfDead(place: RepoPlace, lock: string, isFetchedTo: boolean): void {
  const stat = (): fs.Stats | undefined => fs.statSync(lock, { throwIfNoEntry: false });
  const before = stat();
  const age = before ? Math.abs(Date.now() - before.mtimeMs) : 0;
  if (age <= YOUNG_LOCK_MS) return;
  const mayOwn = (other: OtherProcess): boolean =>
    listOpenFiles(other).includes(lock) ||
    (mayMoveRefs(other, isFetchedTo) && mayWorkIn(place, other));
  const others = listPossibleOwners(place);
  const mayBeInUse = others ? others.some(mayOwn) : age <= UNSEEN_OWNER_MS;
  if (mayBeInUse) return;
  // Another writer may have removed the lock meanwhile, and taken a new lock.
  const now = stat();
  if (now?.ino === before?.ino && now?.mtimeMs === before?.mtimeMs)
    fs.rmSync(lock, { force: true });
}

/**
 * Lists the processes that are old enough to own a lock, or returns null if processes cannot be
 * seen. Our own ancestors, such as a git that runs us as a hook, are left out: they wait for us,
 * and hold no lock that we could wait for.
 */
function listPossibleOwners(place: Place): OtherProcess[] | null {
  const all = listProcesses(place);
  if (all === null) return null;
  const others = new Map(all.map((other) => [other.pid, other]));
  for (let ancestor = others.get(process.pid); ancestor; ancestor = others.get(ancestor.parent))
    others.delete(ancestor.pid);
  return [...others.values()].filter(({ ageMs }) => ageMs >= YOUNG_PROCESS_MS);
}

function mayMoveRefs({ args }: OtherProcess, isFetchedTo: boolean): boolean {
  const words = /(?:^|[\\/])git(?:\.exe)?[ -](.*)/s.exec(args.join(' '))?.[1] ?? '';
  return WRITERS.test(words) || (isFetchedTo && FETCHERS.test(words));
}

/** Returns false only where the process is known to work outside this repository. */
function mayWorkIn({ env, commonDir }: RepoPlace, other: OtherProcess): boolean {
  const cwd = readWorkingFolder(other);
  if (cwd === null || other.args.some((arg) => arg.startsWith('--git-dir'))) return true;
  const args = ['-C', cwd, 'rev-parse', '--path-format=absolute', '--git-common-dir'];
  const found = gitOrNull({ cwd: commonDir, env: detachedEnv(env) }, args);
  return found === null ? fs.existsSync(cwd) : path.normalize(found) === commonDir;
}
