// Code shared by the directives that name a module or a package.

import { UserError } from '../../domain/errors.js';
import type { RuleKind } from '../../domain/rule.js';
import { excerpt } from '../../prose/text.js';
import { aliasText } from '../aliases.js';
import type { FileVersion } from '../engine/file-version.js';
import type { Occurrence } from '../engine/occurrences.js';
import { getSource } from '../engine/source.js';
import { LANGUAGES } from '../languages.js';
import { listLastWords, splitKeyWords } from '../words.js';
import type { AppliedRule } from './directive.js';

const NOT_IN_NAME = /[\s*,"'`<>=^()[\]]|.@/;

/** Validates a name. An impossible name is refused, because its rule would never fire. */
export function requireModuleName(kind: RuleKind, given: string, unlikely = NOT_IN_NAME): string {
  const name = given.trim();
  if (name === '*') return name;
  const stem = name.replace(/\*{1,2}$/, '');
  if (/[^./:@]/.test(stem) && !unlikely.test(stem)) return name;
  throw new UserError('bad-rule', `"${excerpt(name, 60)}" is not a name that ${kind} can match.`, {
    hint: 'Name one package, module or path from the repository root, with no version. A * may end it.',
  });
}

/**
 * Returns words of which a file must contain at least one to declare or import the package, or null
 * if unknown.
 */
export function listPackageWords(name: string): string[] | null {
  return listLastWords([...new Set(listPackageSpellings(name))]);
}

/** Returns a package's name, and the names of its modules in every language. */
function listPackageSpellings(name: string): string[] {
  if (name.endsWith('*')) return [name];
  return [name, ...LANGUAGES.flatMap((language) => language.listModules(name.toLowerCase()))];
}

/**
 * Returns the places where a file imports one of the `sought` packages, or any package if the name
 * is `*`. The rule's `allow`, `exact` and `except` are applied.
 */
export async function findImportsOfPackages(
  applied: AppliedRule,
  file: FileVersion,
  sought: { name: string; words: string[] | null }[],
): Promise<Occurrence[]> {
  // A subpath import, `#dates`, can stand for a package.
  const aliased = /["']#/.test(file.text)
    ? splitKeyWords(await aliasText(file.path, applied.tree))
    : [];
  const names = sought
    .filter(
      ({ words }) =>
        getSource(file).mayImportOrDeclare(words) || words?.some((word) => aliased.includes(word)),
    )
    .map(({ name }) => name);
  if (names.length === 0) return [];
  const { findPackageImports } = await import('../imports/packages.js');
  return findPackageImports(applied, file, names, names.flatMap(listPackageSpellings));
}
