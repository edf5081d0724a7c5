import path from 'node:path';
import type { Env } from '../../../git/run.js';

const RUNNER_BIN_FOLDER = /[\\/](?:node_modules[\\/]\.bin|yarn--[\d.-]+)$/;
const PNP_FLAG = /--[\w-]+[ =](?:"[^"]*\.pnp\.[^"]*"|\S*\.pnp\.\S*)/g;

/**
 * Returns `env` without what `npx`, `yarn` or `pnpm` adds for a command, since a plain `git commit`
 * runs without it.
 */
export function withoutPackageRunnerEnv(env: Env): Env {
  if (!env.npm_config_user_agent && !env.BERRY_BIN_FOLDER) return env;
  const isOwn = (folder: string): boolean =>
    folder !== env.BERRY_BIN_FOLDER && !RUNNER_BIN_FOLDER.test(folder);
  // Windows spells it Path.
  const name = Object.keys(env).find((key) => /^path$/i.test(key)) ?? 'PATH';
  return {
    ...env,
    [name]: env[name]?.split(path.delimiter).filter(isOwn).join(path.delimiter),
    NODE_OPTIONS: env.NODE_OPTIONS?.replace(PNP_FLAG, ''),
  };
}
