import {
  type Decision,
  formatLabel,
  isLive,
  isWaiverActive,
  type Waiver,
  type WaiverState,
} from '../../domain/decision.js';
import { isSpent } from '../../enforce/change-waivers.js';
import { findRemoteDefaultBranch } from '../../git/refs.js';
import type { Project } from '../../project/project.js';
import { today, type Workspace } from '../../project/workspace.js';
import { coversEveryRule } from '../../rules/scope.js';
import { openProject } from '../open/project.js';
import { type ListInput, list } from './list.js';

export interface ListedWaiver extends Waiver {
  decision: string;
  ref: string;
  title: string;
  state: WaiverState;
  /** True if its paths leave nothing for the decision's rules to apply to. */
  whole_decision: boolean;
}

/** Lists the waivers of the decisions that `input` selects. Those of followed decisions are ours too. */
export async function listWaivers(workspace: Workspace, input: ListInput): Promise<ListedWaiver[]> {
  const project = await openProject(workspace);
  const decisions = await list(workspace, { ...input, followed: true });
  return decisions.flatMap((decision) =>
    decision.waivers.map((waiver) => ({
      ...waiver,
      decision: decision.id,
      ref: formatLabel(decision),
      title: decision.title,
      state: findWaiverState(project, decision, waiver),
      whole_decision: coversEveryRule(waiver.paths, decision),
    })),
  );
}

export function findWaiverState(project: Project, decision: Decision, waiver: Waiver): WaiverState {
  const { repo, log, workspace } = project;
  if (!isWaiverActive(waiver, today(workspace))) return waiver.revoked ? 'revoked' : 'expired';
  if (!isLive(decision)) return 'retired';
  const trunk = log.remote === null ? null : findRemoteDefaultBranch(repo, log.remote);
  return isSpent(project, waiver, trunk?.tip ?? 'HEAD') ? 'spent' : 'active';
}
