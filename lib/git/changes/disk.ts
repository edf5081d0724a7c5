import fs from 'node:fs';
import path from 'node:path';
import type { Opaque } from '../../domain/change.js';
import { LIMITS } from '../../domain/limits.js';
import { decodeText, detectUtf16 } from '../../system/encoding.js';
import { encodeNames } from '../../system/file-names.js';
import type { Repository } from '../repository.js';

export interface Contents {
  text: string;
  opaque?: Opaque;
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
  return isBinary ? { text: '', opaque: 'binary' } : { text: decodeText(bytes) };
}

export function statOrNull(file: string): fs.Stats | null {
  try {
    return fs.lstatSync(encodeNames(file), { throwIfNoEntry: false }) ?? null;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOTDIR') return null;
    throw error;
  }
}
