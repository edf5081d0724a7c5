import { type AgentSetup, disconnectHost } from '../../agents/connect/connection.js';
import { removeInstructions } from '../../agents/connect/instructions.js';
import { HOSTS } from '../../agents/hosts.js';
import { isUserError } from '../../domain/errors.js';
import type { Repository } from '../../git/repository.js';
import { removeGitHooks } from '../../install/git-hooks/install.js';
import type { HookSetup } from '../../install/git-hooks/layout.js';
import { saveOriginals } from '../../install/originals.js';
import type { Plan } from '../../install/plan.js';
import { statePath } from '../../system/state-files.js';
import { planCiRemoval } from './ci-job.js';

export function originalsFile(repo: Repository): string {
  return statePath(repo, 'originals.json');
}

/** Plans the file that makes every hook do nothing in this clone, or its removal. */
export function planOffSwitch(plan: Plan, repo: Repository, isOff: boolean): void {
  const entry = isOff ? { bytes: Buffer.alloc(0), mode: 0o644 } : null;
  plan.put(statePath(repo, 'off'), entry, "switches the team's hooks off in this clone");
}

/** Takes git-decide out of every agent's project files. */
export function removeFromAgents(plan: Plan, site: AgentSetup): void {
  const { root } = site;
  if (root === null) return;
  for (const host of HOSTS) runOrWarn(plan, () => disconnectHost(plan, site, host, 'project'));
  runOrWarn(plan, () => removeInstructions(plan, root));
}

export function removeCiJobs(plan: Plan, { root }: AgentSetup): void {
  if (root !== null) runOrWarn(plan, () => planCiRemoval(plan, root));
}

/** Saves what `uninstall` could not work out from the edited files alone. */
export function prepareForRemoval(
  plan: Plan,
  repo: Repository,
  site: AgentSetup,
  hooks?: HookSetup,
): void {
  saveOriginals(plan, originalsFile(repo), (trial) => {
    removeFromAgents(trial, site);
    removeCiJobs(trial, site);
    if (hooks) runOrWarn(trial, () => removeGitHooks(trial, hooks));
  });
}

/**
 * Turns a UserError into a warning, so that one unreadable file does not stop the others from being
 * uninstalled.
 */
export function runOrWarn(plan: Plan, step: () => void): void {
  try {
    step();
  } catch (error) {
    if (!isUserError(error)) throw error;
    plan.warn(`${error.message} It was left as it is.`);
  }
}
