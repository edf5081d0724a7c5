// A change that turns `rulings: merge` on or off must leave the same rulings in force.

import type { FileChange } from '../domain/change.js';
import { isUserError, UserError } from '../domain/errors.js';
import { SETTINGS_FILE, type Settings } from '../domain/settings.js';
import type { Project } from '../project/project.js';
import { notify } from '../project/workspace.js';
import { formatNameList } from '../prose/text.js';
import { parseSettings } from '../store/settings-file.js';
import { listEventsToCopy } from './copy-to-log.js';
import type { FilesSource } from './files/places.js';
import { findUnfiledDecisions } from './without-file.js';

/**
 * Returns the settings after a change, but only if the change itself alters the mode or the folder.
 * An old branch may differ only because it lacks the newer settings.
 */
export function findModeChange(changes: FileChange[]): Settings | null {
  const change = changes.find(({ path, from }) => path === SETTINGS_FILE || from === SETTINGS_FILE);
  if (!change) return null;
  const after = change.path === SETTINGS_FILE ? change.after : null;
  const before = parseSettingsOrNull(change.before);
  const next = parseSettingsOrNull(after);
  if (!before || !next || ![before, next].some(({ rulings }) => rulings === 'merge')) return null;
  const isSame = before.rulings === next.rulings && before.published === next.published;
  return isSame ? null : next;
}

/** Settings that cannot be read are refused by another check. */
function parseSettingsOrNull(text: string | null): Settings | null {
  try {
    return parseSettings(text ?? '', SETTINGS_FILE, ['rulings', 'published', 'adr']).settings;
  } catch (error) {
    if (isUserError(error)) return null;
    throw error;
  }
}

/** Returns the reason to refuse the change, if any. `where` has the files after the change. */
export async function vetModeChange(
  project: Project,
  next: Settings,
  where: FilesSource,
): Promise<UserError | null> {
  const wasOn = !project.rulings.logRulingsCount;
  const willBeOn = next.rulings === 'merge';
  if (willBeOn && !wasOn) return vetTurningOn(project, next, where);
  return wasOn && !willBeOn ? vetTurningOff(project) : null;
}

async function vetTurningOn(
  project: Project,
  { published, adr }: Settings,
  where: FilesSource,
): Promise<UserError | null> {
  const unfiled = await project.read((catalog) =>
    findUnfiledDecisions(project, catalog, { folder: published, where, adr }),
  );
  if (unfiled.length === 0) return null;
  const labels = formatNameList(unfiled.map(({ label }) => label));
  const cause = `With \`rulings: merge\`, the rulings on ${labels} would stop counting: they have no file.`;
  return new UserError('ruling-file', cause, {
    hint: 'Run `git decide publish`, and commit what it writes.',
  });
}

async function vetTurningOff(project: Project): Promise<UserError | null> {
  const { workspace } = project;
  const due = await project.asMerged().read((catalog) => listEventsToCopy(catalog).length);
  notify(workspace, {
    message:
      'This change turns `rulings: merge` off. Once it is merged, every ruling in the log counts, reviewed or not.',
    hint: '`git decide doctor` lists those that have no file.',
  });
  if (due + (await project.rulings.listBranchRulings()).length === 0) return null;
  const cause =
    'This change turns `rulings: merge` off, and some rulings are in files but not in the log.';
  return new UserError('ruling-file', cause, {
    hint: 'Merge any new ruling first, run `git pull` and `git decide sync`, and check again.',
  });
}
