import { posix } from 'node:path';
import glob from 'fast-glob';
import { UNCRAWLED_FOLDERS } from '../domain/places.js';
import { isDocumentFile } from '../prose/markups.js';

const PEER_FILES = ['decisions.jsonl', 'project_memory.json', 'decision_proposals.json'];

/** Lists the files under a folder, relative to it. */
export function listFolder(folder: string): Promise<string[]> {
  return glob('**', {
    caseSensitiveMatch: false,
    followSymbolicLinks: false,
    cwd: folder,
    dot: true,
    ignore: UNCRAWLED_FOLDERS.map((name) => `**/${name}/**`),
  });
}

/** True for a file in which another tool keeps its records. Only `import` reads those. */
export function isPeerFile(path: string): boolean {
  return PEER_FILES.includes(posix.basename(path).toLowerCase());
}

/** True if a file that the user named is of a type that can hold a record. */
export function isImportableFile(path: string): boolean {
  return isDocumentFile(path) || /\.(?:txt|jsonl?)$/i.test(path);
}
