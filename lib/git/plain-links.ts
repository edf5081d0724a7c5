import path from 'node:path';
import { readOrNull } from '../system/files.js';
import { statOrNull } from './changes/disk.js';
import { blobId } from './objects.js';
import type { Repository } from './repository.js';
import { gitFields } from './run.js';

/**
 * Lists the tracked symlinks that are checked out as plain files holding their target, as happens
 * without core.symlinks.
 */
export function listPlainLinks(repo: Repository): string[] {
  if (repo.root === null) return [];
  const rows = gitFields(repo, ['ls-files', '--stage', '-z']).filter((row) =>
    row.startsWith('120000'),
  );
  return rows.flatMap((row) => {
    const [, oid, name = ''] = /^\d+ (\w+) \d\t(.*)/s.exec(row) ?? [];
    const file = path.join(repo.cwd, name);
    const bytes = statOrNull(file)?.isFile() && readOrNull(file);
    return bytes && blobId(repo, bytes) === oid ? file : [];
  });
}
