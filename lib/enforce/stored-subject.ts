import type { Edit } from '../git/changes/edits.js';
import { readStoredEdits } from '../git/changes/trees.js';
import type { Repository } from '../git/repository.js';
import { listAliasConfigFiles } from '../rules/aliases.js';
import type { Subject } from './subject.js';

/**
 * Builds the subject for the edits that lead to a commit, or to git's index if `commit` is null.
 */
export function buildStoredSubject(
  repo: Repository,
  edits: Edit[],
  commit: string | null,
): Subject {
  const stored = { commit, edits };
  return readStoredEdits(repo, [stored], listAliasConfigFiles)(stored);
}
