import { type Declaration, type Ecosystem, nameBy, withoutCase } from './ecosystem.js';
import { pypi, requirementOf } from './pypi.js';
import { membersAt, parseToml, parseYamlTables, textsAt } from './tables.js';

// A channel may come first. The interpreter and pip are listed as if they were packages.
const packageOf = nameBy(/^(?:\S+::)?(?!(?:python|pip)(?![\w.-]))(\w[\w.+-]*)(?:$|[\s=<>!~[*])/);

/** Unlike PyPI, conda treats `-` and `_` as different characters. */
export const conda: Ecosystem = {
  name: 'conda',
  manifests: [
    {
      files:
        /(?:^|[/_.-])(?:environment|conda)(?![^/]*lock)(?:[_.-][\w.-]{1,60})?\.ya?ml$|(?:^|\/)env\.ya?ml$/,
      read: environmentDependencies,
    },
    { files: /(?:^|\/)pixi\.toml$/, read: pixiDependencies },
  ],
  managers: ['pixi'],
  installers: [
    {
      program: /^(?:conda|mamba|micromamba) /,
      verbs: ['install', 'create'],
      manifest: 'environment.yml',
      declaresNothing: true,
      valued:
        '-n --name -p --prefix -c --channel -f --file --solver --revision --clone -r --root-prefix --platform',
      harmless: '-d --dry-run',
      packageOf: packageOf,
    },
    {
      program: /^pixi /,
      verbs: ['add'],
      manifest: 'pixi.toml',
      folders: '--manifest-path',
      valued: '-p --platform -f --feature -g --git --branch --tag --rev -s --subdir',
      packageOf: packageOf,
    },
  ],
  identity: withoutCase,
  isNamed: null,
  nickname: null,
};

async function environmentDependencies(text: string): Promise<Declaration[]> {
  // Workflows and charts have files of these names too.
  if (!/^dependencies *:/m.test(text)) return [];
  const environment = await parseYamlTables(text);
  const names = textsAt(environment, 'dependencies.*').flatMap((spec) => packageOf(spec) ?? []);
  const fromPip = textsAt(environment, 'dependencies.*.pip.*').flatMap((line) =>
    requirementOf(line, Math.max(text.indexOf(line), 0)),
  );
  return [
    ...names.map((name) => ({ name })),
    ...fromPip.map((declaration) => ({ ...declaration, ecosystem: pypi })),
  ];
}

async function pixiDependencies(text: string): Promise<Declaration[]> {
  const toml = await parseToml(text);
  const places = ['', 'package.', 'feature.*.', 'target.*.', 'feature.*.target.*.'];
  const listNames = (...kinds: string[]): string[] =>
    places
      .flatMap((place) => membersAt(toml, ...kinds.map((kind) => `${place}${kind}dependencies`)))
      .flatMap(([key]) => packageOf(key) ?? []);
  return [
    ...listNames('', 'host-', 'build-', 'run-').map((name) => ({ name })),
    ...listNames('pypi-').map((name) => ({ name, ecosystem: pypi })),
  ];
}
