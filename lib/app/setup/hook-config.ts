import { INSTALL_ADVICE_KEY } from '../../agents/connect/hook-line.js';
import { readLocalConfig } from '../../git/config.js';
import type { Repository } from '../../git/repository.js';
import { isForwardFolder } from '../../install/git-hooks/forward.js';
import type { Workspace } from '../../project/workspace.js';
import type { ConfigEdits } from './changes.js';
import { FORMER_HOOKS_PATH } from './sites.js';

const HOOKS_PATH = 'core.hooksPath';

/**
 * Plans the local git config that the hooks need: the location of `program`, for a GUI with no Node
 * on its PATH, and the folder that forwards to hooks we may not edit. Pass null for both to remove
 * the config. Someone who has switched the hooks off is not told how to install git-decide.
 */
export function planHookConfig(
  repo: Repository,
  program: Workspace['program'] | null,
  forwarding: string | null,
  { switchOff = false } = {},
): ConfigEdits {
  const wanted: ConfigEdits = [
    ['decide.node', program?.node ?? null],
    ['decide.script', program?.bin ?? null],
    [INSTALL_ADVICE_KEY, switchOff ? 'false' : null],
    ...planHooksPath(repo, forwarding),
  ];
  return wanted.filter(([key, value]) => readLocalConfig(repo, key) !== value);
}

// The two edits are ordered so that nothing is lost if the command is killed between them.
function planHooksPath(repo: Repository, forwarding: string | null): ConfigEdits {
  const present = readLocalConfig(repo, HOOKS_PATH);
  const theirs = isForwardFolder(present) ? readLocalConfig(repo, FORMER_HOOKS_PATH) : present;
  if (forwarding === null)
    return [
      [HOOKS_PATH, theirs],
      [FORMER_HOOKS_PATH, null],
    ];
  return [
    [FORMER_HOOKS_PATH, theirs],
    [HOOKS_PATH, forwarding],
  ];
}
