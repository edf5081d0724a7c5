// Records links from git's hooks. An ordinary commit adds nothing to the log.

import fs from 'node:fs';
import path from 'node:path';
import { followedName } from '../../domain/decision.js';
import { type Commit, readCommits } from '../../git/history.js';
import { parseDecisionTrailers } from '../../git/trailers.js';
import type { Catalog } from '../../project/catalog.js';
import type { Project } from '../../project/project.js';
import { notify, type Workspace } from '../../project/workspace.js';
import { openProject } from '../open/project.js';
import type { Linked, Pairing } from './link.js';
import { resolveTrailer } from './trailer-decisions.js';

/** Links HEAD to the decisions that its trailers name. */
export async function linkNewCommit(workspace: Workspace): Promise<Linked[]> {
  const project = await openProject(workspace);
  // A rebase's commits are linked when it ends, since it may yet be abandoned.
  if (fs.existsSync(path.join(project.repo.gitDir, 'rebase-merge'))) return [];
  const [head] = readCommits(project.repo, ['-1', 'HEAD', '--']);
  if (!head || parseDecisionTrailers(head.message).length === 0) return [];
  return recordLinks(project, (catalog) => pairWithTrailers(catalog, head, workspace));
}

/** After an amend or a rebase, gives each new commit the links of the one that it replaces. */
export async function linkRewritten(
  workspace: Workspace,
  rewrites: [string, string][],
): Promise<Linked[]> {
  const project = await openProject(workspace);
  const fresh = rewrites.slice(0, 500).map(([, commit]) => commit);
  const commits = fresh.length > 0 ? readCommits(project.repo, ['--no-walk', ...fresh, '--']) : [];
  const copied = await recordLinks(project, (catalog) =>
    rewrites.flatMap(([old, commit]) =>
      catalog.where('commit', old).map((decision) => ({ decision, commit })),
    ),
  );
  // Trailers come second, because the links just copied affect which decision a number means.
  const fromTrailers = await recordLinks(project, (catalog) =>
    commits.flatMap((commit) => pairWithTrailers(catalog, commit)),
  );
  return [...copied, ...fromTrailers];
}

/** Adds the missing links of merged commits that were made without hooks, such as a squash. */
export async function linkMerged(workspace: Workspace): Promise<Linked[]> {
  const project = await openProject(workspace);
  const commits = readCommits(project.repo, ['-i', '--grep=Decision', 'ORIG_HEAD..HEAD', '--']);
  return commits.length === 0
    ? []
    : recordLinks(project, (catalog) =>
        commits.flatMap((commit) => pairWithTrailers(catalog, commit)),
      );
}

/** Loads the code that writes only if there is something new to write. */
async function recordLinks(
  project: Project,
  findPairs: (catalog: Catalog) => Pairing[],
): Promise<Linked[]> {
  const findNewPairs = (catalog: Catalog): Pairing[] =>
    findPairs(catalog).filter(
      ({ decision: { id, links }, commit }) =>
        !links.some((link) => link.commit === commit) && !catalog.isUnlinked(id, commit),
    );
  if ((await project.read(findNewPairs)).length === 0) return [];
  // Only this second reading has the cards, which say whether a link was removed.
  const pairs = await project.read(findNewPairs, { terms: true, index: false });
  if (pairs.length === 0) return [];
  const { linkAll } = await import('./link.js');
  return (await linkAll(project, () => pairs)).filter(({ created }) => created);
}

/**
 * Pairs a commit with the decisions that its trailers name. If `author` is given, a trailer that
 * does not name exactly one decision is reported there.
 */
function pairWithTrailers(
  catalog: Catalog,
  { id, message }: Commit,
  author?: Workspace,
): Pairing[] {
  return parseDecisionTrailers(message).flatMap((typed) => {
    const [decision, ...others] = resolveTrailer(catalog, id, typed);
    if (decision && others.length === 0 && followedName(decision.id) === null)
      return [{ decision, commit: id }];
    const problem = decision ? 'is ambiguous' : 'matches no decision';
    const notice = {
      message: `The trailer "Decision: ${typed}" ${problem}.`,
      hint: 'Run `git decide link ID`.',
    };
    if (author) notify(author, notice);
    return [];
  });
}
