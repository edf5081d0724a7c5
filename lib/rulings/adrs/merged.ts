// Puts an ADR in force once the team has merged it, without anyone running `import`.
import type { Repository } from '../../git/repository.js';
import type { FileNotice } from '../../importers/entry.js';
import type { Draft } from '../../project/draft.js';
import type { Project } from '../../project/project.js';
import { notify } from '../../project/workspace.js';
import { formatNameList } from '../../prose/text.js';
import { readImportSources } from './at-commit.js';
import { addSteps, buildImportTarget } from './into.js';
import { type ImportPlan, planDocuments } from './plan.js';
import { type ImportedRecord, summariseImport } from './summary.js';

export interface MergedImport {
  records: ImportedRecord[];
  /** The documents whose status does not count until a reviewer signs it. */
  waiting: string[];
  /** The documents with a rule that cannot be read, and so is not enforced. */
  broken: FileNotice[];
}

/** Brings the log up to date with the documents in `places` at a commit of the default branch. */
export async function importMerged(
  project: Project,
  commit: string,
  places: string[],
): Promise<MergedImport> {
  const { workspace, repo, log } = project;
  const isSigned = log.trust.reviewers.length > 0;
  // Under `rulings: merge`, every clone already reads the merged ADRs for itself.
  if (!log.rulings.logRulingsCount && !isSigned) {
    const broken = await project.read((catalog) => catalog.rulingFiles()?.broken, { terms: false });
    return { records: [], waiting: [], broken: broken ?? [] };
  }
  const sources = readImportSources(repo, commit, places);
  const plan = async (draft: Draft): Promise<MergedImport> => {
    // Without the team's log, a file that was renamed since its import would get a second record.
    if (draft.catalog.gaps.some(({ kind }) => kind === 'missing-log'))
      return { records: [], waiting: [], broken: [] };
    // Rereading an unchanged file is left to `import`, which reports what that changes.
    const planned = await planDocuments(sources, { ...buildImportTarget(draft), canRule: false });
    const { broken, revised } = planned;
    const rulings = revised.filter(({ status }) => status !== 'proposed');
    // A reviewer's key must never sign what the reviewer has not been shown.
    if (isSigned) return { records: [], waiting: rulings.map(({ entry }) => entry.path), broken };
    addSteps(draft, planned.steps);
    return { records: summariseImport(planned, true).records, waiting: [], broken };
  };
  const options = { fromDocuments: true, reportGaps: false, terms: false };
  const merged = await project.asMerged().write(plan, options);
  if (merged.waiting.length > 0) {
    notify(workspace, {
      message: `Merged, and waiting for a reviewer's signature: ${formatNameList(merged.waiting, 5)}.`,
      hint: 'It is not enforced until a reviewer runs `git decide import` and pushes.',
    });
  }
  return merged;
}

/** Plans the documents in `places` at a commit as if the log were empty. Nothing is written. */
export function planWithoutLog(
  repo: Repository,
  commit: string,
  places: string[],
): Promise<ImportPlan> {
  const empty = { decisions: [], whole: () => null, wasPurged: () => false, canRule: false };
  return planDocuments(readImportSources(repo, commit, places), empty);
}
