// The decisions just made in this worktree. The next commit that touches one's paths is linked to it.

import { isFromLeads } from '../discover/lead.js';
import type { Decision } from '../domain/decision.js';
import { isLive } from '../domain/decision.js';
import { dropIdleMark } from '../store/idle-mark.js';
import { readChecked, writeChecked } from '../system/checked-file.js';
import { worktreeStatePath } from '../system/state-files.js';
import type { Project } from './project.js';

type Recent = [id: string, at: number][];

const LIFETIME_MS = 24 * 3600_000;
const MOST = 50;

export function recentIds(project: Project): string[] {
  return recall(project).map(([id]) => id);
}

export function rememberRecent(project: Project, decisions: Decision[]): void {
  const live = decisions.filter((one) => isLive(one) && !wasFound(one));
  if (live.length === 0) return;
  const now = project.workspace.now().getTime();
  const entries = new Map([...recall(project), ...live.map(({ id }) => [id, now] as const)]);
  writeChecked(fileOf(project), [...entries].slice(-MOST));
  dropIdleMark(project.repo);
}

/** What was read from the repository was decided long ago, and the next commit does not carry it out. */
function wasFound({ proposal }: Decision): boolean {
  return isFromLeads(proposal) || proposal.origin.source === 'study';
}

export function forgetRecent(project: Project, ids: string[]): void {
  writeChecked(
    fileOf(project),
    recall(project).filter(([id]) => !ids.includes(id)),
  );
}

function recall(project: Project): Recent {
  const oldest = project.workspace.now().getTime() - LIFETIME_MS;
  return (readChecked<Recent>(fileOf(project)) ?? []).filter(([, at]) => at > oldest);
}

function fileOf({ repo }: Project): string {
  return worktreeStatePath(repo, 'recent');
}
