import fs from 'node:fs';
import path from 'node:path';
import type { Workspace } from './workspace.js';

/**
 * For a process that lives long. It loads its code on first use, from files that are named by their
 * content. The function tells whether an upgrade has taken any of them away.
 */
export function watchInstallation({ program }: Workspace): () => boolean {
  const folder = path.join(program.bin, '../../dist/cli');
  const stamp = (): number | undefined => fs.statSync(folder, { throwIfNoEntry: false })?.ctimeMs;
  const before = stamp();
  const names = before === undefined ? [] : fs.readdirSync(folder);
  return () =>
    stamp() !== before &&
    names.some((name) => name.endsWith('.cjs') && !fs.existsSync(path.join(folder, name)));
}
