import { findGeneratedLeads } from '../../discover/generated.js';
import { findInstructionFiles } from '../../discover/instruction-files.js';
import { buildInstructionLeads } from '../../discover/instructions.js';
import type { LeadSearch, LeadSource } from '../../discover/lead.js';
import { findImportedDocuments } from '../../discover/linked-documents.js';
import { findLintLeads } from '../../discover/lint.js';
import { findOrders } from '../../discover/orders.js';
import { findPackageManagerLeads } from '../../discover/package-manager.js';
import type { Tree } from '../../domain/change.js';
import { findKnownPackages } from '../../enforce/known-packages.js';
import { grepLines } from '../../git/changes/mentions.js';
import { hasFormat3Event } from '../../project/format-3.js';
import type { Project } from '../../project/project.js';
import { searchHistory } from './removals.js';

/**
 * `until` is a deadline, on the clock of `performance.now()`. Only reading history can take that
 * long.
 */
type Searcher = (project: Project, tree: Tree, until?: number) => Promise<LeadSearch>;

/** The searchers run in this order. */
export const SEARCHERS: Record<LeadSource, Searcher> = {
  lint: (_, tree) => findLintLeads(tree),
  instructions: searchInstructions,
  generated: searchGeneratedFiles,
  history: searchHistory,
};

async function searchGeneratedFiles({ repo }: Project, tree: Tree): Promise<LeadSearch> {
  const suspects = new Set(grepLines(repo, ['edit', 'modify'], ['not']).map(({ path }) => path));
  return { leads: await findGeneratedLeads(tree, suspects), unseen: [] };
}

async function searchInstructions(
  project: Project,
  tree: Tree,
  until?: number,
): Promise<LeadSearch> {
  const files = await findInstructionFiles(tree);
  const imported = await Promise.all(files.map((file) => findImportedDocuments(tree, file)));
  const orders = [...files, ...imported.flat()].flatMap((file) =>
    file.isOnRequest ? [] : findOrders(file),
  );
  const names = orders
    .flatMap((order) => order.names.map((name) => name.toLowerCase()))
    .filter((name) => /^[\w@][\w./:-]*$/.test(name));
  const packages = await findKnownPackages(project.repo, [...new Set(names)], {
    former: !until,
    tree,
  });
  const hasFormat3 = await project.read(hasFormat3Event);
  const leads = [
    ...(await findPackageManagerLeads(tree)),
    ...buildInstructionLeads(orders, files, packages, await tree.paths(), hasFormat3),
  ];
  return { leads, unseen: [] };
}
