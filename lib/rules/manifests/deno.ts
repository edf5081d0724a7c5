import { type Declaration, type Ecosystem, lowerCaseName } from './ecosystem.js';
import { npm, parseNpmOperand } from './npm.js';
import { findKeyOffset, parseJsonWithComments, selectEntries } from './tables.js';

const FROM_NPM =
  /^(?:npm:\/?|https:\/\/(?:esm\.sh\/(?:v\d+\/)?\*?(?!gh\/|jsr\/)|esm\.run\/|unpkg\.com\/|cdn\.skypack\.dev\/|cdn\.jsdelivr\.net\/npm\/|ga\.jspm\.io\/npm:))((?:@[\w.-]+\/)?[\w.-]+)/;
const FROM_DENO =
  /^(?:jsr:\/?|https:\/\/(?:deno\.land\/(?:x\/)?|jsr\.io\/|esm\.sh\/jsr\/))((?:@[\w.-]+\/)?[\w.-]+)/;

export const deno: Ecosystem = {
  name: 'deno',
  manifests: [
    { files: /(?:^|\/)(?:deno\.jsonc?|import_map\.json)$/, read: readImportMapDependencies },
  ],
  managers: ['deno'],
  installers: [
    {
      program: /^deno /,
      verbs: ['add', 'install', 'i'],
      manifest: 'deno.json',
      folders: '-c --config',
      valued: '--cert -L --log-level',
      harmless: '-g --global -e --entrypoint',
      parseOperand: (operand) => FROM_DENO.exec(operand)?.[1] ?? parseNpmOperand(operand),
    },
  ],
  identity: lowerCaseName,
  isNamed: null,
  nickname: null,
};

/**
 * A key of an import map is only the code's name for a package. The specifier identifies the
 * package.
 */
async function readImportMapDependencies(text: string): Promise<Declaration[]> {
  const map = await parseJsonWithComments(text);
  return selectEntries(map, 'imports', 'scopes.*').flatMap(([key, specifier]): Declaration[] => {
    if (typeof specifier !== 'string') return [];
    const start = findKeyOffset(text, 'imports', key);
    const [fromNpm, name] = [FROM_NPM, FROM_DENO].map((form) => form.exec(specifier)?.[1]);
    if (fromNpm) return [{ name: fromNpm, start, ecosystem: npm }];
    if (name) return [{ name, start }];
    return specifier.startsWith('http') ? [{ start, clues: specifier }] : [];
  });
}
