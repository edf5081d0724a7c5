import type { Workspace } from '../../project/workspace.js';
import { type Publication, type PublishInput, publishRulings } from '../../rulings/publish.js';
import { openProject } from '../open/project.js';

export type { Publication };

/** Turns `rulings: merge` on, and writes a file for each ruling that lacks one. */
export async function publish(workspace: Workspace, input: PublishInput): Promise<Publication> {
  return publishRulings(await openProject(workspace), input);
}
