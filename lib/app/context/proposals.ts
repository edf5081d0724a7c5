import { fromRoot } from '../../project/given-path.js';
import type { Workspace } from '../../project/workspace.js';
import { governs } from '../../rules/keys.js';
import { openProject } from '../open/project.js';
import { type ContextMatch, merged } from './applicable.js';

/** The waiting proposals that would apply to some paths or scope words, were they accepted. */
export async function proposalsOver(
  workspace: Workspace,
  { paths, scopes }: { paths: string[]; scopes: string[] },
): Promise<ContextMatch[]> {
  const project = await openProject(workspace);
  const inside = paths.map((one) => fromRoot(project, one));
  const matches: ContextMatch[] = [];
  for (const decision of await project.read((all) => all.where('status', 'proposed'), {
    reportGaps: true,
  })) {
    for (const place of [...inside, ...scopes]) {
      const sign = await governs(decision, place);
      if (sign) matches.push({ decision, by: sign.by, matched: [sign.matched] });
    }
  }
  return merged(matches);
}
