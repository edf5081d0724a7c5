import path from 'node:path';
import type { AgentSite } from '../../agents/connect/connection.js';
import { userFolders } from '../../agents/user-folders.js';
import { configPaths } from '../../git/config.js';
import { plainLinks } from '../../git/plain-links.js';
import type { Repository } from '../../git/repository.js';
import { worktreeRoots } from '../../git/worktrees.js';
import { isForwardFolder } from '../../install/git-hooks/forward.js';
import type { HookSite } from '../../install/git-hooks/layout.js';
import { Plan } from '../../install/plan.js';
import type { Workspace } from '../../project/workspace.js';

/** The config key that holds the repository's own core.hooksPath while ours takes its place. */
export const FORMER_HOOKS_PATH = 'decide.formerHooksPath';

export function newPlan(repo: Repository | null): Plan {
  return new Plan(repo ? plainLinks(repo) : []);
}

export function agentSite({ env, program }: Workspace, repo: Repository | null): AgentSite {
  return {
    root: repo?.root ?? null,
    folders: userFolders(env),
    program: [program.node, program.bin],
    templates: path.join(program.bin, '../../hooks'),
  };
}

export function hookSite({ program }: Workspace, repo: Repository): HookSite {
  const values = configPaths(repo, 'core.hooksPath');
  const former = isForwardFolder(values.at(-1)) ? configPaths(repo, FORMER_HOOKS_PATH) : [];
  return {
    root: repo.root,
    worktrees: worktreeRoots(repo),
    gitDir: repo.commonDir,
    hooksPath: [...values, ...former].findLast((value) => !isForwardFolder(value)) ?? null,
    shims: path.join(program.bin, '../../hooks'),
  };
}
