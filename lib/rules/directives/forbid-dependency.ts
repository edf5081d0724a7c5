import type { FileVersion } from '../engine/file-version.js';
import { introduced } from '../engine/introduced.js';
import { sourceOf } from '../engine/source.js';

import { installersOf, manifestAt } from '../manifests.js';
import { forbiddenDeclarations, reportDoubt } from './declarations.js';
import type { Directive } from './directive.js';
import { importsOfPackages, packageWords, requireName } from './modules.js';

/** This directive also enforces rejected options, which may name a package by its nickname. */
export const forbidDependency: Directive = {
  fields: ['allow', 'exact', 'except', 'in: manifest'],
  readValue: (given) => requireName('FORBID_DEPENDENCY', given),
  telltales: packageWords,
  blindTo: null,
  async witnesses(rule, path) {
    const { dependencyWitnesses } = await import('../proof/witnesses.js');
    return dependencyWitnesses(rule, path);
  },
  async offences(applied) {
    const { rule, named, files, commands } = applied;
    const sought = (named?.names ?? [rule.value]).map((name) => ({
      name,
      words: packageWords(name),
    }));
    const listLikelyPackages = (file: FileVersion) =>
      sought.filter(({ words }) => sourceOf(file).mayName(words));
    for (const file of named ? [] : files) {
      if (file.after && listLikelyPackages(file.after).length > 0) await reportDoubt(applied, file);
    }
    const inFiles = await introduced(applied, async (file) => {
      const declared =
        listLikelyPackages(file).length > 0 ? await forbiddenDeclarations(applied, file) : [];
      // A manifest such as mix.exs has been read, though its language's imports cannot be.
      if (rule.in === 'manifest' || (!sourceOf(file).language && manifestAt(file.path)))
        return declared;
      return [...(await importsOfPackages(applied, file, sought)), ...declared];
    });
    if (!commands.some((command) => installersOf(command).length > 0)) return inFiles;
    const { forbiddenInstalls } = await import('./installs.js');
    return [...inFiles, ...(await forbiddenInstalls(applied))];
  },
};
