import path from 'node:path';
import { readOrNull } from '../system/files.js';
import { configValue } from './checkout.js';
import type { Repository } from './repository.js';
import { git, gitOrNull } from './run.js';

/** Returns the object that a shared ref (not HEAD) points at, or null if there is no such ref. */
export function readRef(repo: Repository, name: string): string | null {
  if (repo.reftable) return gitOrNull(repo, ['rev-parse', '-q', '--verify', name]);
  // The loose file is read first. `pack-refs` writes the pack before it deletes that file, so a ref
  // that exists is never missed.
  const loose = readLoose(repo, name);
  if (loose === null) return readPacked(repo, name);
  if (/^(?:[0-9a-f]{40}|[0-9a-f]{64})$/.test(loose)) return loose;
  return gitOrNull(repo, ['rev-parse', '-q', '--verify', name]);
}

/** Returns the tip of each named ref that exists, by name. */
export function readRefs(repo: Repository, names: string[]): Record<string, string> {
  const rows = repo.reftable
    ? git(repo, ['for-each-ref', '--format=%(refname) %(objectname)', ...names])
        .split('\n')
        .map((row) => row.split(' '))
    : names.map((name) => [name, readRef(repo, name)]);
  return Object.fromEntries(rows.filter(([name, tip]) => tip && names.includes(name ?? '')));
}

/** Returns the commit that a user's revision names, or null. */
export function resolveCommit(repo: Repository, revision: string): string | null {
  return gitOrNull(repo, [
    'rev-parse',
    '-q',
    '--verify',
    '--end-of-options',
    `${revision}^{commit}`,
  ]);
}

export function isAncestor(repo: Repository, older: string, newer: string): boolean {
  return gitOrNull(repo, ['merge-base', '--is-ancestor', older, newer]) !== null;
}

export function listRefsWithReflogs(repo: Repository, patterns: string[]): string[] {
  const names = gitOrNull(repo, ['for-each-ref', '--format=%(refname)', ...patterns]) ?? '';
  return names.split('\n').filter((name) => gitOrNull(repo, ['reflog', 'exists', name]) !== null);
}

export interface Head {
  /** Null where HEAD is detached. */
  branch: string | null;
  /** Null before the first commit. */
  commit: string | null;
}

/** Returns the branch and commit that this worktree has checked out. */
export function readHead(repo: Repository): Head {
  const target = repo.reftable
    ? (gitOrNull(repo, ['symbolic-ref', '-q', 'HEAD']) ?? resolveCommit(repo, 'HEAD'))
    : readOrNull(path.join(repo.gitDir, 'HEAD'))?.toString().trim().replace('ref: ', '');
  if (!target?.startsWith('refs/')) return { branch: null, commit: target ?? null };
  return { branch: target.replace('refs/heads/', ''), commit: readRef(repo, target) };
}

export interface Branch {
  name: string;
  tip: string;
}

/** Returns the remote's default branch as last fetched, or null if it is not known. */
export function findRemoteDefaultBranch(repo: Repository, remote: string): Branch | null {
  const prefix = `refs/remotes/${remote}/`;
  const head = repo.reftable
    ? gitOrNull(repo, ['symbolic-ref', '-q', `${prefix}HEAD`])
    : readLoose(repo, `${prefix}HEAD`)?.replace('ref: ', '');
  const named = head?.startsWith(prefix) ? [head.slice(prefix.length)] : [];
  return findFirstBranch(repo, prefix, [...named, ...listUsualBranchNames(repo)]);
}

/**
 * Returns the local default branch: the branch named like the remote's default, or else a branch
 * with a usual name, or else the only branch.
 */
export function findLocalDefaultBranch(repo: Repository, remote: string | null): Branch | null {
  const remoteDefault = remote && findRemoteDefaultBranch(repo, remote);
  if (remoteDefault) return findFirstBranch(repo, 'refs/heads/', [remoteDefault.name]);
  const usual = findFirstBranch(repo, 'refs/heads/', listUsualBranchNames(repo));
  if (usual) return usual;
  const listed = gitOrNull(repo, ['for-each-ref', '--format=%(refname:lstrip=2)', 'refs/heads/']);
  return listed && !listed.includes('\n') ? findFirstBranch(repo, 'refs/heads/', [listed]) : null;
}

function listUsualBranchNames(repo: Repository): string[] {
  return [
    ...new Set([configValue(repo, 'init.defaultbranch') ?? 'main', 'main', 'master', 'trunk']),
  ];
}

function findFirstBranch(repo: Repository, prefix: string, names: string[]): Branch | null {
  for (const name of names) {
    const tip = readRef(repo, prefix + name);
    if (tip) return { name, tip };
  }
  return null;
}

function readLoose(repo: Repository, name: string): string | null {
  return readOrNull(path.join(repo.commonDir, name))?.toString().trim() ?? null;
}

function readPacked(repo: Repository, name: string): string | null {
  const packed = readOrNull(path.join(repo.commonDir, 'packed-refs'));
  const end = packed?.indexOf(` ${name}\n`) ?? -1;
  return packed && end > 0 ? packed.toString('latin1', end - (repo.sha256 ? 64 : 40), end) : null;
}
