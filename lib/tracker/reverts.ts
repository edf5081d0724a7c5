// Turns reverts into precedents. A revert is recognised by the message forms that git and
// Conventional Commits use.
import { indexDiscussion } from '../search/document.js';
import type { IndexEntry } from '../search/saved-index.js';
import { ALL_MERGED, type EntrySummary, namingKey } from './index-entry.js';
import { extractOwnWords } from './reason.js';
import { findReferences } from './references.js';
import { formatThreadTime } from './thread.js';

export interface LoggedCommit {
  id: string;
  parents: string[];
  author: string;
  at: string;
  message: string;
}

const REF_LENGTH = 12;
const MAX_PROSE_LENGTH = 2000;
/** As `Revert "…"`, `revert(cli): …`, `fix: revert …` and `…, reverts #12`. */
const REVERT_TITLE = /^(?:[^:"]{1,40}: *)?revert(?:s|ed)?\b|\breverts? [#!]\d/i;
/** Git's titles for a revert of a revert, before and since version 2.43. */
const REAPPLY_TITLE = /^(?:[^:"]{1,40}: *)?(?:reapply "|revert "revert\b)/i;
const UNDONE_COMMIT =
  /^This reverts commit ([0-9a-f]{7,64})\b(?:, reversing\s+changes made to \w+)?\.?/gm;
/** A squash lists its commits, and a revert among those was of the branch's own work. */
const SQUASHED_REVERT = /^\* Revert "/m;
const TRAILER_LINE = /^[A-Z][a-z]*(?:-[A-Za-z\d]+)+: .*$/gm;

/**
 * Summarises the reverts among `commits`. A merge commit is used only to tell which pull request
 * brought a revert in.
 */
export function summariseReverts(commits: LoggedCommit[]): EntrySummary[] {
  const mergeTitles = new Map(
    commits.map(({ parents, message }) => [parents[1], message.split('\n', 1)[0]]),
  );
  return commits
    .filter(({ parents }) => parents.length === 1)
    .flatMap((commit) => summariseRevert(commit, mergeTitles.get(commit.id) ?? '') ?? []);
}

function summariseRevert(
  { id, author, at, message }: LoggedCommit,
  mergeTitle: string,
): EntrySummary | null {
  const [title = '', ...lines] = message.split('\n');
  const body = lines.join('\n');
  const undoes = [...body.matchAll(UNDONE_COMMIT)].map(([, commit = '']) => commit);
  const isReapplied = REAPPLY_TITLE.test(title);
  const isMarkedByGit = undoes.length > 0 && !SQUASHED_REVERT.test(body);
  if (!isReapplied && !isMarkedByGit && !REVERT_TITLE.test(title)) return null;
  const stretches = body.replace(TRAILER_LINE, '').replace(UNDONE_COMMIT, '\0').split('\0');
  const words = stretches.map(extractOwnWords).filter(Boolean).join(' … ');
  // Some projects write "Merge owner/name#12", which can only be a thread of their own.
  const merge = mergeTitle.replace(/(?<!\S)\S+(?=#\d)/, '');
  return {
    kind: isReapplied ? 'merged' : 'revert',
    ref: id.slice(0, REF_LENGTH),
    title,
    closed: formatThreadTime(new Date(at)),
    commit: {
      id,
      author,
      words: words.slice(0, MAX_PROSE_LENGTH),
      threads: findReferences(`${message}\n${merge}`, null),
      undoes,
    },
  };
}

export function indexRevert(summary: EntrySummary): IndexEntry<EntrySummary> {
  const { kind, title, commit } = summary;
  const firstPost = commit?.words ?? '';
  const undone = (commit?.undoes ?? []).map((id) => namingKey(id.slice(0, REF_LENGTH)));
  return {
    document: indexDiscussion({ title, firstPost, replies: [], standing: 100 }),
    summary,
    keys: kind === 'merged' ? [ALL_MERGED, ...undone] : [],
  };
}
