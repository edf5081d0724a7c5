import path from 'node:path';
import { UserError } from '../domain/errors.js';
import { pathInRepository, type Repository, resolveExistingPart } from './repository.js';
import { git, gitOrNull } from './run.js';
import { listWorktreeRoots } from './worktrees.js';

/**
 * Throws if any `decide.SUBJECT…` setting comes from a tracked file. Through `include.path`, a
 * branch could otherwise choose which command is run, and where keys are sent.
 */
export function requireUntracked(repo: Repository, subject: 'model' | 'forge'): void {
  const listed = gitOrNull(repo, [
    'config',
    '--show-origin',
    '--name-only',
    '-z',
    '--get-regexp',
    `^decide\\.${subject}`,
  ]);
  const files = (listed ?? '')
    .split('\0')
    .filter((origin) => origin.startsWith('file:'))
    .map((origin) => path.resolve(repo.cwd, origin.slice('file:'.length)))
    .flatMap((file) => [file, resolveExistingPart(file)])
    .filter((file) => path.relative(repo.commonDir, file).startsWith('..'));
  // All worktrees share one config, so a file that it includes may be tracked in any of them.
  const tracked = (files[0] ? listWorktreeRoots(repo) : [])
    .map((cwd) => findTrackedFiles({ ...repo, cwd }, files))
    .find(Boolean);
  if (!tracked) return;
  throw new UserError('bad-settings', `The ${subject} is set in ${tracked}, which is tracked.`, {
    hint: `Remove it there, and set it with \`git config${subject === 'model' ? ' --global' : ''}\`.`,
  });
}

function findTrackedFiles(repo: Repository, files: string[]): string {
  const inside = files.flatMap((file) => pathInRepository(repo, repo.cwd, file) || []);
  const list = ['--literal-pathspecs', 'ls-files', '--recurse-submodules', '--', ...inside];
  return inside[0] ? git(repo, list).trim() : '';
}
