// Reads the path of a file as people and agents give it: quoted, with backslashes, or as a link.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { unescape as decodeUrl } from 'node:querystring';
import { UserError } from '../domain/errors.js';
import { LIMITS, requireSize } from '../domain/limits.js';
import { pathInRepository } from '../git/repository.js';
import { unwrapPasted } from '../prose/pasted.js';
import { excerpt } from '../prose/text.js';
import type { Project } from './project.js';

// Matches `a.js:12`, `a.js:12:4`, `a.js:12-20` and a forge's `a.js#L12-L20`.
const WITH_LINE = /^(.+?)(?::|#L)(\d+)(?:[:-]L?\d+)?:?$/s;
// On Windows, the slash before the drive letter is no part of the path.
const FILE_SCHEME = /^file:\/\/(?:\/(?=[A-Za-z]:))?/;

/** Returns the absolute path that `given` means. A file with exactly that name comes first. */
export function resolveGivenPath(cwd: string, given: string): string {
  if (fs.existsSync(path.resolve(cwd, given))) return path.resolve(cwd, given);
  const name = unwrapPasted(given).replaceAll('\\', '/');
  if (name.startsWith('file:///')) return path.resolve(decodeUrl(name).replace(FILE_SCHEME, ''));
  if (name.startsWith('~/')) return path.join(os.homedir(), name.slice(2));
  // Agent hosts mark a file that is mentioned in a prompt with an @.
  const isMention = /^@./.test(name) && fs.existsSync(path.resolve(cwd, name.slice(1)));
  return path.resolve(cwd, isMention ? name.slice(1) : name);
}

/** Converts a path that someone gave to a path from the repository root. It need not exist. */
export function toPathFromRoot(project: Project, given: string): string {
  return readGivenPlace(project, given).file;
}

/** Like `toPathFromRoot`, and also returns the line number that follows the path, if one does. */
export function readGivenPlace(
  { repo, workspace: { cwd } }: Project,
  given: string,
): { file: string; line: number | null } {
  requireSize('A path', given, LIMITS.pathBytes);
  const isExact = fs.existsSync(path.resolve(cwd, given));
  const [, name = given, line] = (isExact ? null : WITH_LINE.exec(unwrapPasted(given))) ?? [];
  const file = pathInRepository(repo, cwd, resolveGivenPath(cwd, name));
  if (file !== null && !file.includes('\0')) return { file, line: line ? Number(line) : null };
  throw new UserError('bad-input', `${excerpt(name, 200)} is outside the repository.`, {
    hint: `Give a path under ${repo.cwd}, such as src/app.ts.`,
  });
}
