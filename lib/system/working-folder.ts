import fs from 'node:fs';
import path from 'node:path';

/**
 * Returns the folder in which the process was started. If that folder was deleted, this returns a
 * path that does not exist, and changes to a folder that does, because Node and many packages throw
 * whenever they ask for a working folder that is gone.
 */
export function resolveStartingFolder(): string {
  try {
    return process.cwd();
  } catch {
    process.chdir(path.sep);
    // A PWD that exists may be inherited from a parent process, and name some other repository.
    const { PWD = '' } = process.env;
    return path.isAbsolute(PWD) && !fs.existsSync(PWD) ? PWD : path.resolve('(deleted folder)');
  }
}
