import path from 'node:path';
import type { AgentSetup } from '../../agents/connect/connection.js';
import { findUserFolders } from '../../agents/user-folders.js';
import { readConfigPaths } from '../../git/config.js';
import { listPlainLinks } from '../../git/plain-links.js';
import type { Repository } from '../../git/repository.js';
import { listWorktreeRoots } from '../../git/worktrees.js';
import { isForwardFolder } from '../../install/git-hooks/forward.js';
import type { HookSetup } from '../../install/git-hooks/layout.js';
import { Plan } from '../../install/plan.js';
import type { Workspace } from '../../project/workspace.js';

/** The config key that holds the repository's own core.hooksPath while ours takes its place. */
export const FORMER_HOOKS_PATH = 'decide.formerHooksPath';

export function newPlan(repo: Repository | null): Plan {
  return new Plan(repo ? listPlainLinks(repo) : []);
}

export function buildAgentSite({ env, program }: Workspace, repo: Repository | null): AgentSetup {
  return {
    root: repo?.root ?? null,
    folders: findUserFolders(env),
    program: [program.node, program.bin],
    templates: path.join(program.bin, '../../hooks'),
  };
}

export function buildHookSite({ program }: Workspace, repo: Repository): HookSetup {
  const values = readConfigPaths(repo, 'core.hooksPath');
  const former = isForwardFolder(values.at(-1)) ? readConfigPaths(repo, FORMER_HOOKS_PATH) : [];
  return {
    root: repo.root,
    worktrees: listWorktreeRoots(repo),
    gitDir: repo.commonDir,
    hooksPath: [...values, ...former].findLast((value) => !isForwardFolder(value)) ?? null,
    shims: path.join(program.bin, '../../hooks'),
  };
}
