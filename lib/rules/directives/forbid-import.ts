import { aliasText } from '../aliases.js';
import type { FileVersion } from '../engine/file-version.js';
import { findIntroduced } from '../engine/introduced.js';
import { getSource } from '../engine/source.js';
import { findUnparsedExtension, parseModuleName } from '../languages.js';
import { listLastWords, splitKeyWords } from '../words.js';
import type { AppliedRule, Directive } from './directive.js';
import { requireModuleName } from './modules.js';

const NOT_IN_PATH = /^\.\.\/|[\n*,"'`]/;

export const forbidImport: Directive = {
  fields: ['allow', 'exact', 'except'],
  readValue: (given) =>
    requireModuleName('FORBID_IMPORT', given, given.includes('/') ? NOT_IN_PATH : undefined),
  listTriggerWords: (value) => listLastWords([parseModuleName(value).module]),
  findUncheckedExtension: findUnparsedExtension,
  async buildWitnesses(rule, path) {
    const { buildImportWitnesses } = await import('../proof/witnesses.js');
    return buildImportWitnesses(rule, path);
  },
  findOffences: (applied) =>
    findIntroduced(applied, async (file) => {
      if (!(await mayBreakRule(applied, file))) return [];
      const { findForbiddenImports } = await import('../imports/targets.js');
      return findForbiddenImports(applied, file);
    }),
};

/**
 * Returns false only if the file cannot break the rule, in which case the file need not be parsed.
 */
async function mayBreakRule({ rule, tree }: AppliedRule, file: FileVersion): Promise<boolean> {
  const { module } = parseModuleName(rule.value);
  const words = listLastWords([module]);
  if (words === null || getSource(file).mayImportOrDeclare(words)) return true;
  // A relative import or an alias can name a module without its last word.
  const implied = splitKeyWords(`${file.path} ${await aliasText(file.path, tree)}`);
  if (words.some((word) => implied.includes(word))) return true;
  // A member's name appears in the code, while the import names only the member's parent.
  const parents = splitKeyWords(module).slice(0, -1);
  const isDotted = module.includes('.') || getSource(file).language?.toSlashed('.') === '/';
  const hasParent =
    getSource(file).mayImportOrDeclare(parents) || parents.some((word) => implied.includes(word));
  if (!hasParent || !isDotted || !file.hasAllWords(words)) return false;
  return getSource(file).mayHaveInCode(new RegExp(words.join('|'), 'gi'));
}
