// Git's lock on a ref does not say whose it is, and on a slow disk a live one is old too.
// So it is taken for dead only when no process is left that could have made it.
import fs from 'node:fs';
import path from 'node:path';
import {
  listProcesses,
  type OtherProcess,
  openFilesOf,
  workingFolderOf,
} from '../system/process-list.js';
import { detachedEnv, type Repository } from './repository.js';
import { gitOrNull, type Place } from './run.js';

type Site = Place & Pick<Repository, 'commonDir'>;

// A younger lock is never looked into. An older one is not that of a process which has just begun,
// as another writer's try for the same lock has.
const YOUNG_LOCK_MS = 3000;
const YOUNG_PROCESS_MS = 2000;
// Where other processes cannot be seen, age is all there is to go by.
const UNSEEN_OWNER_MS = 45_000;

const WRITERS =
  /(?:^| )(?:update-ref|pack-refs|refs|notes|receive-pack|reflog (?:expire|delete))(?: |$)/;
// These wait long for a remote or a hook, and lock only the refs that they fetch to.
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
  for (const name of locks.filter((one) => one.endsWith('.lock')))
    removeIfDead({ ...place, commonDir: place.cwd }, path.join(place.cwd, name), true);
}

function removeIfDead(site: Site, lock: string, isFetchedTo: boolean): void {
  const stat = (): fs.Stats | undefined => fs.statSync(lock, { throwIfNoEntry: false });
  const before = stat();
  const age = before ? Math.abs(Date.now() - before.mtimeMs) : 0;
  if (age <= YOUNG_LOCK_MS) return;
  const mayOwn = (one: OtherProcess): boolean =>
    openFilesOf(one).includes(lock) || (movesRefs(one, isFetchedTo) && mayWorkIn(site, one));
  const others = olderOthers(site);
  if (others ? others.some(mayOwn) : age <= UNSEEN_OWNER_MS) return;
  // Another writer may have cleared it meanwhile, and taken a new one.
  const now = stat();
  if (now?.ino === before?.ino && now?.mtimeMs === before?.mtimeMs)
    fs.rmSync(lock, { force: true });
}

/** Without those that run us, as a hook: they wait for us, and hold no lock that we could wait for. */
function olderOthers(place: Place): OtherProcess[] | null {
  const all = listProcesses(place);
  if (all === null) return null;
  const others = new Map(all.map((one) => [one.pid, one]));
  for (let one = others.get(process.pid); one; one = others.get(one.parent)) others.delete(one.pid);
  return [...others.values()].filter(({ ageMs }) => ageMs >= YOUNG_PROCESS_MS);
}

function movesRefs({ args }: OtherProcess, isFetchedTo: boolean): boolean {
  const words = /(?:^|[\\/])git(?:\.exe)?[ -](.*)/s.exec(args.join(' '))?.[1] ?? '';
  return WRITERS.test(words) || (isFetchedTo && FETCHERS.test(words));
}

/** False only where it is known to be in another repository. */
function mayWorkIn({ env, commonDir }: Site, one: OtherProcess): boolean {
  const cwd = workingFolderOf(one);
  if (cwd === null || one.args.some((arg) => arg.startsWith('--git-dir'))) return true;
  const args = ['-C', cwd, 'rev-parse', '--path-format=absolute', '--git-common-dir'];
  const found = gitOrNull({ cwd: commonDir, env: detachedEnv(env) }, args);
  return found === null ? fs.existsSync(cwd) : path.normalize(found) === commonDir;
}
