import { type Declaration, type Ecosystem, withoutCase } from './ecosystem.js';
import { npm, npmPackage } from './npm.js';
import { keyOffset, membersAt, parseJsonWithComments } from './tables.js';

const FROM_NPM =
  /^(?:npm:\/?|https:\/\/(?:esm\.sh\/(?:v\d+\/)?\*?(?!gh\/|jsr\/)|esm\.run\/|unpkg\.com\/|cdn\.skypack\.dev\/|cdn\.jsdelivr\.net\/npm\/|ga\.jspm\.io\/npm:))((?:@[\w.-]+\/)?[\w.-]+)/;
const FROM_DENO =
  /^(?:jsr:\/?|https:\/\/(?:deno\.land\/(?:x\/)?|jsr\.io\/|esm\.sh\/jsr\/))((?:@[\w.-]+\/)?[\w.-]+)/;

export const deno: Ecosystem = {
  name: 'deno',
  manifests: [{ files: /(?:^|\/)(?:deno\.jsonc?|import_map\.json)$/, read: importMapDependencies }],
  managers: ['deno'],
  installers: [
    {
      program: /^deno /,
      verbs: ['add', 'install', 'i'],
      manifest: 'deno.json',
      folders: '-c --config',
      valued: '--cert -L --log-level',
      harmless: '-g --global -e --entrypoint',
      packageOf: (operand) => FROM_DENO.exec(operand)?.[1] ?? npmPackage(operand),
    },
  ],
  identity: withoutCase,
  isNamed: null,
  nickname: null,
};

/**
 * A key of an import map is only the code's name for a package. The specifier identifies the
 * package.
 */
async function importMapDependencies(text: string): Promise<Declaration[]> {
  const map = await parseJsonWithComments(text);
  return membersAt(map, 'imports', 'scopes.*').flatMap(([key, specifier]): Declaration[] => {
    if (typeof specifier !== 'string') return [];
    const start = keyOffset(text, 'imports', key);
    const [fromNpm, name] = [FROM_NPM, FROM_DENO].map((form) => form.exec(specifier)?.[1]);
    if (fromNpm) return [{ name: fromNpm, start, ecosystem: npm }];
    if (name) return [{ name, start }];
    return specifier.startsWith('http') ? [{ start, clues: specifier }] : [];
  });
}
