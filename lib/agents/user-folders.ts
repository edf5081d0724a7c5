import os from 'node:os';
import path from 'node:path';
import type { UserFolders } from './host.js';

export function userFolders(env: UserFolders['env']): UserFolders {
  const home = env.HOME || env.USERPROFILE || os.homedir();
  const config = env.XDG_CONFIG_HOME || path.join(home, '.config');
  const elsewhere: Record<string, string | undefined> = {
    darwin: path.join(home, 'Library/Application Support'),
    win32: env.APPDATA,
  };
  return {
    home,
    config,
    applications: elsewhere[process.platform] ?? config,
    env,
  };
}
