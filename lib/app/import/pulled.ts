import { SETTINGS_FILE } from '../../domain/settings.js';
import { hasChangesUnder } from '../../git/history.js';
import type { FileNotice } from '../../importers/entry.js';
import type { Project } from '../../project/project.js';
import { notify } from '../../project/workspace.js';
import type { ImportedRecord } from '../../rulings/adrs/summary.js';
import { readTips } from '../../store/log.js';
import { openMemo } from '../../system/memo.js';

/**
 * Imports the ADRs that were merged. A pull that brings no ADR reads none. A push only catches up
 * on what a plain fetch brought, so it does not read the ADRs again just because the log has moved.
 */
export async function importPulled(
  project: Project,
  occasion: 'pull' | 'push' = 'pull',
): Promise<ImportedRecord[]> {
  const { workspace, repo, log, defaultBranch } = project;
  if (!defaultBranch || defaultBranch.adr.length === 0) return [];
  // The memo's inputs are the default branch's tip, and its value is the team's log at the last reading.
  const memo = openMemo<string | null>(repo, 'cache/merged');
  const { tracking } = readTips(log);
  const [last] = memo.list();
  const isRead =
    last !== undefined &&
    (occasion === 'push' || last.value === tracking) &&
    !hasChangesUnder(repo, last.inputs, defaultBranch.tip, [SETTINGS_FILE, ...defaultBranch.adr]);
  let merged: { broken: FileNotice[]; records: ImportedRecord[] } | null = null;
  if (!isRead) {
    const { importMerged } = await import('../../rulings/adrs/merged.js');
    merged = await importMerged(project, defaultBranch.tip, defaultBranch.adr);
  }
  for (const { path, message } of merged?.broken ?? [])
    notify(workspace, { message: `${path} is merged, and has a bad rule. ${message}` });
  memo.save(defaultBranch.tip, isRead ? last.value : tracking);
  return merged?.records ?? [];
}
