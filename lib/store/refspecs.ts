import { setLocalConfig } from '../git/config.js';
import { git, tryGit } from '../git/run.js';
import { LOG_REF, type Log, NOTES_REF, notesTrackingRef, trackingRef } from './log.js';
import { findRenamedRemote } from './remote-name.js';

/** Returns the name of the log's ref on the remote. */
export function remoteLogRef({ branch }: Log): string {
  return branch === null ? LOG_REF : `refs/heads/${branch}`;
}

// The refspecs are globs, because `git pull` fails on an exact refspec that the remote lacks. They
// never fetch onto our own log's ref, which a forced or pruning fetch would overwrite.
export function buildRefspecs(log: Log, remote: string): string[] {
  if (log.branch !== null) return [`+${remoteLogRef(log)}*:${trackingRef(remote)}*`];
  return [
    `+refs/decisions/*:refs/decisions-remotes/${remote}/*`,
    `+${NOTES_REF}*:${notesTrackingRef(remote)}*`,
  ];
}

export interface RefspecChange {
  action: 'add' | 'remove';
  remote: string;
  refspec: string;
}

/**
 * Plans the changes that make a plain `git pull` fetch the log from its remote, and from no other
 * remote.
 */
export function planRefspecs(log: Log): RefspecChange[] {
  const { remote } = log;
  const wanted =
    remote === null ? [] : buildRefspecs(log, remote).map((refspec) => ({ remote, refspec }));
  const present = planRefspecRemoval(log);
  const contains = (list: typeof wanted, entry: (typeof wanted)[number]): boolean =>
    list.some((other) => other.remote === entry.remote && other.refspec === entry.refspec);
  return [
    ...present.filter((entry) => !contains(wanted, entry)),
    ...wanted
      .filter((entry) => !contains(present, entry))
      .map((entry) => ({ action: 'add' as const, ...entry })),
  ];
}

export function planRefspecRemoval({ repo }: Pick<Log, 'repo'>): RefspecChange[] {
  return Object.entries(repo.config).flatMap(([key, values]) => {
    const remote = /^remote\.(.+)\.fetch$/.exec(key)?.[1];
    const ours = values.filter((refspec) => refspec.includes(':refs/decisions-remotes'));
    return remote ? ours.map((refspec) => ({ action: 'remove' as const, remote, refspec })) : [];
  });
}

export function applyRefspecs({ repo }: Pick<Log, 'repo'>, changes: RefspecChange[]): void {
  // The old refspec is the only trace of a renamed remote, so the new name is recorded before that
  // refspec is removed.
  const renamed = changes.some(({ action }) => action === 'add') && findRenamedRemote(repo);
  if (renamed) {
    setLocalConfig(repo, 'decide.remote', renamed);
    repo.config['decide.remote'] = [renamed];
  }
  for (const { action, remote, refspec } of changes) {
    const key = `remote.${remote}.fetch`;
    const others = (repo.config[key] ?? []).filter((value) => value !== refspec);
    if (action === 'remove') tryGit(repo, ['config', '--fixed-value', '--unset-all', key, refspec]);
    else git(repo, ['config', '--fixed-value', '--replace-all', key, refspec, refspec]);
    repo.config[key] = action === 'add' ? [...others, refspec] : others;
  }
}
