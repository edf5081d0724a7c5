import { UserError } from '../../domain/errors.js';
import { excerpt } from '../../prose/text.js';
import { listRemoteNames } from '../checkout.js';
import { readRef, resolveCommit } from '../refs.js';
import type { Repository } from '../repository.js';
import { gitOrNull } from '../run.js';

export interface Range {
  base: string;
  tip: string;
  /** The merge bases of `base` and `tip`. Criss-cross merges leave more than one. */
  forks: string[];
}

const FETCH_HINT =
  'Fetch both ends with their history: `fetch-depth: 0` on GitHub Actions, `GIT_DEPTH: 0` on GitLab.';

/** Reads `A..B`, `A...B` or `A`. An end that is left out is HEAD. */
export function resolveRange(repo: Repository, text: string): Range {
  const [from, to, ...more] = text.split(/\.{2,3}/);
  // An unset variable in a CI script would otherwise compare HEAD with itself, and pass.
  if (!from || more.length > 0) {
    throw new UserError('usage', `"${excerpt(text, 80)}" is not a range with a base.`, {
      hint: 'Write BASE..TIP, such as origin/main..HEAD.',
    });
  }
  const base = requireCommit(repo, from);
  const tip = requireCommit(repo, to || 'HEAD');
  const forks = gitOrNull(repo, ['merge-base', '--all', base, tip])?.split('\n');
  if (forks) return { base, tip, forks };
  throw new UserError(
    'not-found',
    `${from} and ${to || 'HEAD'} have no merge base in this clone.`,
    {
      hint: FETCH_HINT,
    },
  );
}

function requireCommit(repo: Repository, revision: string): string {
  requireUnambiguous(repo, revision);
  const commit = resolveCommit(repo, revision);
  if (commit) return commit;
  throw new UserError('not-found', `This clone has no commit "${excerpt(revision, 80)}".`, {
    hint: FETCH_HINT,
  });
}

/**
 * Throws for an ambiguous name. Git prefers a tag to a branch or a short id, and anyone who can
 * push can make a tag.
 */
function requireUnambiguous(repo: Repository, revision: string): void {
  const name = revision.replace(/(?:[~^]|@\{).*/s, '');
  const isExact = /^(?:HEAD|@|[0-9a-f]{40}|[0-9a-f]{64})?$/.test(name);
  if (isExact || gitOrNull(repo, ['check-ref-format', `refs/${name}`]) === null) return;
  if (name.startsWith('refs/') && readRef(repo, name)) return;
  const places = ['', 'tags/', 'heads/', 'remotes/'].map((place) => `refs/${place}${name}`);
  const listed = gitOrNull(repo, ['for-each-ref', '--format=%(refname)', ...places]) ?? '';
  const refs = listed.split('\n').filter((ref) => places.includes(ref));
  const startsWithRemote = listRemoteNames(repo).some((remote) =>
    name.replace(/^(?:refs\/)?remotes\//, '').startsWith(`${remote}/`),
  );
  const isId =
    /^[0-9a-f]{7,}$/.test(name) && gitOrNull(repo, ['rev-parse', `--disambiguate=${name}`]);
  const others: string[] = [];
  if (startsWithRemote && !refs.some((ref) => ref.startsWith('refs/remotes/'))) {
    others.push("a remote's branch");
  }
  if (isId) others.push("a commit's id");
  const commits = new Set(refs.map((ref) => resolveCommit(repo, ref)));
  if (refs.length === 0 || commits.size + others.length < 2) return;
  throw new UserError(
    'usage',
    `"${excerpt(name, 80)}" is ambiguous: it could be ${[...refs, ...others].join(' or ')}.`,
    {
      hint: 'Give its full name, such as refs/remotes/origin/main, or its whole commit id.',
    },
  );
}
