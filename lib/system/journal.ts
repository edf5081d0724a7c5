// A journal is a file of JSON lines that several processes append to at once. Journals are local
// and disposable.
import fs from 'node:fs';
import path from 'node:path';
import { isObject } from '../domain/json.js';
import { checksumOfText } from './checked-file.js';
import { readOrNull } from './files.js';

/** Returns the undamaged entries, oldest first. */
export function readJournal<Entry>(file: string): Entry[] {
  const lines = readOrNull(file)?.toString().split('\n') ?? [];
  return lines.flatMap((line) => {
    const text = line.slice(8);
    if (!text || line.slice(0, 8) !== checksumOfText(text)) return [];
    const entry: unknown = JSON.parse(text);
    return isObject(entry) ? [entry as Entry] : [];
  });
}

/**
 * Returns false if the entries could not be saved, as on a full or read-only disk. That is never an
 * error.
 */
export function appendToJournal(file: string, entries: object[]): boolean {
  // Each entry starts with its own newline, so that a partial write cannot corrupt a later entry.
  const lines = entries
    .map((entry) => JSON.stringify(entry))
    .map((text) => `\n${checksumOfText(text)}${text}`);
  try {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.appendFileSync(file, lines.join(''), { mode: 0o600 });
    return true;
  } catch {
    return false;
  }
}

/**
 * Returns the journals in a folder that were written to after `since`, newest first, and deletes
 * the older journals.
 */
export function pruneAndListJournals(folder: string, since: number): string[] {
  const files = (fs.existsSync(folder) ? fs.readdirSync(folder) : []).map((name) => {
    const file = path.join(folder, name);
    return { file, modifiedMs: fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0 };
  });
  for (const { file } of files.filter(({ modifiedMs }) => modifiedMs <= since))
    discardJournal(file);
  const live = files
    .filter(({ modifiedMs }) => modifiedMs > since)
    .sort((a, b) => b.modifiedMs - a.modifiedMs);
  return live.map(({ file }) => file);
}

export function discardJournal(file: string): void {
  try {
    fs.unlinkSync(file);
  } catch {
    // Another process deleted the file first, or the disk is read-only.
  }
}
