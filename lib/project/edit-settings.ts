import fs from 'node:fs';
import path from 'node:path';
import { SETTINGS_FILE, type Settings } from '../domain/settings.js';
import { requireWorkTree } from '../git/repository.js';
import { startLog } from '../store/append.js';
import { editSettings } from '../store/settings-file.js';
import { newLogId, TIE, tieDecisionId } from '../store/tie.js';
import { unfetchedMarkerPath } from '../store/unfetched.js';
import { decodeText } from '../system/encoding.js';
import { readOrNull, writeAtomically } from '../system/files.js';
import type { Draft } from './draft.js';
import type { Project } from './project.js';

/**
 * Changes `.decide.yml` and keeps its comments. If the file names no log id, this creates an id and
 * ties the log to it. Open the project again to see the new settings.
 */
export async function writeSettings(project: Project, changes: Partial<Settings>): Promise<void> {
  const file = path.join(requireWorkTree(project.repo), SETTINGS_FILE);
  const bytes = readOrNull(file);
  const known = project.settings.log ?? project.log.trust.logId;
  const log = known || newLogId();
  if (!known) await claimLog(project, log);
  writeAtomically(file, editSettings(bytes && decodeText(bytes), { log, ...changes }));
}

/** Marks this clone's log, whatever it holds, as the log that `logId` names. */
export async function claimLog(project: Project, logId: string): Promise<void> {
  const tie = tieDecisionId(logId);
  const plan = (draft: Draft): void => {
    if (tie && draft.catalog.getEvents(tie).length === 0) draft.add(tie, TIE, { anonymous: true });
  };
  await (tie ? project.write(plan, { reportGaps: false }) : startLog(project.log));
  fs.rmSync(unfetchedMarkerPath(project.log), { force: true });
}
