// Turns `rulings: merge` on, which takes a file for each ruling that the log already has.

import { UserError } from '../domain/errors.js';
import { isUnderAnyPath } from '../domain/places.js';
import { SETTINGS_FILE } from '../domain/settings.js';
import { requireWorkTree } from '../git/repository.js';
import { writeSettings } from '../project/edit-settings.js';
import { findDecision } from '../project/find-decision.js';
import { findMissingLog } from '../project/missing-log.js';
import type { Project } from '../project/project.js';
import { tryOrWarn } from '../project/workspace.js';
import { fetchLog } from '../store/fetch.js';
import { normalizeInnerFolder } from '../store/settings-file.js';
import { isSoundFile } from './files/file.js';
import { readRulingFiles } from './files/folder.js';
import { ON_DISK, type RulingPlaces } from './files/places.js';
import { findFileRulings } from './in-files.js';
import { prepareFileWriter } from './place.js';
import { findUnfiledDecisions, type UnfiledDecision } from './without-file.js';

export interface PublishInput {
  /** By default, every decision that has a ruling with no file. */
  ids?: string[] | undefined;
  folder?: string | undefined;
  dryRun?: boolean | undefined;
}

export interface Publication {
  /** True if publishing changed the settings. */
  turned_on: boolean;
  folder: string;
  decisions: UnfiledDecision[];
  files: string[];
}

export async function publishRulings(opened: Project, input: PublishInput): Promise<Publication> {
  const { workspace, log, repo, settings } = opened;
  const rulings = findFileRulings(opened);
  const isModeMerged = Boolean(rulings?.places.defaultBranch);
  requireWorkTree(repo);
  const folder = chooseFolder(opened, rulings?.places, input.folder);
  if (!isModeMerged) await requireOnlyRulings(opened, folder);
  const { remote } = log;
  if (remote !== null && !input.dryRun) await tryOrWarn(workspace, () => fetchLog(log, remote));
  const project = rulings ? opened.withLog({ rulings: rulings.with({ folder }) }) : opened;
  const unfiled = await project.read((catalog) => {
    const missing = findMissingLog(project, catalog);
    if (missing) throw new UserError('incomplete', missing.message, missing);
    const ids = input.ids?.map((typed) => findDecision(catalog, typed).id);
    return findUnfiledDecisions(project, catalog, {
      folder,
      where: ON_DISK,
      adr: settings.adr,
      ids,
    });
  });
  const writeFiles = prepareFileWriter(
    project,
    folder,
    unfiled.map(({ fileEvents }) => fileEvents),
  );
  const turned_on =
    !isModeMerged && (settings.rulings !== 'merge' || settings.published !== folder);
  const decisions = unfiled.map(({ fileEvents: _fileEvents, ...decision }) => decision);
  if (input.dryRun) return { turned_on, folder, decisions, files: [] };
  const files = writeFiles();
  if (turned_on) {
    await writeSettings(opened, { rulings: 'merge', ...(input.folder && { published: folder }) });
    workspace.writtenFiles.push(`${repo.cwd}/${SETTINGS_FILE}`);
  }
  return { turned_on, folder, decisions, files };
}

function chooseFolder(
  { settings }: Project,
  places: RulingPlaces | undefined,
  given: string | undefined,
): string {
  const folder = normalizeInnerFolder(given ?? places?.folder ?? settings.published);
  if (folder === null || settings.adr.some((place) => isUnderAnyPath(place, [folder]))) {
    throw new UserError('bad-input', 'Rulings need a folder of their own, inside the repository.', {
      hint: 'Give its path from the root, as in --folder docs/rulings.',
    });
  }
  const merged = places?.defaultBranch;
  if (!merged || merged.folder === folder) return folder;
  throw new UserError('bad-input', `The rulings are in ${merged.folder} already.`, {
    hint: `To move them, \`git mv\` the folder and set \`published\` in ${SETTINGS_FILE}, in one change.`,
  });
}

async function requireOnlyRulings({ repo }: Project, folder: string): Promise<void> {
  const other = (await readRulingFiles(repo, ON_DISK, folder)).find((file) => !isSoundFile(file));
  if (!other) return;
  throw new UserError(
    'bad-input',
    `Rulings need a folder of their own, and ${other.path} is not a ruling file.`,
    {
      hint: 'Move that file, or give another folder with --folder.',
    },
  );
}
