import fs from 'node:fs';
import path from 'node:path';
import { UserError } from '../domain/errors.js';
import { pathInRepository } from '../git/repository.js';
import { excerpt } from '../prose/text.js';
import { escapeAsGlob } from '../rules/glob.js';
import type { TypingContext } from '../rules/grammar/typed.js';
import type { Project } from './project.js';
import { notify } from './workspace.js';

/** Returns the callbacks for reading rules and globs that someone typed in this checkout. */
export function createTyping(project: Project): Required<TypingContext> {
  return {
    doubt: (message) => notify(project.workspace, { message }),
    fromRoot: (glob) => toGlobFromRoot(project, glob),
    fromSubfolder: (glob) => resolveFromSubfolder(project, glob),
    exists: (glob) =>
      !path.isAbsolute(glob) &&
      fs.existsSync(path.join(project.repo.cwd, glob.replaceAll('\\', ''))),
  };
}

/**
 * Like `createTyping`, for the paths of a waiver. A person names a file from the folder that they
 * are in, and a block's hint names it from the root. So the path starts from whichever of the
 * two has more of its leading folders.
 */
export function createWaiverTyping(project: Project): Required<TypingContext> {
  const { repo, workspace } = project;
  const fromSubfolder = (glob: string): string => {
    const names = glob.replaceAll('\\', '').split('/');
    const countExisting = (start: string): number =>
      names.filter((_, last) => fs.existsSync(path.join(start, ...names.slice(0, last + 1))))
        .length;
    const lead = countExisting(workspace.cwd) - countExisting(repo.cwd);
    const isBare = !/^\.{0,2}(?:\/|$)/.test(glob);
    if (isBare && lead === 0 && pathInRepository(repo, workspace.cwd, '.')) {
      const message = `${excerpt(glob, 200)} is read from the repository root.`;
      notify(workspace, { message, hint: 'For one in this folder, put ./ before it.' });
    }
    return resolveFromSubfolder(project, isBare && lead > 0 ? `./${glob}` : glob);
  };
  return { ...createTyping(project), fromSubfolder };
}

/**
 * Converts an absolute glob to one from the repository root. A leading slash can also mean the root
 * itself, as in .gitignore, and that meaning is tried first.
 */
function toGlobFromRoot({ repo }: Project, glob: string): string {
  const fixed = glob.replace(/[^/\\]*[*?{].*/s, '');
  const [top = '', ...under] = fixed.split('/').filter(Boolean);
  const isRooted = glob.startsWith('/') && fs.existsSync(path.join(repo.cwd, top, under[0] ?? ''));
  if (isRooted || !path.isAbsolute(fixed) || fixed.includes('\0')) return glob;
  const inside = pathInRepository(repo, repo.cwd, fixed);
  const rest = glob.slice(fixed.length);
  if (inside !== null) return [inside, rest].filter(Boolean).join('/') || '**';
  if (under.length < 2 || !fs.existsSync(fixed)) return glob;
  throw new UserError('bad-rule', `${excerpt(glob, 200)} is outside the repository.`, {
    hint: `Give a path under ${repo.cwd}, or a glob from there.`,
  });
}

/**
 * Globs start at the root. One that starts with `./` or `../` in a subfolder is taken from there
 * instead. Any other that names something in the subfolder, and nothing at the root, gets a warning.
 */
function resolveFromSubfolder({ repo, workspace }: Project, glob: string): string {
  const here = pathInRepository(repo, workspace.cwd, '.');
  if (!here || glob.startsWith('/')) return glob;
  const [first = ''] = glob.replace(/^\.\//, '').split('/');
  const existsIn = (folder: string): boolean => fs.existsSync(path.join(folder, first));
  const joined = path.posix.join(escapeAsGlob(here), glob);
  const isRelative = /^\.\.?(?:\/|$)/.test(glob);
  if (isRelative && (existsIn(workspace.cwd) || !existsIn(repo.cwd))) return joined;
  if (existsIn(workspace.cwd) && !existsIn(repo.cwd)) {
    notify(workspace, {
      message: `Paths start at the repository root, which has no ${excerpt(first, 80)}.`,
      hint: `For the one in this folder, write ${excerpt(joined, 200)}.`,
    });
  }
  return glob;
}
