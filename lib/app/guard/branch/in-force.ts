// Works out which decisions would be in force if a commit were the default branch. Nothing is written.
import { type Decision, isInForce } from '../../../domain/decision.js';
import type { Settings } from '../../../domain/settings.js';
import type { Catalog } from '../../../project/catalog.js';
import { Draft } from '../../../project/draft.js';
import type { Project } from '../../../project/project.js';
import { readCatalog } from '../../../project/read.js';
import { readImportSources } from '../../../rulings/adrs/at-commit.js';
import { addSteps, buildImportTarget } from '../../../rulings/adrs/into.js';
import { planDocuments } from '../../../rulings/adrs/plan.js';
import { openProject } from '../../open/project.js';

export interface DecisionsAtCommit {
  settings: Settings;
  /** By id, every decision whatever its status, in our own log and the binding followed ones. */
  decisions: Map<string, Decision>;
  /** The ids of the rulings that the commit has files for. */
  rulingsInFiles: string[];
}

/** `changed` holds the paths at which the commit differs from what the log has already read. */
export async function readDecisionsAt(
  { workspace }: Project,
  current: Catalog,
  commit: string,
  changed: Set<string>,
): Promise<DecisionsAtCommit> {
  const project = await openProject(
    { ...workspace, notices: [] },
    { settingsAt: commit, defaultBranch: { name: commit, tip: commit } },
  );
  const read = async (catalog: Catalog): Promise<DecisionsAtCommit> => {
    const draft = await importChangedDocuments(project, catalog, commit, changed);
    const imported = draft.added.flatMap(({ event }) => draft.get(event.decision) ?? []);
    return {
      settings: project.settings,
      decisions: indexById([...catalog.all({ followed: true }), ...imported]),
      rulingsInFiles: await project.rulings.listRulingsAt(commit),
    };
  };
  // Not `project.read`, whose catch-up step would let the commit's reviewers purge the real log.
  return readCatalog(project, current.tips().tracking, read, { terms: false });
}

/** Returns the decisions as they are now, for a commit that changes nothing about them. */
export function listCurrentDecisions({ settings }: Project, catalog: Catalog): DecisionsAtCommit {
  return { settings, decisions: indexById(catalog.all({ followed: true })), rulingsInFiles: [] };
}

function indexById(decisions: Decision[]): Map<string, Decision> {
  return new Map(decisions.map((decision) => [decision.id, decision]));
}

export function listEnforced(decisions: Iterable<Decision>): Decision[] {
  return [...decisions].filter((decision) => isInForce(decision) && !decision.advisory);
}

/** Does in a draft what a pull would do. Ruling files and signatures make that step needless. */
async function importChangedDocuments(
  project: Project,
  catalog: Catalog,
  commit: string,
  changed: Set<string>,
): Promise<Draft> {
  const draft = Draft.fromDocuments(project, catalog);
  if (!project.rulings.logRulingsCount || draft.isReviewed) return draft;
  const sources = readImportSources(project.repo, commit, project.settings.adr);
  const documents = sources.documents.filter(({ path }) => changed.has(path));
  const target = { ...buildImportTarget(draft), canRule: false };
  addSteps(draft, (await planDocuments({ ...sources, documents }, target)).steps);
  return draft;
}
