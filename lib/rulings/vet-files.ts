// Checks a change to the folder of rulings. It may add sound files, and remove only purged ones.
import type { FileChange } from '../domain/change.js';
import { formatLabel } from '../domain/decision.js';
import { UserError } from '../domain/errors.js';
import { SETTINGS_FILE } from '../domain/settings.js';
import type { Project } from '../project/project.js';
import type { Vetting } from '../project/ruling-store.js';
import { notify } from '../project/workspace.js';
import { formatNameList } from '../prose/text.js';
import { rulingText } from '../prose/wording.js';
import { unsoundFileGap } from './files/apply-layers.js';
import {
  decodeRulingFile,
  holdsAnyEvent,
  isRulingPath,
  isSoundFile,
  listValidPurges,
  type RulingFile,
} from './files/file.js';
import { type FolderFiles, readRulingFiles, readSoundFiles } from './files/folder.js';
import { commitSource, type FilesSource, ON_DISK, type RulingPlaces } from './files/places.js';
import { findModeChange, vetModeChange } from './mode-change.js';

type FileVetting = Omit<Vetting, 'modeRefusal'>;

/** `commit` is the commit that the change leads to. Without it, that is the working tree. */
export async function vetRulingFiles(
  project: Project,
  places: RulingPlaces | null,
  changes: FileChange[],
  commit: string | undefined,
): Promise<Vetting> {
  const mode = findModeChange(changes);
  const folder = places?.folder ?? mode?.published;
  if (folder === undefined) return { sound: [], refusal: null, modeRefusal: null };
  const target = mode?.rulings === 'merge' ? mode.published : folder;
  const tip = commit === undefined ? ON_DISK : commitSource(commit);
  return {
    ...(await vetFileChanges(project, changes, {
      folder,
      target,
      base: places?.base ?? null,
      tip,
    })),
    modeRefusal: mode && (await vetModeChange(project, mode, tip)),
  };
}

/** `folder` is the folder of rulings before the change, and `target` is the folder after it. */
async function vetFileChanges(
  project: Project,
  changes: FileChange[],
  {
    folder,
    target,
    base,
    tip,
  }: { folder: string; target: string; base: string | null; tip: FilesSource },
): Promise<FileVetting> {
  const { repo, log } = project;
  const written = await decodeChangedFiles(changes, [folder, target]);
  const sound = written.filter(isSoundFile);
  const toResult = (refusal: UserError | null): FileVetting => ({
    sound: sound.map(({ path }) => path),
    refusal,
  });
  // When a folder becomes the folder of rulings, any other file that is already in it would make
  // every later check incomplete.
  const found = base === null || target !== folder ? await readRulingFiles(repo, tip, target) : [];
  const others = found.filter((file) => !changes.some(({ path }) => path === file.path));
  const broken = [...written, ...others].find((file) => !isSoundFile(file));
  if (broken && !isSoundFile(broken)) {
    const gap = unsoundFileGap(broken);
    return toResult(new UserError('ruling-file', gap.message, gap));
  }
  if (sound.length > 0) await warnOfRaces(project, sound);
  const merged = await readSoundFiles(repo, commitSource(base), folder);
  const gone = new Set(changes.filter(({ after }) => after === null).map(({ path }) => path));
  const untouched = (await readSoundFiles(repo, tip, target)).filter(
    ({ path }) =>
      !gone.has(path) && !changes.some((change) => change.path === path || change.from === path),
  );
  const kept = [...untouched, ...sound.filter(({ path }) => isRulingPath(path, target))];
  const before = await decodeChangedFiles(changes.map(toPreviousVersion), [folder]);
  const touched = new Set(before.filter(isSoundFile).map(({ key }) => key));
  const purges = listValidPurges([...merged, ...kept], log.trust);
  const isPurged = (file: RulingFile): boolean =>
    purges.some(
      ({ decision, events }) => decision === file.decision && holdsAnyEvent(file, events),
    );
  const keys = new Set(kept.map(({ key }) => key));
  const dropped = merged.filter(
    (file) =>
      (target !== folder || touched.has(file.key)) && !keys.has(file.key) && !isPurged(file),
  );
  if (dropped.length > 0) return toResult(droppedFilesError(dropped, folder, target));
  const newlyPurged = listValidPurges(sound, log.trust).flatMap(({ events }) => events);
  const lingering = kept.filter(
    (file) => holdsAnyEvent(file, newlyPurged) || (sound.includes(file) && isPurged(file)),
  );
  if (lingering.length === 0) return toResult(null);
  const cause = `What was purged is still in ${formatFileNames(lingering)}.`;
  return toResult(new UserError('ruling-file', cause, { hint: 'Delete that too.' }));
}

/** Two pull requests with opposing rulings do not conflict in git, so the second is warned here. */
async function warnOfRaces(project: Project, files: RulingFile[]): Promise<void> {
  const ids = new Set(files.map(({ decision }) => decision));
  const decisions = await project.read((catalog) =>
    [...ids].flatMap((id) => catalog.get(id) ?? []),
  );
  for (const decision of decisions.filter(({ raced }) => raced.length > 0)) {
    notify(project.workspace, {
      message: `Rulings on ${formatLabel(decision)} conflict, as each was made without seeing the other: ${decision.raced.map(rulingText).join('; ')}.`,
      hint: `If this is merged, it will be ${decision.status}. To settle it, pull and run \`git decide review\`.`,
    });
  }
}

function toPreviousVersion({ path, from = path, before }: FileChange): FileChange {
  return { path: from, before: null, after: before };
}

function decodeChangedFiles(changes: FileChange[], folders: string[]): Promise<FolderFiles> {
  return Promise.all(
    changes
      .filter(
        ({ path, after }) => after !== null && folders.some((folder) => isRulingPath(path, folder)),
      )
      .map(({ path, after, opaque }) => decodeRulingFile(path, opaque ? '' : (after ?? ''))),
  );
}

function droppedFilesError(files: RulingFile[], folder: string, target: string): UserError {
  if (target === folder) {
    return new UserError(
      'ruling-file',
      `This change drops or alters a merged ruling: ${formatFileNames(files)}.`,
      {
        hint: 'Put it back. To undo a ruling, make another: `undo`, `deprecate`, `accept` or `waive --revoke`.',
      },
    );
  }
  const cause = `This change moves \`published\` in ${SETTINGS_FILE}, and leaves behind ${formatFileNames(files)}.`;
  return new UserError('ruling-file', cause, {
    hint: `Bring the branch up to date, and move every file of ${folder} to ${target}.`,
  });
}

function formatFileNames(files: RulingFile[]): string {
  return formatNameList(
    files.map(({ path }) => path),
    3,
  );
}
