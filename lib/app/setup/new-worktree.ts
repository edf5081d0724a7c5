import { openRepository, requireWorkTree } from '../../git/repository.js';
import { applyEdits } from '../../install/apply.js';
import { installInLefthook } from '../../install/git-hooks/lefthook.js';
import { Plan } from '../../install/plan.js';
import { notify, type Workspace } from '../../project/workspace.js';

/** Gives a worktree that was just added the untracked files that `init` wrote in the others. */
export function setUpWorktree(workspace: Workspace): void {
  const repo = openRepository(workspace.cwd, workspace.env);
  const root = requireWorkTree(repo);
  const plan = new Plan();
  installInLefthook(plan, root, repo.commonDir);
  applyEdits(plan.edits, [root]);
  for (const message of plan.warnings) notify(workspace, { message });
}
