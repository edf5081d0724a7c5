import { type AgentSite, disconnectHost } from '../../agents/connect/connection.js';
import { removeInstructions } from '../../agents/connect/instructions.js';
import { HOSTS } from '../../agents/hosts.js';
import { isUserError } from '../../domain/errors.js';
import type { Repository } from '../../git/repository.js';
import { removeGitHooks } from '../../install/git-hooks/install.js';
import type { HookSite } from '../../install/git-hooks/layout.js';
import { keepOriginals } from '../../install/originals.js';
import type { Plan } from '../../install/plan.js';
import { statePath } from '../../system/state-files.js';
import { planCiRemoval } from './ci-job.js';

export function originalsFile(repo: Repository): string {
  return statePath(repo, 'originals.json');
}

/** Takes git-decide out of every agent's project files. */
export function removeFromAgents(plan: Plan, site: AgentSite): void {
  const { root } = site;
  if (root === null) return;
  for (const host of HOSTS) orWarn(plan, () => disconnectHost(plan, site, host, 'project'));
  orWarn(plan, () => removeInstructions(plan, root));
}

export function removeCiJobs(plan: Plan, { root }: AgentSite): void {
  if (root !== null) orWarn(plan, () => planCiRemoval(plan, root));
}

/** Saves what `uninstall` could not work out from the edited files alone. */
export function prepareForRemoval(
  plan: Plan,
  repo: Repository,
  site: AgentSite,
  hooks?: HookSite,
): void {
  keepOriginals(plan, originalsFile(repo), (trial) => {
    removeFromAgents(trial, site);
    removeCiJobs(trial, site);
    if (hooks) orWarn(trial, () => removeGitHooks(trial, hooks));
  });
}

/**
 * Turns a UserError into a warning, so that one unreadable file does not stop the others from being
 * uninstalled.
 */
export function orWarn(plan: Plan, step: () => void): void {
  try {
    step();
  } catch (error) {
    if (!isUserError(error)) throw error;
    plan.warn(`${error.message} It was left as it is.`);
  }
}
