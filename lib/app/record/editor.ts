import fs from 'node:fs';
import { isUserError, UserError } from '../../domain/errors.js';
import { openRepository } from '../../git/repository.js';
import { git, runProgram } from '../../git/run.js';
import type { Workspace } from '../../project/workspace.js';
import { oneLine } from '../../prose/text.js';
import { decodeText } from '../../system/encoding.js';
import { uniqueName, writeAtomically } from '../../system/files.js';
import { inShell } from '../../system/shell.js';
import { statePath } from '../../system/state-files.js';

const COMPLAINT = /^(?:# (?:error|hint): .*\n)+/;

/**
 * Opens `text` in git's editor and hands the result to `use`. If that refuses it, the editor
 * reopens with the error above the text. Null if the user left the text as it was, or empty.
 */
export async function editUntilValid<T>(
  workspace: Workspace,
  text: string,
  use: (edited: string) => Promise<T>,
): Promise<T | null> {
  const repo = openRepository(workspace.cwd, workspace.env);
  const editor = git(repo, ['var', 'GIT_EDITOR']);
  const file = statePath(repo, 'edit', `decision-${uniqueName()}.yml`);
  const kept = (message: string): UserError =>
    new UserError('bad-input', message, {
      hint: `Your text is kept in ${file}. Pass it with --file.`,
    });
  let [shown, complaint] = [text, ''];
  for (;;) {
    writeAtomically(file, complaint + shown);
    const { ok } = runProgram(repo, ...inShell(repo.env, `${editor} "$@"`, file), {
      interactive: true,
    });
    if (!ok) throw kept(`The editor (${editor}) failed.`);
    const edited = decodeText(fs.readFileSync(file)).replace(COMPLAINT, '');
    if (complaint && edited === shown) throw kept(complaint.slice(9, complaint.indexOf('\n')));
    try {
      const result = edited === text || edited.trim() === '' ? null : await use(edited);
      fs.rmSync(file, { force: true });
      return result;
    } catch (error) {
      if (!isUserError(error)) throw error;
      shown = edited;
      complaint = `# error: ${oneLine(error.message)}\n# hint: ${oneLine(error.hint)}\n`;
    }
  }
}
