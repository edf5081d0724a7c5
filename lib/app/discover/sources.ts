import { findInstructionFiles } from '../../discover/instruction-files.js';
import { buildInstructionLeads, findBanningLines } from '../../discover/instructions.js';
import type { LeadSearch, LeadSource } from '../../discover/lead.js';
import { findLintLeads } from '../../discover/lint.js';
import { findPackageManagerLeads } from '../../discover/package-manager.js';
import type { Tree } from '../../domain/change.js';
import { findKnownPackages } from '../../enforce/known-packages.js';
import type { Project } from '../../project/project.js';
import { searchHistory } from './removals.js';

/**
 * `until` is a deadline, on the clock of `performance.now()`. Only the history search can take that
 * long.
 */
type Searcher = (project: Project, tree: Tree, until?: number) => Promise<LeadSearch>;

/** The searchers run in this order. */
export const SEARCHERS: Record<LeadSource, Searcher> = {
  lint: (_, tree) => findLintLeads(tree),
  instructions: searchInstructions,
  history: searchHistory,
};

async function searchInstructions({ repo }: Project, tree: Tree): Promise<LeadSearch> {
  const files = await findInstructionFiles(tree);
  const bans = files.flatMap(findBanningLines);
  const names = bans.flatMap((ban) => ban.names).filter((name) => /^[\w@][\w./:-]*$/.test(name));
  const packages = await findKnownPackages(
    repo,
    [...new Set(names.map((name) => name.toLowerCase()))],
    { former: false, tree },
  );
  const leads = [
    ...(await findPackageManagerLeads(tree)),
    ...buildInstructionLeads(bans, files, packages),
  ];
  return { leads, unseen: [] };
}
