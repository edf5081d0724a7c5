import type { Edit } from '../git/changes/edits.js';
import { changesAndTree } from '../git/changes/trees.js';
import type { Repository } from '../git/repository.js';
import { aliasFilesOf } from '../rules/aliases.js';
import type { Subject } from './subject.js';

/** The edits that lead to a commit, or with null to the index. */
export function storedSubject(repo: Repository, edits: Edit[], commit: string | null): Subject {
  const likely = edits.flatMap(({ path }) => aliasFilesOf(path));
  return changesAndTree(repo, edits, commit, likely);
}
