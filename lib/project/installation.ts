import fs from 'node:fs';
import path from 'node:path';
import type { Workspace } from './workspace.js';

/**
 * Returns a function that tells whether an upgrade has removed any of the program's files. A
 * long-lived process needs to know, because it loads its code on first use, from files that are
 * named by their content.
 */
export function watchInstallation({ program }: Workspace): () => boolean {
  const folder = path.join(program.bin, '../../dist/cli');
  const readChangeTime = (): number | undefined =>
    fs.statSync(folder, { throwIfNoEntry: false })?.ctimeMs;
  const before = readChangeTime();
  const names = before === undefined ? [] : fs.readdirSync(folder);
  return () =>
    readChangeTime() !== before &&
    names.some((name) => name.endsWith('.cjs') && !fs.existsSync(path.join(folder, name)));
}
