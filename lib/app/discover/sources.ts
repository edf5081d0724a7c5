import { instructionFiles } from '../../discover/instruction-files.js';
import { banningLines, instructionLeads } from '../../discover/instructions.js';
import type { LeadSearch, LeadSource } from '../../discover/lead.js';
import { lintLeads } from '../../discover/lint.js';
import { packageManagerLeads } from '../../discover/package-manager.js';
import type { Tree } from '../../domain/change.js';
import { knownPackages } from '../../enforce/known-packages.js';
import type { Project } from '../../project/project.js';
import { searchHistory } from './removals.js';

/**
 * `until` is a deadline, on the clock of `performance.now()`. Only the history search can take that
 * long.
 */
type Searcher = (project: Project, tree: Tree, until?: number) => Promise<LeadSearch>;

/** The searchers run in this order. */
export const SEARCHERS: Record<LeadSource, Searcher> = {
  lint: (_, tree) => lintLeads(tree),
  instructions: searchInstructions,
  history: searchHistory,
};

async function searchInstructions({ repo }: Project, tree: Tree): Promise<LeadSearch> {
  const files = await instructionFiles(tree);
  const bans = files.flatMap(banningLines);
  const names = bans.flatMap((ban) => ban.names).filter((name) => /^[\w@][\w./:-]*$/.test(name));
  const packages = await knownPackages(
    repo,
    [...new Set(names.map((name) => name.toLowerCase()))],
    { former: false, tree },
  );
  const leads = [...(await packageManagerLeads(tree)), ...instructionLeads(bans, files, packages)];
  return { leads, unseen: [] };
}
