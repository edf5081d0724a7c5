import { fromRoot } from '../../project/given-path.js';
import type { Workspace } from '../../project/workspace.js';
import { governs } from '../../rules/keys.js';
import { openProject } from '../open/project.js';
import { type ContextMatch, merged } from './applicable.js';

/**
 * Finds the waiting proposals that would apply to some paths or scope words if they were accepted.
 */
export async function proposalsOver(
  workspace: Workspace,
  { paths, scopes }: { paths: string[]; scopes: string[] },
): Promise<ContextMatch[]> {
  const project = await openProject(workspace);
  const inside = paths.map((given) => fromRoot(project, given));
  const matches: ContextMatch[] = [];
  const proposals = await project.read((catalog) => catalog.where('status', 'proposed'), {
    reportGaps: true,
  });
  for (const decision of proposals) {
    for (const place of [...inside, ...scopes]) {
      const match = await governs(decision, place);
      if (match) matches.push({ decision, by: match.by, matched: [match.matched] });
    }
  }
  return merged(matches);
}
