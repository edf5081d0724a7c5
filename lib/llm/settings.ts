import { IN_MODEL_COMMAND } from '../domain/settings.js';
import { configValue } from '../git/checkout.js';
import type { Repository } from '../git/repository.js';
import { requireUntracked } from '../git/untracked-settings.js';
import { type Endpoint, parseEndpoint } from './endpoint.js';

/** Returns a function that reads `decide.NAME` from git config. */
export function createModelSettingReader(repo: Repository): (name: string) => string | undefined {
  return (name) => configValue(repo, `decide.${name.toLowerCase()}`) ?? undefined;
}

/** Returns the server that the user's own git config names, or null. */
export function readModelEndpoint(repo: Repository): Endpoint | null {
  const setting = createModelSettingReader(repo);
  if (setting('modelUrl')) requireUntracked(repo, 'model');
  return parseEndpoint(setting, (name) => repo.env[name]);
}

/** Returns the shell command that the user's own git config names, or null. */
export function readModelCommand(repo: Repository): string | null {
  const command = createModelSettingReader(repo)('modelCommand')?.trim();
  if (!command || repo.env[IN_MODEL_COMMAND]) return null;
  requireUntracked(repo, 'model');
  return command;
}
