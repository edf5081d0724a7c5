// Detects the damage that a crash or a disk fault can do to a ref, and makes the repairs that git
// needs before it will move the ref again.

import fs from 'node:fs';
import path from 'node:path';
import { readOrNull, renameOver } from '../system/files.js';
import { statePath } from '../system/state-files.js';
import { describeObjects } from './objects.js';
import { readRef } from './refs.js';
import type { Repository } from './repository.js';
import { gitFailure, tryGit, tryGitUnhooked } from './run.js';

/**
 * Returns git's error message if any object reachable from `tip` is missing or unreadable, and
 * otherwise null.
 */
export function findDamageUnderTip(repo: Repository, tip: string): string | null {
  // With `--missing`, git 2.45 and later do not report a tip that is itself missing.
  if (describeObjects(repo, [tip])[0] === null) return `${tip} is missing`;
  const walk = ['rev-list', '--verify-objects', '--quiet', '--missing=allow-promisor', tip, '--'];
  const { ok, stderr } = tryGit(repo, walk);
  return ok ? null : stderr;
}

/** As `findDamageUnderTip`, for a ref. The ref's own file may also be truncated. */
export function findRefDamage(repo: Repository, name: string): string | null {
  const tip = readRef(repo, name);
  if (tip !== null) return findDamageUnderTip(repo, tip);
  return hasRefFile(repo, name) ? 'its file names no commit' : null;
}

/**
 * Lists the commits that the ref has pointed at, newest first. The reflog is read directly, because
 * git will not list a reflog whose tip is missing.
 */
export function listEarlierTips(repo: Repository, name: string): string[] {
  const lines = readOrNull(path.join(repo.commonDir, 'logs', name))?.toString() ?? '';
  return [...new Set(lines.match(/(?<=^[0-9a-f]+ )[0-9a-f]{40,64}/gm)?.reverse())];
}

/** Lists the trees that no commit refers to, such as the tree of a lost commit. */
export function listDanglingTrees(repo: Repository): string[] {
  const { stdout } = tryGitUnhooked(repo, ['fsck', '--connectivity-only', '--no-progress']);
  return stdout.toString().match(/(?<=^dangling tree )\w+/gm) ?? [];
}

/**
 * Moves corrupt loose objects to our `corrupt` folder, without deleting them. Git neither reads nor
 * replaces an object whose file is truncated.
 */
export function setAsideCorruptObjects(repo: Repository): void {
  const { inflateSync } = process.getBuiltinModule('node:zlib');
  const objects = path.join(repo.commonDir, 'objects');
  for (const folder of fs.readdirSync(objects).filter((name) => /^[0-9a-f]{2}$/.test(name))) {
    for (const name of fs.readdirSync(path.join(objects, folder))) {
      const file = path.join(objects, folder, name);
      try {
        if (/^[0-9a-f]+$/.test(name)) inflateSync(fs.readFileSync(file));
      } catch (error) {
        if (!(error as NodeJS.ErrnoException).code?.startsWith('Z_')) continue;
        fs.mkdirSync(statePath(repo, 'corrupt'), { recursive: true });
        renameOver(file, statePath(repo, 'corrupt', folder + name));
      }
    }
  }
}

/** Removes a ref's file if it names no commit, because git cannot even lock such a ref. */
export function removeBrokenRefFile(repo: Repository, name: string): void {
  if (hasRefFile(repo, name) && readRef(repo, name) === null)
    fs.rmSync(path.join(repo.commonDir, name));
}

export function deleteRef(repo: Repository, name: string): void {
  const outcome = tryGitUnhooked(repo, ['update-ref', '--no-deref', '-d', name]);
  if (!outcome.ok) throw gitFailure('update-ref', outcome);
}

/** Drops the entries that lead to lost objects, on which `git gc` would fail. */
export function repairReflog(repo: Repository, name: string): void {
  const keep = ['--expire=never', '--expire-unreachable=never'];
  tryGitUnhooked(repo, ['reflog', 'expire', '--stale-fix', ...keep, name]);
}

function hasRefFile({ commonDir, reftable }: Repository, name: string): boolean {
  return !reftable && readOrNull(path.join(commonDir, name)) !== null;
}
