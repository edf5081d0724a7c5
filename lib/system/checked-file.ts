// Stores a JSON value in a file with a checksum, so that a damaged file is treated as missing.
import { readOrNull, writeAtomically } from './files.js';
import { createMemoizer } from './memoize.js';

const parsed = createMemoizer<unknown>(20);

/** Detects damage, not tampering. Hooks use it because node:crypto is slow to load. */
export function checksumOfText(text: string): string {
  let sum = 0x811c9dc5;
  for (let index = 0; index < text.length; index++)
    sum = Math.imul(sum ^ text.charCodeAt(index), 0x01000193);
  return (sum >>> 0).toString(16).padStart(8, '0');
}

/** Returns the value that `writeChecked` saved, or null if the file is missing or damaged. */
export function readChecked<T>(file: string): T | null {
  try {
    const text = readOrNull(file)?.toString();
    return text ? (parsed(text, parseChecked) as T | null) : null;
  } catch {
    return null;
  }
}

function parseChecked(text: string): unknown {
  return text.slice(0, 8) === checksumOfText(text.slice(8)) ? JSON.parse(text.slice(8)) : null;
}

/**
 * Returns the text that `readChecked` expects, for a caller that writes the file itself to learn
 * why a write failed.
 */
export function serializeChecked(value: unknown): string {
  const text = JSON.stringify(value);
  return checksumOfText(text) + text;
}

/** Returns false if the file could not be saved, as on a full or read-only disk. That is never an error. */
export function writeChecked(file: string, value: unknown, mode?: number): boolean {
  const text = serializeChecked(value);
  try {
    writeAtomically(file, text, { mode });
    return true;
  } catch {
    return false;
  }
}
