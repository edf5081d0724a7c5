import { type Content, completeContent } from '../../../domain/decision.js';
import { requireProved } from '../../../enforce/proof/verdicts.js';
import { findOwnDecision } from '../../../project/find-decision.js';
import { type Fields, readFields } from '../../../project/proposal-fields.js';
import { getNewestContent, planAmendment } from '../../../project/revise.js';
import { createTyping } from '../../../project/typing.js';
import type { Workspace } from '../../../project/workspace.js';
import { openProject } from '../../open/project.js';
import { editUntilValid } from '../editor.js';
import { parseWholeDecision, proposalText } from '../proposal-text.js';
import type { ReviewEdit } from './answers.js';

/**
 * Opens a decision in git's editor, with `earlier` edits applied. Returns null if the text was left
 * unchanged.
 */
export async function editDecision(
  workspace: Workspace,
  id: string,
  earlier: Fields = {},
): Promise<ReviewEdit | null> {
  const project = await openProject(workspace);
  const before = await previewContent(workspace, id, earlier);
  return editUntilValid(workspace, proposalText(before), async (edited): Promise<ReviewEdit> => {
    const fields = await readFields(parseWholeDecision(edited), createTyping(project));
    const content = await previewContent(workspace, id, fields);
    await requireProved(project, [content], before);
    return { type: 'edit', fields, content };
  });
}

async function previewContent(workspace: Workspace, id: string, fields: Fields): Promise<Content> {
  const project = await openProject(workspace);
  return project.write(
    (draft) => {
      const decision = findOwnDecision(draft.catalog, id);
      if (!planAmendment(draft, decision, fields)) return getNewestContent(draft, decision);
      const amended = draft.get(id) ?? decision;
      return amended.amendment?.content ?? completeContent(amended);
    },
    { dryRun: true, reportGaps: false },
  );
}
