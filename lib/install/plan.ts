import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { sep } from 'node:path';
import { UserError } from '../domain/errors.js';
import { LIMITS, overLimitError, sizeText } from '../domain/limits.js';
import { type DiskEntry, isSameEntry, readEntry, realPath } from './disk.js';

export interface PlannedEdit {
  path: string;
  /** What the edit is for, in a few words. */
  purpose: string;
  before: DiskEntry;
  after: DiskEntry;
}

/**
 * A set of edits that have not been made yet. Reads see the disk as it would be after the edits.
 */
export class Plan {
  readonly warnings: string[] = [];
  private readonly files = new Map<string, PlannedEdit>();
  private readonly plainLinks: readonly string[];

  /**
   * `listPlainLinks` are symbolic links that were checked out as plain files. Git would read any edit
   * to such a file as a new link target.
   */
  constructor(plainLinks: readonly string[] = []) {
    this.plainLinks = plainLinks;
  }

  warn(message: string): void {
    if (!this.warnings.includes(message)) this.warnings.push(message);
  }

  get edits(): PlannedEdit[] {
    return [...this.files.values()].filter(({ before, after }) => !isSameEntry(before, after));
  }

  copy(): Plan {
    const copy = new Plan(this.plainLinks);
    for (const [path, edit] of this.files) copy.files.set(path, edit);
    return copy;
  }

  /** Does not follow a link. */
  entry(path: string): DiskEntry {
    if (this.plainLinks.includes(path)) return { link: readFileSync(path, 'utf8') };
    const edit = this.files.get(path);
    return edit ? edit.after : readEntry(path);
  }

  put(path: string, after: DiskEntry, purpose: string): void {
    const link = this.plainLinks.find((plainLink) =>
      `${path}${sep}`.startsWith(`${plainLink}${sep}`),
    );
    if (link) {
      if (after)
        this.warn(
          `${link} is a link that was checked out as a plain file, so it was left alone. To have it set up, check it out with core.symlinks on and run this again.`,
        );
      return;
    }
    const earlier = this.files.get(path);
    const before = earlier ? earlier.before : readEntry(path);
    const purposes = new Set([...(earlier?.purpose.split(', ') ?? []), purpose]);
    this.files.set(path, { path, purpose: [...purposes].join(', '), before, after });
  }

  /** Unlike `text`, this accepts any file, so a file that does not concern us is never refused. */
  mentions(path: string, text: string): boolean {
    return this.file(path)?.bytes.includes(text) ?? false;
  }

  text(path: string): string | null {
    const file = this.file(path);
    if (!file) return null;
    if (file.bytes.length > LIMITS.documentBytes) {
      throw overLimitError(path, sizeText(LIMITS.documentBytes), 'Edit it by hand.');
    }
    if (file.bytes.includes(0)) {
      throw new UserError('bad-input', `${path} is not UTF-8 text.`, { hint: 'Save it as UTF-8.' });
    }
    return file.bytes.toString(detectEncoding(file.bytes));
  }

  /**
   * Writes through a link, and keeps the file's mode and encoding. A null text deletes the file.
   */
  write(path: string, text: string | null, purpose: string, newMode = 0o644): void {
    if (text === this.text(path)) return;
    const file = this.file(path);
    const bytes = Buffer.from(text ?? '', file ? detectEncoding(file.bytes) : 'utf8');
    const after = text === null ? null : { bytes, mode: file?.mode ?? newMode };
    this.put(realPath(path), after, purpose);
  }

  private file(path: string): { bytes: Buffer; mode: number } | null {
    const entry = this.entry(realPath(path));
    return entry && 'bytes' in entry ? entry : null;
  }
}

// Latin-1 decodes and re-encodes any bytes without changing them.
function detectEncoding(bytes: Buffer): BufferEncoding {
  return isUtf8(bytes) ? 'utf8' : 'latin1';
}
