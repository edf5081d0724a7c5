// The documents that an instruction file points to, which may be instruction files themselves.
// Only the files that `tree` lists are read, so `openTrackedTree` keeps to those that git tracks.
import { posix } from 'node:path';
import type { Tree } from '../domain/change.js';
import { isThirdParty } from '../domain/places.js';
import { findFileMentions } from '../prose/file-mentions.js';
import { isDocumentFile } from '../prose/markups.js';
import { type InstructionFile, readInstructionFile } from './instruction-files.js';

/** Instructions often name these, and they hold no conventions. A changelog can also be huge. */
const BOILERPLATE = /(?:^|\/)(?:change(?:log|s)|history|news|licen[cs]e|code.of.conduct)\.\w+$/i;

/** Returns the documents that a host loads with `file`: its `@path` imports, and theirs in turn. */
export async function findImportedDocuments(
  tree: Tree,
  file: InstructionFile,
): Promise<InstructionFile[]> {
  const listed = new Set(await tree.paths());
  const found = new Map([[file.path, file]]);
  // The loop also visits the documents that it adds, and it adds none twice.
  for (const importer of found.values()) {
    for (const { target, isImport } of findFileMentions(importer.text)) {
      if (!isImport || posix.isAbsolute(target)) continue;
      const path = posix.join(posix.dirname(importer.path), target);
      const isProse = isDocument(path) || path.endsWith('.txt');
      if (!isProse || !listed.has(path) || found.has(path)) continue;
      found.set(path, await readInstructionFile(tree, path, file));
    }
  }
  return [...found.values()].slice(1);
}

/**
 * Returns the documents that `file` names in a link, in a code span or after an `@`, in that file's
 * order. Their own links are not followed.
 */
export async function findLinkedDocuments(
  tree: Tree,
  file: InstructionFile,
): Promise<InstructionFile[]> {
  const listed = new Set(await tree.paths());
  const paths = findFileMentions(file.text).flatMap(({ target }) => {
    // People write a path from the file's own folder, from the folder it speaks for, or from the root.
    const starts = posix.isAbsolute(target) ? [] : [posix.dirname(file.path), file.folder];
    const candidates = [...starts, '.'].map((start) => posix.join(start, target));
    return candidates.find((path) => listed.has(path)) ?? [];
  });
  const documents = [...new Set(paths)].filter(
    (path) =>
      path !== file.path && isDocument(path) && !BOILERPLATE.test(path) && !isThirdParty(path),
  );
  return Promise.all(documents.map((path) => readInstructionFile(tree, path, file)));
}

function isDocument(path: string): boolean {
  return isDocumentFile(path) || path.endsWith('.mdc');
}
