// Records when each host last called a hook in this clone, as the modification time of an empty
// file.
import fs from 'node:fs';
import path from 'node:path';
import type { Repository } from '../../git/repository.js';
import { statePath } from '../../system/state-files.js';

/** Normally makes one system call, because it runs on every edit. Never throws. */
export function recordCall(repo: Repository, host: string, now: Date): void {
  const file = statePath(repo, 'calls', host);
  try {
    fs.utimesSync(file, now, now);
  } catch {
    try {
      fs.mkdirSync(path.dirname(file), { recursive: true });
      fs.writeFileSync(file, '');
    } catch {
      // The disk is full or read-only.
    }
  }
}

export function readLastCallTime(repo: Repository, host: string): Date | undefined {
  return fs.statSync(statePath(repo, 'calls', host), { throwIfNoEntry: false })?.mtime;
}
