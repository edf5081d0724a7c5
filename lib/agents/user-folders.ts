import os from 'node:os';
import path from 'node:path';
import type { UserFolders } from './host.js';

export function findUserFolders(env: UserFolders['env']): UserFolders {
  const home = env.HOME || env.USERPROFILE || os.homedir();
  const config = env.XDG_CONFIG_HOME || path.join(home, '.config');
  const applicationsByPlatform: Record<string, string | undefined> = {
    darwin: path.join(home, 'Library/Application Support'),
    win32: env.APPDATA,
  };
  return {
    home,
    config,
    applications: applicationsByPlatform[process.platform] ?? config,
    env,
  };
}
