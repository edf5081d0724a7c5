// Files of JSON lines that several processes append to at once. They are local and disposable.
import fs from 'node:fs';
import path from 'node:path';
import { isObject } from '../domain/json.js';
import { checksumOfText } from './checked-file.js';
import { readOrNull } from './files.js';

/** The entries that are whole, oldest first. */
export function readJournal<Entry>(file: string): Entry[] {
  const lines = readOrNull(file)?.toString().split('\n') ?? [];
  return lines.flatMap((line) => {
    const text = line.slice(8);
    if (!text || line.slice(0, 8) !== checksumOfText(text)) return [];
    const entry: unknown = JSON.parse(text);
    return isObject(entry) ? [entry as Entry] : [];
  });
}

/** False if it could not be saved, as on a full or read-only disk. That is never an error. */
export function appendToJournal(file: string, entries: object[]): boolean {
  // Each line starts with its own break, so that a torn write spoils no later one.
  const lines = entries
    .map((entry) => JSON.stringify(entry))
    .map((one) => `\n${checksumOfText(one)}${one}`);
  try {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.appendFileSync(file, lines.join(''), { mode: 0o600 });
    return true;
  } catch {
    return false;
  }
}

/** The journals in a folder that were written to after `since`, newest first. Older ones go. */
export function liveJournals(folder: string, since: number): string[] {
  const files = (fs.existsSync(folder) ? fs.readdirSync(folder) : []).map((name) => {
    const file = path.join(folder, name);
    return { file, at: fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0 };
  });
  for (const { file } of files.filter(({ at }) => at <= since)) discardJournal(file);
  const live = files.filter(({ at }) => at > since).sort((a, b) => b.at - a.at);
  return live.map(({ file }) => file);
}

export function discardJournal(file: string): void {
  try {
    fs.unlinkSync(file);
  } catch {
    // Another process was first, or the disk is read-only.
  }
}
