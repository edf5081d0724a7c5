import {
  createOperandParser,
  type Ecosystem,
  lowerCaseName,
  type NamedDeclaration,
} from './ecosystem.js';
import { findKeyOffset, parseYamlTables, selectEntries } from './tables.js';

export const pub: Ecosystem = {
  name: 'pub',
  manifests: [{ files: /(?:^|\/)pubspec\.yaml$/, read: readPubspecDependencies }],
  managers: ['dart', 'flutter'],
  installers: [
    {
      program: /^(?:fvm )?(?:dart|flutter) /,
      verbs: ['pub add'],
      manifest: 'pubspec.yaml',
      folders: '-C --directory',
      valued: '--git-url --git-ref --git-path --hosted-url --path --sdk',
      harmless: '-n --dry-run',
      parseOperand: createOperandParser(/^(?:dev:)?(?!override:)(\w+)(?:$|[:@])/),
    },
  ],
  identity: lowerCaseName,
  isNamed: null,
  nickname: null,
};

async function readPubspecDependencies(text: string): Promise<NamedDeclaration[]> {
  const pubspec = await parseYamlTables(text);
  return ['dependencies', 'dev_dependencies'].flatMap((table) =>
    selectEntries(pubspec, table).map(([name]) => ({
      name,
      start: findKeyOffset(text, table, name),
    })),
  );
}
