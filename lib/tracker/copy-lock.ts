// One process at a time changes the copy. Readers need no lock, since each file is replaced whole.
import fs from 'node:fs';
import lockfile from 'proper-lockfile';
import { UserError } from '../domain/errors.js';
import { statePath } from '../system/state-files.js';
import { copyFolder } from './copy.js';

/** The holder renews its lock. A lock that a killed process left expires after this long. */
const STALE_MS = 10_000;
/** Long enough to outlast a lock that nobody renews. */
const RETRIES = { retries: 26, factor: 1, minTimeout: 500 };

/** `work` must call `requireLock` before each write, since a sleeping process can lose the lock. */
export async function withCopyLock<T>(
  stateDir: string,
  work: (requireLock: () => void) => T | Promise<T>,
): Promise<T> {
  fs.mkdirSync(stateDir, { recursive: true });
  let isLost = false;
  const onCompromised = (): void => {
    isLost = true;
  };
  const lockfilePath = statePath({ stateDir }, 'tracker.lock');
  const options = {
    lockfilePath,
    realpath: false,
    stale: STALE_MS,
    retries: RETRIES,
    onCompromised,
  };
  const release = await lockfile.lock(copyFolder(stateDir), options).catch((error) => {
    throw error.code === 'ELOCKED' ? copyBusyError() : error;
  });
  try {
    return await work(() => {
      if (isLost) throw copyBusyError();
    });
  } finally {
    if (!isLost) await release();
  }
}

function copyBusyError(): UserError {
  return new UserError('busy', 'Another fetch of the tracker is running in this clone.', {
    hint: 'Wait for it to end, and try again.',
  });
}
