import type { AppliedRule } from '../directives/directive.js';
import type { FileVersion } from '../engine/file-version.js';
import type { Occurrence } from '../engine/occurrences.js';
import { sourceOf } from '../engine/source.js';
import { type Import, type SourceLanguage, topOf } from '../languages/language.js';
import { anyPackage, importNames, matchingImports, namesModule } from './matching.js';
import { reportUnreadSource } from './unread.js';

/**
 * Returns the places where a file imports a package with one of `names`, which code would write as
 * `spellings`.
 */
export async function packageImports(
  applied: AppliedRule,
  file: FileVersion,
  names: string[],
  spellings: string[],
): Promise<Occurrence[]> {
  const { language } = sourceOf(file);
  if (!language) {
    reportUnreadSource(applied, file, spellings);
    return [];
  }
  const { exact, except = [] } = applied.rule;
  const isNicknamed = (module: string): boolean =>
    applied.named !== undefined && names.includes(language.nickname?.(module) ?? '');
  return matchingImports(applied, file, language, spellings, {
    moduleIn: async (found) =>
      names.includes('*')
        ? anyPackage(applied, file, language, found)
        : (names.map((name) => moduleOfPackage(name, language, found, exact)).find(Boolean) ??
          found.names.find(isNicknamed)),
    isExcepted: (found) => except.some((name) => moduleOfPackage(name, language, found)),
    leadsOn: () => false,
  });
}

/** Returns the module of `found` that comes from the package `name`, if there is one. */
function moduleOfPackage(
  name: string,
  language: SourceLanguage,
  found: Import,
  exact = false,
): string | undefined {
  const modules = found.builtin ? [] : language.modulesOf(name.toLowerCase(), found);
  // `Request.Headers` is not a use of a package called request.
  const isSure = (module: string): boolean =>
    !found.maybeOwn || module.includes('/') || topOf(found.names[0]) === name;
  return importNames(found, exact).find((imported) =>
    modules.some(
      (module) => isSure(module) && namesModule(found, imported.toLowerCase(), module, exact),
    ),
  );
}
