import fs from 'node:fs';
import path from 'node:path';
import { getErrorMessage, UserError } from '../../domain/errors.js';
import { compareText } from '../../domain/order.js';
import { isThirdParty, isUnderAnyPath, UNCRAWLED_FOLDERS } from '../../domain/places.js';
import { runLsFiles } from '../../git/changes/edits.js';
import { withoutIgnored } from '../../git/ignored.js';
import { requireDocumentSize, type SourceDocument } from '../../importers/entries.js';
import type { FileNotice } from '../../importers/entry.js';
import { isImportableFile, isPeerFile, listFolder } from '../../importers/folder.js';
import type { Project } from '../../project/project.js';
import { isListedDocument } from '../../rules/documents.js';

export interface Files {
  documents: SourceDocument[];
  unread: FileNotice[];
  /** The given places that are folders of the project, below its root. */
  folders: string[];
}

/**
 * Reads the documents at `places`, which are absolute paths of files or folders. The results are
 * named relative to `root`.
 */
export async function readFiles(project: Project, root: string, places: string[]): Promise<Files> {
  const files: Files = { documents: [], unread: [], folders: [] };
  const names: string[][] = [];
  for (const place of places) {
    const name = resolveRelativeName(root, place);
    const isFolder = fs.statSync(place).isDirectory();
    const all = isFolder ? await findDocuments(project, place, name) : [name];
    // A folder that git ignores as a whole is read, since someone asked for it.
    const own = isFolder && !name.startsWith('../') ? withoutIgnored(project.repo, all) : [];
    if (own.length > 0 && name !== '' && name !== '..') files.folders.push(name);
    names.push(own.length > 0 ? own : all);
  }
  for (const name of new Set(names.flat())) {
    try {
      files.documents.push({ path: name, bytes: readDocumentBytes(`${root}/${name}`) });
    } catch (error) {
      files.unread.push({ path: name, message: getErrorMessage(error) });
    }
  }
  return files;
}

/** Lists the files that may hold a record in the folder at `place`, whose path from the root is `name`. */
async function findDocuments(project: Project, place: string, name: string): Promise<string[]> {
  const crawled = await listFolder(place);
  // The root and an outside folder may be a whole project with vendored code, and CI reads neither.
  const isOutside = `${name}/`.startsWith('../');
  const isWholeProject = isOutside || (name === '' && !isUnderAnyPath(name, project.settings.adr));
  const own = isWholeProject
    ? crawled.filter((file) => !isThirdParty(file.toLowerCase()))
    : crawled;
  const files = [
    ...own.map((file) => path.posix.join(name, file)),
    ...(isWholeProject ? [] : listTrackedButUncrawled(project, name)),
  ];
  return files
    .filter((file) => isListedDocument(file, [name]) || isPeerFile(file))
    .sort(compareText);
}

/** A commit has whatever git tracks, even in a folder that the crawl does not enter. */
function listTrackedButUncrawled({ repo }: Project, folder: string): string[] {
  const { root } = repo;
  if (root === null) return [];
  const globs = UNCRAWLED_FOLDERS.map((name) => `:(glob,icase)**/${name}/**`);
  return runLsFiles(repo, ['--cached', '--', ...globs]).filter(
    (file) =>
      isListedDocument(file, [folder]) &&
      fs.lstatSync(path.join(root, file), { throwIfNoEntry: false })?.isFile(),
  );
}

function resolveRelativeName(root: string, place: string): string {
  if (!fs.existsSync(place)) {
    throw new UserError('not-found', `There is no file or folder ${path.relative(root, place)}.`, {
      hint: 'Give the path of your decision records, or give no path and they will be searched for.',
    });
  }
  // Links are resolved, so that a file has one name however it is reached.
  return path.relative(fs.realpathSync(root), fs.realpathSync(place)).replaceAll(path.sep, '/');
}

function readDocumentBytes(file: string): Buffer {
  if (file.includes('\ufffd') && !fs.existsSync(file))
    throw new Error('Its name is not UTF-8. Rename it.');
  const stats = fs.statSync(file);
  if (!stats.isFile() || !isImportableFile(file)) {
    throw new Error('It is not a Markdown, reStructuredText, AsciiDoc, lema or Mneme file.');
  }
  requireDocumentSize(stats.size);
  return fs.readFileSync(file);
}
