import { readOrNull, writeAtomically } from './files.js';
import { memoizer } from './memoize.js';

const parsed = memoizer<unknown>(20);

/** Detects damage, not tampering. Hooks use it because node:crypto is slow to load. */
export function checksumOfText(text: string): string {
  let sum = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) sum = Math.imul(sum ^ text.charCodeAt(at), 0x01000193);
  return (sum >>> 0).toString(16).padStart(8, '0');
}

// The build replaces it with a digest of the source.
declare const BUILD_ID: string | undefined;

/** A name for what this build derives from `inputs`. No other build takes it for its own. */
export function cacheKey(inputs: unknown): string {
  const build = typeof BUILD_ID === 'undefined' ? 'source' : BUILD_ID;
  return checksumOfText(JSON.stringify([build, inputs]));
}

/** A disposable value that `writeMemo` saved, or null if it is missing or damaged. */
export function readMemo<T>(file: string): T | null {
  try {
    const text = readOrNull(file)?.toString();
    return text ? (parsed(text, parse) as T | null) : null;
  } catch {
    return null;
  }
}

function parse(text: string): unknown {
  return text.slice(0, 8) === checksumOfText(text.slice(8)) ? JSON.parse(text.slice(8)) : null;
}

/** The text that `readMemo` reads, for a caller that must know why a write failed. */
export function serializeMemo(value: unknown): string {
  const text = JSON.stringify(value);
  return checksumOfText(text) + text;
}

/** False if it could not be saved, as on a full or read-only disk. That is never an error. */
export function writeMemo(file: string, value: unknown, mode?: number): boolean {
  const text = serializeMemo(value);
  try {
    writeAtomically(file, text, { mode });
    return true;
  } catch {
    return false;
  }
}
