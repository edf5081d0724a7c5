import {
  createOperandParser,
  type Declaration,
  type Ecosystem,
  lowerCaseName,
} from './ecosystem.js';
import { parseRequirement, pypi } from './pypi.js';
import { parseToml, parseYamlTables, selectEntries, selectStrings } from './tables.js';

// A channel may come first. The interpreter and pip are listed as if they were packages.
const parseCondaSpec = createOperandParser(
  /^(?:\S+::)?(?!(?:python|pip)(?![\w.-]))(\w[\w.+-]*)(?:$|[\s=<>!~[*])/,
);

/** Unlike PyPI, conda treats `-` and `_` as different characters. */
export const conda: Ecosystem = {
  name: 'conda',
  manifests: [
    {
      files:
        /(?:^|[/_.-])(?:environment|conda)(?![^/]*lock)(?:[_.-][\w.-]{1,60})?\.ya?ml$|(?:^|\/)env\.ya?ml$/,
      read: readEnvironmentDependencies,
    },
    { files: /(?:^|\/)pixi\.toml$/, read: readPixiDependencies },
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
      parseOperand: parseCondaSpec,
    },
    {
      program: /^pixi /,
      verbs: ['add'],
      manifest: 'pixi.toml',
      folders: '--manifest-path',
      valued: '-p --platform -f --feature -g --git --branch --tag --rev -s --subdir',
      parseOperand: parseCondaSpec,
    },
  ],
  identity: lowerCaseName,
  isNamed: null,
  nickname: null,
};

async function readEnvironmentDependencies(text: string): Promise<Declaration[]> {
  // Workflows and charts have files of these names too.
  if (!/^dependencies *:/m.test(text)) return [];
  const environment = await parseYamlTables(text);
  const names = selectStrings(environment, 'dependencies.*').flatMap(
    (spec) => parseCondaSpec(spec) ?? [],
  );
  const fromPip = selectStrings(environment, 'dependencies.*.pip.*').flatMap((line) =>
    parseRequirement(line, Math.max(text.indexOf(line), 0)),
  );
  return [
    ...names.map((name) => ({ name })),
    ...fromPip.map((declaration) => ({ ...declaration, ecosystem: pypi })),
  ];
}

async function readPixiDependencies(text: string): Promise<Declaration[]> {
  const toml = await parseToml(text);
  const places = ['', 'package.', 'feature.*.', 'target.*.', 'feature.*.target.*.'];
  const listNames = (...kinds: string[]): string[] =>
    places
      .flatMap((place) =>
        selectEntries(toml, ...kinds.map((kind) => `${place}${kind}dependencies`)),
      )
      .flatMap(([key]) => parseCondaSpec(key) ?? []);
  return [
    ...listNames('', 'host-', 'build-', 'run-').map((name) => ({ name })),
    ...listNames('pypi-').map((name) => ({ name, ecosystem: pypi })),
  ];
}
