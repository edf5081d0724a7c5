import {
  createOperandParser,
  type Ecosystem,
  lowerCaseName,
  type NamedDeclaration,
} from './ecosystem.js';
import { findKeyOffset, getVersionField, selectEntries } from './tables.js';

// The runtime and Composer itself are required as if they were packages.
const PLATFORM = /^(?:php(?:-\w+)?|hhvm|composer(?:-\w+-api)?)$/i;

export const composer: Ecosystem = {
  name: 'composer',
  manifests: [{ files: /(?:^|\/)composer\.json$/, read: readComposerDependencies }],
  managers: ['composer'],
  installers: [
    {
      program: /^(?:php (?:\S*\/)?|symfony |ddev |sail )?composer(?:\.phar)? /,
      verbs: ['require', 'req', 'r'],
      manifest: 'composer.json',
      folders: '-d --working-dir',
      valued: '--prefer-install --ignore-platform-req --audit-format',
      harmless: '--dry-run',
      parseOperand: createOperandParser(/^(\w[\w.-]*\/[\w.-]+|ext-[\w-]+)(?:$|[:= ])/),
    },
  ],
  identity: lowerCaseName,
  isNamed: null,
  nickname: (name) => name.toLowerCase().split('/')[1] ?? '',
};

function readComposerDependencies(text: string): NamedDeclaration[] {
  const manifest: unknown = JSON.parse(text);
  return ['require', 'require-dev'].flatMap((table) =>
    selectEntries(manifest, table)
      .filter(([name]) => !PLATFORM.test(name))
      .map(([name, spec]) => ({
        name,
        start: findKeyOffset(text, table, name),
        version: getVersionField(spec),
      })),
  );
}
