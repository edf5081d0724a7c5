import { setLocalConfig } from '../git/config.js';
import { git, tryGit } from '../git/run.js';
import { LOG_REF, type Log, NOTES_REF, notesTrackingRef, trackingRef } from './log.js';
import { renamedRemote } from './remote-name.js';

/** The log's name on the remote. */
export function remoteLogRef({ branch }: Log): string {
  return branch === null ? LOG_REF : `refs/heads/${branch}`;
}

// Globs, because `git pull` fails on an exact refspec that the remote lacks. Never onto the live
// ref, which a forced or pruning fetch would overwrite.
export function refspecsOf(log: Log, remote: string): string[] {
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

/** What makes a plain `git pull` bring the log from its remote, and from no other. */
export function planRefspecs(log: Log): RefspecChange[] {
  const { remote } = log;
  const wanted =
    remote === null ? [] : refspecsOf(log, remote).map((refspec) => ({ remote, refspec }));
  const present = planRefspecRemoval(log);
  const among = (list: typeof wanted, one: (typeof wanted)[number]): boolean =>
    list.some((other) => other.remote === one.remote && other.refspec === one.refspec);
  return [
    ...present.filter((one) => !among(wanted, one)),
    ...wanted
      .filter((one) => !among(present, one))
      .map((one) => ({ action: 'add' as const, ...one })),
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
  // The old refspec is the only trace of a rename, so the new name is recorded before it goes.
  const renamed = changes.some(({ action }) => action === 'add') && renamedRemote(repo);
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
