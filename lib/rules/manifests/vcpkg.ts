import { type Declared, type Ecosystem, nameBy, withoutCase } from './ecosystem.js';
import { textAt, textsAt } from './tables.js';

export const vcpkg: Ecosystem = {
  name: 'vcpkg',
  manifests: [{ files: /(?:^|\/)vcpkg\.json$/, read: vcpkgDependencies }],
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
      packageOf: nameBy(/^([a-z\d][a-z\d-]*)(?:$|[[:])/i),
    },
  ],
  identity: withoutCase,
  isNamed: null,
  nickname: null,
};

/** A feature turns on other features by depending on its own port, so that port is left out. */
function vcpkgDependencies(text: string): Declared[] {
  const manifest: unknown = JSON.parse(text);
  return ['dependencies.*', 'features.*.dependencies.*']
    .flatMap((list) => textsAt(manifest, list, `${list}.name`))
    .filter((name) => name !== textAt(manifest, 'name'))
    .map((name) => ({ name }));
}
