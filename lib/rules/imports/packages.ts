import type { AppliedRule } from '../directives/directive.js';
import type { FileVersion } from '../engine/file-version.js';
import type { Occurrence } from '../engine/occurrences.js';
import { getSource } from '../engine/source.js';
import { getFirstSegment, type Import, type SourceLanguage } from '../languages/language.js';
import {
  findImportedPackage,
  findMatchingImports,
  listImportNames,
  matchesModule,
} from './matching.js';
import { reportUnreadSource } from './unread.js';

/**
 * Returns the places where a file imports a package with one of `names`, which code would write as
 * `spellings`.
 */
export async function findPackageImports(
  applied: AppliedRule,
  file: FileVersion,
  names: string[],
  spellings: string[],
): Promise<Occurrence[]> {
  const { language } = getSource(file);
  if (!language) {
    reportUnreadSource(applied, file, spellings);
    return [];
  }
  const { exact, except = [] } = applied.rule;
  const isNicknamed = (module: string): boolean =>
    applied.named !== undefined && names.includes(language.nickname?.(module) ?? '');
  return findMatchingImports(applied, file, language, spellings, {
    findForbiddenModule: async (found) =>
      names.includes('*')
        ? findImportedPackage(applied, file, language, found)
        : (names.map((name) => findModuleOfPackage(name, language, found, exact)).find(Boolean) ??
          found.names.find(isNicknamed)),
    isExcepted: (found) => except.some((name) => findModuleOfPackage(name, language, found)),
    shouldFollowUses: () => false,
  });
}

/** Returns the module of `found` that comes from the package `name`, if there is one. */
function findModuleOfPackage(
  name: string,
  language: SourceLanguage,
  found: Import,
  exact = false,
): string | undefined {
  const modules = found.builtin ? [] : language.listModules(name.toLowerCase(), found);
  // `Request.Headers` is not a use of a package called request.
  const isSure = (module: string): boolean =>
    !found.maybeOwn || module.includes('/') || getFirstSegment(found.names[0]) === name;
  return listImportNames(found, exact).find((imported) =>
    modules.some(
      (module) => isSure(module) && matchesModule(found, imported.toLowerCase(), module, exact),
    ),
  );
}
