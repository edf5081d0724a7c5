import path from 'node:path';
import { UserError } from '../../domain/errors.js';
import { findCheckout } from '../../project/checkout-at.js';
import type { Workspace } from '../../project/workspace.js';
import { excerpt } from '../../prose/text.js';
import { choice, text } from '../schema.js';

export const PROJECT = text(
  "The repository's absolute path or folder name, or a followed one's name",
);

export const SCOPE_PARAMETERS = {
  scope: { ...choice(['all', 'project'], '"all" adds the followed repositories'), default: 'all' },
  project: PROJECT,
} as const;

export interface ResolvedScope {
  /** The repository's own name. */
  name: string;
  /** The logs to read, under the names that the catalog uses for them. */
  sources: string[];
  projects_used: string[];
}

/**
 * Works out which repositories Lerim's `scope` and `project` arguments select. If `project` is
 * given, only that project is read, whatever `scope` says.
 */
export async function resolveScope(
  workspace: Workspace,
  { scope, project }: { scope?: string; project: string | undefined },
): Promise<ResolvedScope> {
  const { openProject } = await import('../../app/open/project.js');
  const { OWN_SOURCE } = await import('../../project/read.js');
  const { settings, repo } = await openProject(workspace);
  const name = path.basename(repo.cwd);
  const followed = settings.follow.map((repository) => repository.name);
  if (project !== undefined && followed.includes(project)) {
    return { name, sources: [project], projects_used: [project] };
  }
  if (project !== undefined && project !== name && !isWithin(repo.cwd, project, workspace)) {
    throw new UserError('not-found', `There is no project "${excerpt(project, 200)}" here.`, {
      hint: `Give a repository's absolute path, or one of: ${[name, ...followed].join(', ')}.`,
    });
  }
  const others = scope === 'all' && project === undefined ? followed : [];
  return { name, sources: [OWN_SOURCE, ...others], projects_used: [name, ...others] };
}

function isWithin(root: string, project: string, workspace: Workspace): boolean {
  return findCheckout(workspace, path.resolve(root, project))?.root === root;
}
