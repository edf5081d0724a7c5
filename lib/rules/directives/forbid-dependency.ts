import type { FileVersion } from '../engine/file-version.js';
import { findIntroduced } from '../engine/introduced.js';
import { getSource } from '../engine/source.js';

import { findInstallers, findManifestFormat } from '../manifests.js';
import { isManifestOnlyRule } from '../scope.js';
import { findForbiddenDeclarations, reportUnreadDeclaration } from './declarations.js';
import type { Directive } from './directive.js';
import { findImportsOfPackages, listPackageWords, requireModuleName } from './modules.js';

/** This directive also enforces rejected options, which may name a package by its nickname. */
export const forbidDependency: Directive = {
  fields: ['allow', 'exact', 'except', 'in: manifest', 'versions'],
  readValue: (given) => requireModuleName('FORBID_DEPENDENCY', given),
  async readRule(rule) {
    if (rule.versions === undefined) return rule;
    const { requireVersionRange } = await import('../manifests/version-range.js');
    return { ...rule, versions: requireVersionRange(rule.versions) };
  },
  listTriggerWords: listPackageWords,
  findUncheckedExtension: null,
  async buildWitnesses(rule, path) {
    const { buildDependencyWitnesses } = await import('../proof/witnesses.js');
    return buildDependencyWitnesses(rule, path);
  },
  async findOffences(applied) {
    const { rule, named, files, commands } = applied;
    const sought = (named?.names ?? [rule.value]).map((name) => ({
      name,
      words: listPackageWords(name),
    }));
    const listLikelyPackages = (file: FileVersion) =>
      sought.filter(({ words }) => getSource(file).mayImportOrDeclare(words));
    for (const file of named ? [] : files) {
      if (file.after && listLikelyPackages(file.after).length > 0)
        await reportUnreadDeclaration(applied, file);
    }
    const inFiles = await findIntroduced(applied, async (file) => {
      const declared =
        listLikelyPackages(file).length > 0 ? await findForbiddenDeclarations(applied, file) : [];
      // A manifest such as mix.exs has been read, though its language's imports cannot be.
      if (isManifestOnlyRule(rule) || (!getSource(file).language && findManifestFormat(file.path)))
        return declared;
      return [...(await findImportsOfPackages(applied, file, sought)), ...declared];
    });
    if (!commands.some((command) => findInstallers(command).length > 0)) return inFiles;
    const { findForbiddenInstalls } = await import('./installs.js');
    return [...inFiles, ...(await findForbiddenInstalls(applied))];
  },
};
