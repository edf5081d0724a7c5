import type { Decision } from '../../domain/decision.js';
import { UserError } from '../../domain/errors.js';
import { readFilePatches } from '../../git/history.js';
import { resolveCommit } from '../../git/refs.js';
import type { Repository } from '../../git/repository.js';
import type { Draft } from '../../project/draft.js';
import { findOwnDecision } from '../../project/find-decision.js';
import type { Project } from '../../project/project.js';
import type { Workspace } from '../../project/workspace.js';
import { sha256 } from '../../system/hash.js';
import { openProject } from '../open/project.js';
import { refreshNotes } from './notes.js';

export interface Pairing {
  decision: Decision;
  commit: string;
}

export interface Linked extends Pairing {
  /** False if the decision and the commit were already linked. */
  created: boolean;
}

const MAX_PATCHES = 100;

export async function link(workspace: Workspace, id: string, revision = 'HEAD'): Promise<Linked> {
  const project = await openProject(workspace);
  const commit = requireCommit(project.repo, revision);
  const [linked] = await linkAll(project, ({ catalog }) => [
    { decision: findOwnDecision(catalog, id), commit },
  ]);
  return linked as Linked;
}

export function requireCommit(repo: Repository, revision: string): string {
  const commit = resolveCommit(repo, revision);
  if (commit !== null) return commit;
  throw new UserError('not-found', `"${revision}" is not a commit.`, {
    hint: 'Commit the change first, or name a commit that `git log` shows.',
  });
}

/** Records the pairs that are new, in one commit, and refreshes the notes. */
export async function linkAll(
  project: Project,
  findPairs: (draft: Draft) => Pairing[] | Promise<Pairing[]>,
): Promise<Linked[]> {
  const isHook = project.workspace.via === 'hook';
  const plan = async (draft: Draft): Promise<Linked[]> => {
    const pairs = await findPairs(draft);
    const patches = computePatchIds(project.repo, [...new Set(pairs.map(({ commit }) => commit))]);
    return pairs.map(({ decision, commit }) => {
      const created = !draft.get(decision.id)?.links.some((existing) => existing.commit === commit);
      const event = {
        type: 'linked',
        commit,
        patches: patches.get(commit)?.slice(0, MAX_PATCHES),
      } as const;
      if (created) draft.add(decision.id, event, { anonymous: isHook });
      return { decision, commit, created };
    });
  };
  const linked = await project.write(plan, { reportGaps: !isHook });
  if (linked.length > 0) await refreshNotes(project);
  return linked;
}

/** Returns, for each commit, a fingerprint of its change to each file, or to each of `paths`. */
export function computePatchIds(
  repo: Repository,
  commits: string[],
  paths?: string[],
): Map<string, string[]> {
  const patches = [...readFilePatches(repo, commits, paths)];
  return new Map(
    patches.map(([commit, texts]) => [commit, texts.map((text) => sha256(text).slice(0, 16))]),
  );
}
