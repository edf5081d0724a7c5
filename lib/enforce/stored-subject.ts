import type { Edit } from '../git/changes/edits.js';
import { changesAndTree } from '../git/changes/trees.js';
import type { Repository } from '../git/repository.js';
import { aliasFilesOf } from '../rules/aliases.js';
import type { Subject } from './subject.js';

/**
 * Builds the subject for the edits that lead to a commit, or to git's index if `commit` is null.
 */
export function storedSubject(repo: Repository, edits: Edit[], commit: string | null): Subject {
  const likely = edits.flatMap(({ path }) => aliasFilesOf(path));
  return changesAndTree(repo, edits, commit, likely);
}
