import path from 'node:path';
import { findUserFolders } from '../../agents/user-folders.js';
import { setLocalConfig } from '../../git/config.js';
import { withoutIgnored } from '../../git/ignored.js';
import { pathInRepository, type Repository } from '../../git/repository.js';
import { applyEdits } from '../../install/apply.js';
import type { Plan, PlannedEdit } from '../../install/plan.js';
import { notify, type Workspace } from '../../project/workspace.js';
import type { RefspecChange } from '../../store/refspecs.js';
import { quoteForShell } from '../../system/shell.js';

/** One thing that a set-up command changed, or would change. */
export interface SetupChange {
  action: 'create' | 'update' | 'delete' | 'set' | 'unset';
  /** A git config key or a path. A path inside the repository is relative to its root. */
  target: string;
  detail: string;
}

export interface SetupReport {
  dryRun: boolean;
  changes: SetupChange[];
  /** What is left for the user to do. */
  next: NextStep[];
}

export interface NextStep {
  text: string;
  command?: string;
}

/** Keys of the repository's own git config, with their new values. Null unsets. */
export type ConfigEdits = [key: string, value: string | null][];

export function applyPlan(workspace: Workspace, repo: Repository | null, plan: Plan): void {
  const { home, config } = findUserFolders(workspace.env);
  const roots = repo ? [repo.cwd, path.join(repo.commonDir, 'hooks')] : [];
  applyEdits(plan.edits, [home, config, ...roots]);
}

export function applyConfig(repo: Repository, edits: ConfigEdits): void {
  for (const [key, value] of edits) setLocalConfig(repo, key, value);
}

/** Lists the plan's edits, and passes on its warnings. */
export function reportFileChanges(
  workspace: Workspace,
  repo: Repository | null,
  plan: Plan,
): SetupChange[] {
  for (const message of plan.warnings) notify(workspace, { message });
  return plan.edits.map((edit) => ({
    action: classifyEdit(edit),
    target: (repo && pathInRepository(repo, repo.cwd, edit.path)) ?? edit.path,
    detail: edit.purpose,
  }));
}

/** Warns of each file that the plan writes for the team, and that git would leave out of a commit. */
export function warnOfIgnored(plan: Plan, repo: Repository): void {
  const files = plan.edits.flatMap((edit) => pathInRepository(repo, repo.cwd, edit.path) ?? []);
  const shared = files.length > 0 ? withoutIgnored(repo, files) : [];
  for (const file of files.filter((name) => !shared.includes(name))) {
    plan.warn(
      `${file} is ignored by git, so teammates will not get it. To share it, run \`git add -f :/${quoteForShell(file)}\`.`,
    );
  }
}

/** Lists the changed files that teammates get: those in the working tree that git does not ignore. */
export function listTeamFiles(repo: Repository, changes: SetupChange[]): string[] {
  const files = changes
    .filter(({ action }) => action !== 'set' && action !== 'unset')
    .map(({ target }) => target)
    .filter((file) => !path.isAbsolute(file) && !file.startsWith('.git/'));
  return repo.root === null ? [] : withoutIgnored(repo, files);
}

export function listConfigChanges(edits: ConfigEdits, refspecs: RefspecChange[]): SetupChange[] {
  return [
    ...edits.map(
      ([target, value]): SetupChange => ({
        action: value === null ? 'unset' : 'set',
        target,
        detail: value ?? '',
      }),
    ),
    ...refspecs.map(
      ({ action, remote, refspec }): SetupChange => ({
        action: action === 'add' ? 'set' : 'unset',
        target: `remote.${remote}.fetch`,
        detail: refspec,
      }),
    ),
  ];
}

function classifyEdit({ before, after }: PlannedEdit): SetupChange['action'] {
  if (!after) return 'delete';
  return before ? 'update' : 'create';
}
