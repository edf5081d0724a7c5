import fs from 'node:fs';
import path from 'node:path';
import type { Workspace } from './workspace.js';

export function readVersion({ program }: Workspace): string {
  return JSON.parse(fs.readFileSync(path.join(program.bin, '../../package.json'), 'utf8')).version;
}
