// The rulings that a person can make, with one function for each command.

import { UserError } from '../../domain/errors.js';
import { type ChangeResult, changeDecisions } from '../../project/change.js';
import type { Draft } from '../../project/draft.js';
import { findOwnDecision } from '../../project/find-decision.js';
import {
  planAccept,
  planDeprecate,
  planReject,
  planSupersede,
} from '../../project/plan-rulings.js';
import { readReason } from '../../project/proposal-fields.js';
import type { Workspace } from '../../project/workspace.js';
import { openProject } from '../open/project.js';

export interface RulingInput {
  ids: string[];
  reason?: string | undefined;
}

export function accept(workspace: Workspace, input: RulingInput): Promise<ChangeResult[]> {
  return ruleOnEach(workspace, input, planAccept);
}

export function reject(workspace: Workspace, input: RulingInput): Promise<ChangeResult[]> {
  return ruleOnEach(workspace, input, (draft, id, reason) => {
    if (reason !== undefined) return planReject(draft, id, reason);
    throw new UserError('usage', 'A rejection needs a reason.', {
      hint: 'Give it with --reason. Whoever proposes the same thing again is shown it.',
    });
  });
}

export function deprecate(workspace: Workspace, input: RulingInput): Promise<ChangeResult[]> {
  return ruleOnEach(workspace, input, planDeprecate);
}

export function supersede(
  workspace: Workspace,
  input: RulingInput & { by: string },
): Promise<ChangeResult[]> {
  return ruleOnEach(workspace, input, (draft, id, reason) =>
    planSupersede(draft, id, findOwnDecision(draft.catalog, input.by).id, reason),
  );
}

async function ruleOnEach(
  workspace: Workspace,
  input: RulingInput,
  plan: (draft: Draft, id: string, reason: string | undefined) => boolean,
): Promise<ChangeResult[]> {
  const project = await openProject(workspace);
  const reason = await readReason(input.reason);
  return changeDecisions(project, (draft) => {
    const ids = new Set(input.ids.map((typed) => findOwnDecision(draft.catalog, typed).id));
    return [...ids].map((id) => ({ id, changed: plan(draft, id, reason) }));
  });
}
