// Gathers what `doctor` and the gate report about rulings that are out of place.
import type { Gap } from '../domain/gap.js';
import { findMissingLog } from '../project/missing-log.js';
import type { Project } from '../project/project.js';
import { notify } from '../project/workspace.js';
import { formatNameList, pluralise } from '../prose/text.js';
import { findDeletedEvents } from '../store/deleted-events.js';
import { readTips } from '../store/log.js';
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
 * Returns why a check is incomplete, if the remote's log has lost events that no purge names. Once
 * `rulings: merge` is on, no verdict depends on the log.
 */
export async function describeDeletedEvents(project: Project): Promise<string[]> {
  const { log } = project;
  if (!log.rulings.logRulingsCount) return [];
  const purged = await project.read((catalog) => catalog.purged(), { terms: false });
  const deleted = await findDeletedEvents(log, readTips(log).tracking);
  const ids = [...deleted.keys()].filter((id) => !purged.includes(id)).map((id) => id.slice(0, 12));
  if (ids.length === 0) return [];
  return [
    `A commit deleted or damaged ${pluralise(ids.length, 'event')} of the log on ${log.remote}, with no purge: ${formatNameList(ids, 3)}. Run \`git decide sync\` in a clone to restore the log, and check again.`,
  ];
}

/**
 * Warns that the log has rulings with no file. Only the default branch is checked, because any
 * other base is expected to lack later files.
 */
export async function warnOfRulingsWithoutFile(project: Project): Promise<void> {
  const places = findFileRulings(project)?.places;
  if (!places?.defaultBranch || places.base !== places.defaultBranch.commit) return;
  const count = await project.read((catalog) => catalog.count('unfiled'), { terms: false });
  if (count === 0) return;
  notify(project.workspace, {
    message: `The log has rulings with no file on ${pluralise(count, 'decision')}, and they were not counted.`,
    hint: '`git decide doctor` names them.',
  });
}
