import fs from 'node:fs';
import { isUserError, UserError } from '../../domain/errors.js';
import { openRepository } from '../../git/repository.js';
import { git, runProgram } from '../../git/run.js';
import type { Workspace } from '../../project/workspace.js';
import { toOneLine } from '../../prose/text.js';
import { decodeText } from '../../system/encoding.js';
import { uniqueName, writeAtomically } from '../../system/files.js';
import { buildShellCall } from '../../system/shell.js';
import { statePath } from '../../system/state-files.js';

const ERROR_HEADER = /^(?:# (?:error|hint): .*\n)+/;

/**
 * Opens `text` in git's editor and passes the result to `use`. If `use` throws a UserError, the
 * editor reopens with the error above the text. Returns null if the user left the text unchanged or
 * empty.
 */
export async function editUntilValid<T>(
  workspace: Workspace,
  text: string,
  use: (edited: string) => Promise<T>,
): Promise<T | null> {
  const repo = openRepository(workspace.cwd, workspace.env);
  const editor = git(repo, ['var', 'GIT_EDITOR']);
  const file = statePath(repo, 'edit', `decision-${uniqueName()}.yml`);
  const keptTextError = (message: string): UserError =>
    new UserError('bad-input', message, {
      hint: `Your text is kept in ${file}. Pass it with --file.`,
    });
  let shown = text;
  let errorHeader = '';
  for (;;) {
    writeAtomically(file, errorHeader + shown);
    const { ok } = runProgram(repo, ...buildShellCall(repo.env, `${editor} "$@"`, file), {
      interactive: true,
    });
    if (!ok) throw keptTextError(`The editor (${editor}) failed.`);
    const edited = decodeText(fs.readFileSync(file)).replace(ERROR_HEADER, '');
    if (errorHeader && edited === shown)
      throw keptTextError(errorHeader.slice(9, errorHeader.indexOf('\n')));
    try {
      const result = edited === text || edited.trim() === '' ? null : await use(edited);
      fs.rmSync(file, { force: true });
      return result;
    } catch (error) {
      if (!isUserError(error)) throw error;
      shown = edited;
      errorHeader = `# error: ${toOneLine(error.message)}\n# hint: ${toOneLine(error.hint)}\n`;
    }
  }
}
