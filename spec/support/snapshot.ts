import fs from 'node:fs';
import path from 'node:path';
import * as assert from 'uvu/assert';
import { PROJECT } from './sandbox.js';

/** Holds a tracked file to `text`. With UPDATE=1 it rewrites the file, so that the change shows in review. */
export function matchesFile(name: string, text: string): void {
  const file = path.join(PROJECT, name);
  if (process.env.UPDATE) fs.writeFileSync(file, text);
  assert.snapshot(
    text,
    fs.readFileSync(file, 'utf8'),
    `${name} is out of date. Run UPDATE=1 npm test.`,
  );
}
