import fs from 'node:fs';
import path from 'node:path';
import { UserError } from '../domain/errors.js';
import { LIMITS, requireSize } from '../domain/limits.js';
import { pathInRepository } from '../git/repository.js';
import { excerpt } from '../prose/text.js';
import type { Project } from './project.js';

/** Converts a path that someone gave to a path from the repository root. It need not exist. */
export function toPathFromRoot({ repo, workspace }: Project, file: string): string {
  requireSize('A path', file, LIMITS.pathBytes);
  const inside = pathInRepository(repo, workspace.cwd, file.replaceAll('\\', '/'));
  if (inside !== null && !inside.includes('\0')) return inside;
  throw new UserError('bad-input', `${excerpt(file, 200)} is outside the repository.`, {
    hint: `Give a path under ${repo.cwd}.`,
  });
}

/** Turns a Windows user's backslashes into slashes, unless a file has exactly that name. */
export function normalizeSlashes(cwd: string, file: string): string {
  return fs.existsSync(path.resolve(cwd, file)) ? file : file.replaceAll('\\', '/');
}
