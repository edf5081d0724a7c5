import type { AppliedRule } from '../directives/directive.js';
import type { FileVersion } from '../engine/file-version.js';
import type { Occurrence } from '../engine/occurrences.js';
import { getSource } from '../engine/source.js';
import { findMatchingGlob } from '../glob.js';
import type { Import, SourceLanguage } from '../languages/language.js';
import { isModuleName, type Layer, parseLayers } from '../layers.js';
import { isUnder } from '../paths.js';
import { findMatchingImports } from './matching.js';
import { resolveAcrossProjects } from './own-projects.js';
import { findModuleUnder, listLikelyPaths, parseTarget } from './targets.js';
import { reportUnreadSource } from './unread.js';

/** Returns the places where a file imports a layer that stands to the left of its own. */
export async function findUpwardImports(
  applied: AppliedRule,
  file: FileVersion,
): Promise<Occurrence[]> {
  const layers = parseLayers(applied.rule.value);
  const matched = await Promise.all(layers.map(({ globs }) => findMatchingGlob(globs, file.path)));
  const ownRank = layers.find((_, index) => matched[index])?.rank ?? 0;
  const above = layers.filter(({ rank }) => rank < ownRank).map(({ name }) => name);
  if (above.length === 0) return [];
  const { language } = getSource(file);
  if (!language) {
    reportUnreadSource(applied, file, above);
    return [];
  }
  const modules = above.map((name) => parseTarget(name, language).module);
  return findMatchingImports(applied, file, language, above, {
    async findForbiddenModule(written) {
      const found = await resolveAcrossProjects(written, file);
      for (const layer of layers) {
        const module = await findModuleInLayer(layer, found, language, file);
        if (module !== undefined) return layer.rank < ownRank ? module : undefined;
      }
      return undefined;
    },
    isExcepted: () => false,
    // After `import shop` or `import shop.*`, only the file's uses show which layer it reaches.
    shouldFollowUses: ({ names, paths, statement }) =>
      /[.:]\*/.test(statement) ||
      [...names, ...paths].some((parent) => modules.some((module) => isUnder(module, parent))),
    async explainDoubt(found) {
      const places = above.filter((name) => !isModuleName(name));
      const doubts = places.map((place) => language.explainUnreadAlias?.(found, place, file));
      return (await Promise.all(doubts)).find(Boolean);
    },
  });
}

async function findModuleInLayer(
  { name }: Layer,
  found: Import,
  language: SourceLanguage,
  { tree }: FileVersion,
): Promise<string | undefined> {
  if (name.includes('/') || isModuleName(name))
    return findModuleUnder(parseTarget(name, language), found, tree);
  // A top folder is matched by path alone, since `log` or `util` is also a standard module's name.
  return (await listLikelyPaths(found, name, tree))[0];
}
