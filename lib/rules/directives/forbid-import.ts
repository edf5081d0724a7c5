import { aliasText } from '../aliases.js';
import type { FileVersion } from '../engine/file-version.js';
import { introduced } from '../engine/introduced.js';
import { sourceOf } from '../engine/source.js';
import { moduleNamed, unparsedExtension } from '../languages.js';
import { keyWords, lastWords } from '../words.js';
import type { AppliedRule, Directive } from './directive.js';
import { requireName } from './modules.js';

const NOT_IN_PATH = /^\.\.\/|[\n*,"'`]/;

export const forbidImport: Directive = {
  fields: ['allow', 'exact', 'except'],
  readValue: (given) =>
    requireName('FORBID_IMPORT', given, given.includes('/') ? NOT_IN_PATH : undefined),
  telltales: (value) => lastWords([moduleNamed(value).module]),
  blindTo: unparsedExtension,
  async witnesses(rule, path) {
    const { importWitnesses } = await import('../proof/witnesses.js');
    return importWitnesses(rule, path);
  },
  offences: (applied) =>
    introduced(applied, async (file) => {
      if (!(await mayBreak(applied, file))) return [];
      const { forbiddenImports } = await import('../imports/targets.js');
      return forbiddenImports(applied, file);
    }),
};

/**
 * Returns false only if the file cannot break the rule, in which case the file need not be parsed.
 */
async function mayBreak({ rule, tree }: AppliedRule, file: FileVersion): Promise<boolean> {
  const { module } = moduleNamed(rule.value);
  const words = lastWords([module]);
  if (words === null || sourceOf(file).mayName(words)) return true;
  // A relative import or an alias can name a module without its last word.
  const implied = keyWords(`${file.path} ${await aliasText(file.path, tree)}`);
  if (words.some((word) => implied.includes(word))) return true;
  // A member's name appears in the code, while the import names only the member's parent.
  const parents = keyWords(module).slice(0, -1);
  const isDotted = module.includes('.') || sourceOf(file).language?.slashed('.') === '/';
  const hasParent =
    sourceOf(file).mayName(parents) || parents.some((word) => implied.includes(word));
  return hasParent && isDotted && file.holdsAll(words);
}
