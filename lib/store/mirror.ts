// A mirror keeps another repository's decisions in a bare repository of their own, so that they are
// never pushed with ours. A mirror's log is read like any other log.
import path from 'node:path';
import type { Followed } from '../domain/settings.js';
import { detachedEnv, type Repository } from '../git/repository.js';
import type { Env } from '../git/run.js';
import { checksumOfText, readChecked, writeChecked } from '../system/checked-file.js';
import { STATE_FOLDER, statePath, worktreeStatePath } from '../system/state-files.js';
import type { Trust } from './log.js';

export interface MirrorState {
  sha256: boolean;
  /** The other repository's own reviewers. */
  trust: Trust;
  /**
   * The commit that was read, from the other repository's log or from the branch that holds its
   * documents.
   */
  commit: string;
  fetchedAt: string;
  /** Whether that commit was asked for by its id. */
  pinned: boolean;
  /**
   * The files on the other repository's default branch. Set where it has `rulings: merge` and is
   * not pinned.
   */
  files?: MirroredFiles | undefined;
}

/** Where a mirror's ruling files and ADRs are. */
export interface MirroredFiles {
  folder: string;
  /** The commit that holds the files. */
  base: string;
  /** A mirror has no branch of its own. Earlier releases read this field. */
  own: null;
  adr: string[];
}

export function followedMirrorPath(repo: Repository, { name, url }: Followed): string {
  return statePath(repo, 'follow', `${name}-${checksumOfText(url)}.git`);
}

/** Returns null until a fetch has completed. */
export function readMirrorState<State extends MirrorState = MirrorState>(
  folder: string,
): State | null {
  return readChecked<State>(worktreeStatePath({ gitDir: folder }, 'mirror'));
}

/**
 * As `readMirrorState`, but also returns null where `.decide.yml` has changed the pin since the fetch.
 */
export function readFollowedState(repo: Repository, followed: Followed): MirrorState | null {
  const state = readMirrorState(followedMirrorPath(repo, followed));
  return state && followed.pin === (state.pinned ? state.commit : null) ? state : null;
}

export function saveMirrorState(folder: string, state: MirrorState): boolean {
  return writeChecked(worktreeStatePath({ gitDir: folder }, 'mirror'), state);
}

export function openMirrorRepository(folder: string, env: Env, sha256: boolean): Repository {
  return {
    root: null,
    gitDir: folder,
    commonDir: folder,
    stateDir: path.join(folder, STATE_FOLDER),
    sha256,
    reftable: false,
    config: {},
    cwd: folder,
    env: { ...detachedEnv(env), GIT_DIR: folder },
  };
}
