import type { JsonObject } from '../../domain/json.js';
import { type Changed, changeDecision } from '../core/change.js';
import { findOwnDecision } from '../core/find-decision.js';
import { openProject } from '../core/project.js';
import type { Workspace } from '../core/workspace.js';
import { planAccept } from './plan-rulings.js';
import { readFields, readReason } from './proposal-fields.js';
import type { ProposeOptions } from './propose.js';
import { planAmendment } from './revise.js';

export interface AmendInput extends ProposeOptions {
  id: string;
  /** Only these change. A list replaces the whole list. */
  fields: JsonObject;
}

export async function amend(workspace: Workspace, input: AmendInput): Promise<Changed> {
  const project = await openProject(workspace);
  const [fields, reason] = [await readFields(input.fields), await readReason(input.reason)];
  return changeDecision(project, (draft) => {
    const decision = findOwnDecision(draft.catalog, input.id);
    const amended = planAmendment(draft, decision, fields);
    const accepted = Boolean(input.accept) && planAccept(draft, decision.id, reason);
    return { id: decision.id, changed: amended || accepted };
  });
}
