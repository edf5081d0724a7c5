import type { Project } from '../../../project/project.js';
import { formatNameList, pluralise } from '../../../prose/text.js';
import { inspectRulingFiles } from '../../../rulings/inspect.js';
import { type CheckResult, fail, ok, warn } from './finding.js';

/** A ruling file that does not count is a gap, so `checkLog` reports it. */
export async function checkRulingFiles(project: Project): Promise<CheckResult[]> {
  const report = await inspectRulingFiles(project);
  if (!report) return [];
  const { folder, isModeMerged, count, withoutFile, uncommitted, missingLog } = report;
  const labels = formatNameList(withoutFile.map(({ label }) => label));
  return [
    isModeMerged
      ? ok(`A ruling counts once its file is merged. ${folder} has ${pluralise(count, 'file')}.`)
      : warn(
          'The default branch does not have `rulings: merge` yet, so the rulings in the log still count.',
          'Merge the setting, with the files.',
        ),
    withoutFile.length > 0 &&
      (isModeMerged ? warn : fail)(
        `Rulings on ${labels} are in the log with no file, so they ${isModeMerged ? 'do' : 'will'} not count.`,
        'If they were intended, run `git decide publish ID` and merge its file. Pull first, since their files may be merged already.',
      ),
    uncommitted.length > 0 &&
      warn(
        `Not committed, so nobody else will get it: ${formatNameList(uncommitted, 3)}.`,
        `Commit ${folder}.`,
      ),
    missingLog &&
      warn(
        "This clone has not fetched the team's log, so it cannot show their proposals or linked commits.",
        missingLog.hint,
      ),
  ].filter((result): result is CheckResult => Boolean(result));
}
