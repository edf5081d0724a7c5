import { applyEdit, type FileEdit } from '../../agents/protocol/edit.js';
import type { AgentCommand, FileChange } from '../../domain/change.js';
import { isChange } from '../../domain/change.js';
import { readFromDisk, wouldRewrite } from '../../git/changes/disk.js';
import { pathInRepository, type Repository } from '../../git/repository.js';
import { readCellSource, toPythonCopy } from './cells.js';
import type { ToolPlan } from './plan.js';

/** Returns each file as it is on disk, and as it would be after all of the plan's edits. */
export function predictChanges(repo: Repository, { edits, unseen }: ToolPlan): FileChange[] {
  const changes = new Map<string, FileChange>();
  const relativePath = (file: string): string | null => pathInRepository(repo, repo.cwd, file);
  for (const edit of edits) {
    const path = relativePath(edit.path);
    if (!path) continue;
    const change = applyEditToChange(changes.get(path) ?? readAsUnchanged(repo, path), edit);
    if (unseen.includes(edit.path)) change.partial = true;
    if (!isChange(change) && changesBytes(repo, path, edit)) change.rewritten = true;
    const target = (edit.kind === 'patch' && edit.moveTo && relativePath(edit.moveTo)) || path;
    changes.delete(path);
    changes.set(
      target,
      target === path ? change : { ...change, path: target, from: change.from ?? path },
    );
    if (edit.kind === 'cell' && edit.isCode && path.endsWith('.ipynb')) {
      const copy = toPythonCopy(change);
      changes.set(copy.path, copy);
    }
  }
  return [...changes.values()].filter((change) => change.rewritten || isChange(change));
}

/** Returns the plan's commands, each with its folder made relative to the repository root. */
export function locateCommands(repo: Repository, { commands }: ToolPlan): AgentCommand[] {
  return commands.map((command) => ({
    ...command,
    folder: pathInRepository(repo, repo.cwd, command.folder) || '.',
    edited: command.edited?.flatMap((file) => pathInRepository(repo, repo.cwd, file) || []),
    root: repo.cwd,
  }));
}

function readAsUnchanged(repo: Repository, path: string): FileChange {
  const { text = null, opaque, encoding } = readFromDisk(repo, path) ?? {};
  return { path, before: text, after: text, opaque, encoding };
}

/** Returns true if an edit that leaves the text as it is changes its line ends or its encoding. */
function changesBytes(repo: Repository, path: string, edit: FileEdit): boolean {
  if (edit.kind === 'write') return wouldRewrite(repo, path, edit.content);
  if (edit.kind !== 'replace') return false;
  return edit.replacements.some(({ from, to }) => from.includes('\r') !== to.includes('\r'));
}

function applyEditToChange(change: FileChange, edit: FileEdit): FileChange {
  const replacesAll = edit.kind === 'write' || edit.kind === 'delete' || edit.kind === 'cell';
  // If the file could not be read, an edit to part of it does not show what the result would be.
  if (change.opaque && !replacesAll) return change;
  const before =
    edit.kind === 'cell' ? readCellSource(change.before ?? '', edit.cell) : change.before;
  const partial = edit.kind === 'cell' || (change.partial && !replacesAll);
  const after = applyEdit(edit, change.after);
  const encoding = replacesAll ? undefined : change.encoding;
  return { ...change, before, after, opaque: undefined, encoding, partial };
}
