import path from 'node:path';
import { pluralise, toOneLine } from '../prose/text.js';
import { quoteForShell } from '../system/shell.js';
import type { Context } from './command.js';

/** Tells the user to commit the ruling files that a command wrote. */
export function reportWrittenRulingFiles({
  workspace: { cwd, writtenFiles },
  terminal,
  json,
}: Context): void {
  const names = writtenFiles.map((file) => path.relative(cwd, file).replaceAll(path.sep, '/'));
  const places = new Set(
    names.map((name) => (name.endsWith('.md') ? path.posix.dirname(name) : name)),
  );
  const what = names.length > 2 ? pluralise(names.length, 'file') : names.join(' and ');
  const text = [
    `Wrote ${toOneLine(what)}.`,
    'Commit that. A ruling counts on this branch now, and for everyone once it is merged:',
    `  ${terminal.style.cyan(toOneLine(`git add ${[...places].map(quoteForShell).join(' ')}`))}`,
  ].join('\n');
  if (json) terminal.say(text);
  else terminal.print(text);
}
