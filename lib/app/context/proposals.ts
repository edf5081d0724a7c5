import { toPathFromRoot } from '../../project/given-path.js';
import type { Workspace } from '../../project/workspace.js';
import { findGovernance } from '../../rules/keys.js';
import { openProject } from '../open/project.js';
import { type ContextMatch, mergeMatches } from './applicable.js';

/**
 * Finds the waiting proposals that would apply to some paths or scope words if they were accepted.
 */
export async function matchProposals(
  workspace: Workspace,
  { paths, scopes }: { paths: string[]; scopes: string[] },
): Promise<ContextMatch[]> {
  const project = await openProject(workspace);
  const inside = paths.map((given) => toPathFromRoot(project, given));
  const matches: ContextMatch[] = [];
  const proposals = await project.read((catalog) => catalog.where('status', 'proposed'), {
    reportGaps: true,
  });
  for (const decision of proposals) {
    for (const place of [...inside, ...scopes]) {
      const match = await findGovernance(decision, place);
      if (match) matches.push({ decision, by: match.by, matched: [match.matched] });
    }
  }
  return mergeMatches(matches);
}
