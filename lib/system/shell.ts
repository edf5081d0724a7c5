import fs from 'node:fs';
import path from 'node:path';
import type { ProgramCall } from './child.js';

const ALIAS = 'alias.decide-shell=!decide_line=$1; shift; eval "$decide_line" #';

/**
 * Returns the call that runs a user's shell line, such as their editor, with `args` as its `$@`.
 * Where PATH has no `sh`, as on Windows, the line is run as a git alias: git finds its own shell,
 * and runs the alias at the work tree's root.
 */
export function buildShellCall(
  { PATH = '' }: Record<string, string | undefined>,
  line: string,
  ...args: string[]
): ProgramCall {
  const hasShell = PATH.split(path.delimiter).some((folder) =>
    fs.existsSync(path.join(folder, 'sh')),
  );
  return hasShell
    ? ['sh', ['-c', line, 'sh', ...args]]
    : ['git', ['-c', ALIAS, 'decide-shell', line, ...args]];
}

/** Quotes `text`, if necessary, so that a POSIX shell reads it as one word. */
export function quoteForShell(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/**
 * Returns the program that a command's first word names, without its folder, extension or version.
 */
export function programName(word: string): string {
  const name = word.split(/[\\/]/).at(-1) ?? '';
  return name.slice(0, 100).replace(/\.(?:exe|cmd|bat|ps1|[cm]?js)$|@.*/i, '');
}
