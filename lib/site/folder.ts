// Writes a site into a folder that may hold other files. Each exported file proves by itself that
// export wrote it and nobody edited it: a text file by the digest in its last line, and a picture
// by its name.
import fs from 'node:fs';
import path from 'node:path';
import { UserError } from '../domain/errors.js';
import { writeAtomically } from '../system/files.js';
import { computeDigest } from './addresses.js';
import type { SiteFiles } from './site.js';

/** The names of the files that are added and removed as decisions come and go, by folder. */
const PER_DECISION_FILES = {
  decisions: /^d-[0-9a-f]{12}\.html$/,
  pictures: /^[0-9a-f]{16}\.\w+$/,
  mermaid: /^(?:frame|mermaid)\.\w+$/,
};
const DIGEST_COMMENT = /(?:<!--|\/\*) git-decide export (\w{16}) (?:-->|\*\/)\n$/;

export interface SiteCleanup {
  removed: string[];
  /** Pages whose decisions are gone, and which stay because someone has edited them. */
  stranded: string[];
}

/**
 * `shown` is the folder as the user named it. If any other file is in the way, nothing is written.
 */
export function writeSite(folder: string, shown: string, files: SiteFiles): SiteCleanup {
  const refuse = (name: string, fault: string): never => {
    throw new UserError('changed', `${path.join(shown, name)} ${fault}.`, {
      hint: 'Export to another folder, or move it away. Nothing was written.',
    });
  };
  for (const name of ['assets', ...Object.keys(PER_DECISION_FILES)])
    if (statEntry(folder, name)?.isDirectory() === false) refuse(name, 'is not a folder');
  const changed = [...files].flatMap(([name, content]) => {
    const bytes = typeof content === 'string' ? Buffer.from(appendDigest(name, content)) : content;
    const present = readBytes(folder, name);
    if (present?.equals(bytes)) return [];
    if (present && !isUneditedExport(name, present))
      refuse(name, 'has content that export did not write');
    return [{ name, bytes }];
  });
  for (const { name, bytes } of changed) writeAtomically(path.join(folder, name), bytes);

  const cleanup: SiteCleanup = { removed: [], stranded: [] };
  for (const name of listPerDecisionFiles(folder).filter((file) => !files.has(file))) {
    if (isUneditedExport(name, readBytes(folder, name) ?? Buffer.alloc(0))) {
      fs.rmSync(path.join(folder, name));
      cleanup.removed.push(name);
    } else if (name.startsWith('decisions/')) cleanup.stranded.push(name);
  }
  return cleanup;
}

function appendDigest(name: string, content: string): string {
  const text = content.replaceAll('\r\n', '\n');
  const marker = `git-decide export ${computeDigest(text)}`;
  return /\.(?:js|css)$/.test(name) ? `${text}/* ${marker} */\n` : `${text}<!-- ${marker} -->\n`;
}

function isUneditedExport(name: string, bytes: Buffer): boolean {
  if (name.startsWith('pictures/')) return path.parse(name).name === computeDigest(bytes);
  // A site that is committed may be checked out with different line endings.
  const text = bytes.toString().replaceAll('\r\n', '\n');
  const [marker = '', digest] = DIGEST_COMMENT.exec(text.slice(-100)) ?? [];
  return digest === computeDigest(text.slice(0, -marker.length));
}

function listPerDecisionFiles(folder: string): string[] {
  return Object.entries(PER_DECISION_FILES).flatMap(([subfolder, pattern]) => {
    const names = statEntry(folder, subfolder) ? fs.readdirSync(path.join(folder, subfolder)) : [];
    return names.filter((name) => pattern.test(name)).map((name) => `${subfolder}/${name}`);
  });
}

/**
 * Returns null if nothing is there. A symbolic link or a folder reads as empty, and so never counts
 * as an exported file.
 */
function readBytes(folder: string, name: string): Buffer | null {
  const stat = statEntry(folder, name);
  if (!stat) return null;
  return stat.isFile() ? fs.readFileSync(path.join(folder, name)) : Buffer.alloc(0);
}

function statEntry(folder: string, name: string): fs.Stats | undefined {
  return fs.lstatSync(path.join(folder, name), { throwIfNoEntry: false });
}
