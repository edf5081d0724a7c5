// Gathers what `doctor` and the gate report about the ruling files.
import type { Gap } from '../domain/gap.js';
import { findMissingLog } from '../project/missing-log.js';
import type { Project } from '../project/project.js';
import { notify } from '../project/workspace.js';
import { pluralise } from '../prose/text.js';
import { ON_DISK } from './files/places.js';
import { findFileRulings } from './in-files.js';
import { findUnfiledDecisions, type UnfiledDecision } from './without-file.js';

export interface RulingFilesReport {
  folder: string;
  /** True once the default branch has `rulings: merge`. */
  isModeMerged: boolean;
  count: number;
  withoutFile: UnfiledDecision[];
  uncommitted: string[];
  /** Set where the files are enough for the rules, but the clone lacks the team's log. */
  missingLog: Gap | null;
}

/** Returns null if rulings are kept in the log, or there is no working tree. */
export async function inspectRulingFiles(project: Project): Promise<RulingFilesReport | null> {
  const rulings = findFileRulings(project);
  if (!rulings || project.repo.root === null) return null;
  const { folder } = rulings.places;
  const isModeMerged = !rulings.logRulingsCount;
  return project.read(async (catalog) => ({
    folder,
    isModeMerged,
    count: catalog.rulingFiles()?.count ?? 0,
    withoutFile: await findUnfiledDecisions(project, catalog, {
      folder,
      where: ON_DISK,
      adr: project.settings.adr,
    }),
    uncommitted: await rulings.listUncommittedFiles(),
    missingLog: isModeMerged ? findMissingLog(project, catalog) : null,
  }));
}

/**
 * Warns that the log has rulings with no file. Only the default branch is checked, because any
 * other base is expected to lack later files.
 */
export async function warnOfRulingsWithoutFile(project: Project): Promise<void> {
  const places = findFileRulings(project)?.places;
  if (!places?.defaultBranch || places.base !== places.defaultBranch.commit) return;
  const count = await project.read((catalog) => catalog.count('unfiled'));
  if (count === 0) return;
  notify(project.workspace, {
    message: `The log has rulings with no file on ${pluralise(count, 'decision')}, and they were not counted.`,
    hint: '`git decide doctor` names them.',
  });
}
