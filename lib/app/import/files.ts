import fs from 'node:fs';
import path from 'node:path';
import { messageOf, UserError } from '../../domain/errors.js';
import { documentsUnder, isReadable } from '../../importers/discovery.js';
import { requireDocumentSize, type SourceDocument } from '../../importers/entries.js';
import type { Notice } from '../../importers/entry.js';

export interface Files {
  documents: SourceDocument[];
  unread: Notice[];
}

/** The documents at some absolute paths, each a file or a folder, named relative to `root`. */
export async function readFiles(root: string, places: string[]): Promise<Files> {
  const names = await Promise.all(places.map((place) => namesAt(root, place)));
  const files: Files = { documents: [], unread: [] };
  for (const name of new Set(names.flat())) {
    try {
      files.documents.push({ path: name, bytes: bytesOf(`${root}/${name}`) });
    } catch (error) {
      files.unread.push({ path: name, message: messageOf(error) });
    }
  }
  return files;
}

async function namesAt(root: string, place: string): Promise<string[]> {
  if (!fs.existsSync(place)) {
    throw new UserError('not-found', `There is no file or folder ${path.relative(root, place)}.`, {
      hint: 'Give the path of your decision records, or none to have them looked for.',
    });
  }
  // One file has one name, through whatever link it is reached.
  const name = path
    .relative(fs.realpathSync(root), fs.realpathSync(place))
    .replaceAll(path.sep, '/');
  if (!fs.statSync(place).isDirectory()) return [name];
  return (await documentsUnder(place)).map((file) => (name ? `${name}/${file}` : file));
}

function bytesOf(file: string): Buffer {
  const stats = fs.statSync(file);
  if (!stats.isFile() || !isReadable(file)) {
    throw new Error('It is not a Markdown, reStructuredText, AsciiDoc, lema or Mneme file.');
  }
  requireDocumentSize(stats.size);
  return fs.readFileSync(file);
}
