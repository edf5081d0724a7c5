// Reads and fills the log of a mirror of a followed repository or an upstream project.
import { UserError } from '../../domain/errors.js';
import { Catalog } from '../../project/catalog.js';
import { Draft } from '../../project/draft.js';
import { Project } from '../../project/project.js';
import type { ProjectLog } from '../../project/ruling-store.js';
import type { Workspace } from '../../project/workspace.js';
import { replaceLog } from '../../store/append.js';
import { emptySnapshot } from '../../store/cache/snapshot.js';
import { type MirrorState, saveMirrorState } from '../../store/mirror.js';

/** Replaces the mirror's log with what `plan` adds to an empty one, all at once. */
export async function refillMirror<T>(
  workspace: Workspace,
  log: ProjectLog,
  plan: (draft: Draft) => T | Promise<T>,
): Promise<T> {
  const draft = Draft.fromDocuments(new Project({ workspace, log }), Catalog.of(emptySnapshot()));
  const result = await plan(draft);
  await replaceLog(log, draft.finish().shared);
  return result;
}

/**
 * Indexes the mirror now, so that no hook has to, and marks it ready. Returns how many decisions it
 * holds.
 */
export async function completeMirror(
  workspace: Workspace,
  log: ProjectLog,
  state: MirrorState,
): Promise<number> {
  const project = new Project({ workspace, log });
  const count = await project.read((catalog) => catalog.count('decisions'));
  if (saveMirrorState(log.repo.gitDir, state)) return count;
  throw new UserError('storage', `Could not write to ${log.repo.gitDir}.`, {
    hint: 'Check free space and permissions.',
  });
}
