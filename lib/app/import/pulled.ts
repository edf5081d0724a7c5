import { SETTINGS_FILE } from '../../domain/settings.js';
import { changesUnder } from '../../git/history.js';
import type { Project } from '../../project/project.js';
import { notify } from '../../project/workspace.js';
import type { ImportedRecord } from '../../rulings/adrs/account.js';
import { tipsOf } from '../../store/log.js';
import { readChecked, writeChecked } from '../../system/checked-file.js';
import { cachePath } from '../../system/state-files.js';

/** What the default branch and the team's log were when the merged documents were last read. */
type LastRead = [branch: string, log: string | null];

/**
 * Records the ADRs that were merged. A pull that brings none reads none. A push only catches up
 * on what a plain fetch brought, so it does not read them again for a log that has moved.
 */
export async function importPulled(
  project: Project,
  occasion: 'pull' | 'push' = 'pull',
): Promise<ImportedRecord[]> {
  const { workspace, repo, log, published } = project;
  if (!published || published.adr.length === 0) return [];
  const memo = cachePath(repo, 'cache/merged');
  const now: LastRead = [published.tip, tipsOf(log).tracking];
  const [branch, tracking] = readChecked<LastRead>(memo) ?? [];
  const isRead =
    branch !== undefined &&
    (occasion === 'push' || tracking === now[1]) &&
    !changesUnder(repo, branch, published.tip, [SETTINGS_FILE, ...published.adr]);
  const merged = isRead
    ? null
    : await (await import('../../rulings/adrs/merged.js')).importMerged(
        project,
        published.tip,
        published.adr,
      );
  for (const { path, message } of merged?.broken ?? [])
    notify(workspace, { message: `${path} is merged, and has a bad rule. ${message}` });
  writeChecked(memo, isRead ? [published.tip, tracking] : now);
  return merged?.records ?? [];
}
