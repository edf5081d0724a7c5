import { createLogFormat } from './log-format.js';
import type { Repository } from './repository.js';
import { gitOrNull } from './run.js';

/**
 * A commit whose message mentions a revert. It may be the revert, or the merge that brought a
 * revert in.
 */
export interface RevertMention {
  id: string;
  parents: string[];
  author: string;
  /** The commit date, in ISO form. */
  at: string;
  message: string;
}

/** How the commits that mention a revert differ between two tips. */
export interface MentionChanges {
  /** Newest first. */
  added: RevertMention[];
  removed: string[];
}

/**
 * Reads the whole history of `to` if `from` is null. Returns null if git cannot read the range, as
 * when `from` is missing.
 */
export function readRevertMentions(
  repo: Repository,
  from: string | null,
  to: string,
): MentionChanges | null {
  const { flag, parse } = createLogFormat(
    'side',
    'id',
    'parents',
    'author',
    'committedIso',
    'message',
  );
  const output = gitOrNull(repo, [
    'rev-list',
    '--left-right',
    '--no-commit-header',
    '--encoding=UTF-8',
    '--regexp-ignore-case',
    '--fixed-strings',
    '--grep=revert',
    flag,
    from === null ? to : `${from}...${to}`,
    '--',
  ]);
  if (output === null) return null;
  const changes: MentionChanges = { added: [], removed: [] };
  for (const { side, id, parents, author, committedIso: at, message } of parse(output)) {
    if (side === '<') changes.removed.push(id);
    else
      changes.added.push({ id, parents: parents.split(' '), author, at, message: message.trim() });
  }
  return changes;
}
