import fs from 'node:fs';
import path from 'node:path';
import type { FileChange } from '../../domain/change.js';
import { LIMITS } from '../../domain/limits.js';
import { decodeText, detectUtf16, rateDecoding } from '../../system/encoding.js';
import { encodeNames } from '../../system/file-names.js';
import type { Repository } from '../repository.js';
import { gitOrNull } from '../run.js';

export interface Contents extends Pick<FileChange, 'opaque' | 'encoding'> {
  text: string;
  /** Kept only for text with carriage returns, which git may convert. */
  bytes?: Buffer;
}

/** Reads a file of the work tree, or returns null if there is none. A symlink is never followed. */
export function readFromDisk({ cwd }: Repository, file: string): Contents | null {
  const stats = statOrNull(path.join(cwd, file));
  if (stats === null) return null;
  if (!stats.isFile()) return { text: '', opaque: 'link' };
  if (stats.size > LIMITS.sourceBytes) return { text: '', opaque: 'too-large' };
  return decodeContents(fs.readFileSync(encodeNames(path.join(cwd, file))));
}

/** As in git, a zero byte near the start makes a file binary, unless the file is UTF-16. */
export function decodeContents(bytes: Buffer): Contents {
  const isBinary = bytes.subarray(0, 8000).includes(0) && !detectUtf16(bytes);
  const encoding = rateDecoding(bytes);
  if (isBinary) return { text: '', opaque: 'binary', encoding };
  return { text: decodeText(bytes), encoding, ...(bytes.includes('\r') && { bytes }) };
}

/**
 * Returns true if git would store other bytes for `content` than for the file on disk. Line ends
 * that the checkout converts make no difference.
 */
export function wouldRewrite(repo: Repository, file: string, content: string): boolean {
  const written = gitOrNull(repo, ['hash-object', `--path=${file}`, '--stdin'], { input: content });
  return written !== gitOrNull(repo, ['hash-object', '--', file]);
}

export function statOrNull(file: string): fs.Stats | null {
  try {
    return fs.lstatSync(encodeNames(file), { throwIfNoEntry: false }) ?? null;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOTDIR') return null;
    throw error;
  }
}
