import {
  createOperandParser,
  type Ecosystem,
  lowerCaseName,
  type NamedDeclaration,
} from './ecosystem.js';
import { getStringField, selectStrings } from './tables.js';

export const vcpkg: Ecosystem = {
  name: 'vcpkg',
  manifests: [{ files: /(?:^|\/)vcpkg\.json$/, read: readVcpkgDependencies }],
  managers: ['vcpkg'],
  installers: [
    {
      program: /^vcpkg /,
      verbs: ['install', 'add port'],
      manifest: 'vcpkg.json',
      folders: '--x-manifest-root',
      valued:
        '--triplet --host-triplet --overlay-ports --overlay-triplets --vcpkg-root --x-feature --x-install-root',
      harmless: '--dry-run',
      parseOperand: createOperandParser(/^([a-z\d][a-z\d-]*)(?:$|[[:])/i),
    },
  ],
  identity: lowerCaseName,
  isNamed: null,
  nickname: null,
};

/** A feature turns on other features by depending on its own port, so that port is left out. */
function readVcpkgDependencies(text: string): NamedDeclaration[] {
  const manifest: unknown = JSON.parse(text);
  return ['dependencies.*', 'features.*.dependencies.*']
    .flatMap((list) => selectStrings(manifest, list, `${list}.name`))
    .filter((name) => name !== getStringField(manifest, 'name'))
    .map((name) => ({ name }));
}
