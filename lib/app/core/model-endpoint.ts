import { IN_MODEL_COMMAND } from '../../domain/settings.js';
import { configValue } from '../../git/checkout.js';
import type { Repository } from '../../git/repository.js';
import { type Endpoint, endpointOf } from '../../llm/endpoint.js';
import type { Project } from './project.js';
import { requireUntracked } from './untracked-settings.js';

/** Reads `decide.NAME` from git config. */
export function modelSettings(repo: Repository): (name: string) => string | undefined {
  return (name) => configValue(repo, `decide.${name.toLowerCase()}`) ?? undefined;
}

/** The server that the user's own git config names, or null. */
export function modelEndpoint({
  repo,
  workspace,
}: Pick<Project, 'repo' | 'workspace'>): Endpoint | null {
  const setting = modelSettings(repo);
  if (setting('modelUrl')) requireUntracked(repo, 'model');
  return endpointOf(setting, (name) => workspace.env[name]);
}

/** The shell command that the user's own git config names, or null. */
export function modelCommand({ repo, workspace }: Project): string | null {
  const command = modelSettings(repo)('modelCommand')?.trim();
  if (!command || workspace.env[IN_MODEL_COMMAND]) return null;
  requireUntracked(repo, 'model');
  return command;
}
