import { isObject } from '../../domain/json.js';
import {
  createOperandParser,
  type Ecosystem,
  type NamedDeclaration,
  VERSION_IS_ELSEWHERE,
} from './ecosystem.js';
import { getStringField, getVersionField, parseToml, selectEntries } from './tables.js';

export const cargo: Ecosystem = {
  name: 'cargo',
  manifests: [{ files: /(?:^|\/)Cargo\.toml$/, read: readCargoDependencies }],
  managers: ['cargo'],
  installers: [
    {
      program: /^cargo (?:\+\S+ )?/,
      verbs: ['add'],
      manifest: 'Cargo.toml',
      folders: '--manifest-path -C',
      members: '-p --package',
      valued:
        '-F --features --rename --git --branch --tag --rev --path --base --registry --target --color --config -Z',
      harmless: '-n --dry-run',
      parseOperand: createOperandParser(/^(\w[\w-]*)(?:$|@)/),
    },
  ],
  identity: (name) => name.toLowerCase().replace(/[-_.]+/g, '-'),
  isNamed: null,
  nickname: null,
};

/** A rename, `dates = { package = "chrono" }`, depends on the crate that it points to. */
async function readCargoDependencies(text: string): Promise<NamedDeclaration[]> {
  const toml = await parseToml(text);
  const tables = ['', 'dev-', 'dev_', 'build-', 'build_'].map((kind) => `${kind}dependencies`);
  return ['', 'workspace.', 'target.*.']
    .flatMap((place) => tables.flatMap((table) => selectEntries(toml, place + table)))
    .map(([key, spec]) => ({
      name: getStringField(spec, 'package') ?? key,
      version: isObject(spec) && spec.workspace ? VERSION_IS_ELSEWHERE : getVersionField(spec),
    }));
}
