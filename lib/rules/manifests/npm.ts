import {
  type Declaration,
  type Ecosystem,
  extractVersion,
  type Installer,
  lowerCaseName,
  VERSION_IS_ELSEWHERE,
} from './ecosystem.js';
import { findKeyOffset, parseYamlTables, selectEntries } from './tables.js';

const TABLES = ['dependencies', 'devDependencies', 'peerDependencies', 'optionalDependencies'];
const CATALOGS = ['catalog', 'catalogs.*', 'workspaces.catalog', 'workspaces.catalogs.*'];
const OVERRIDES = ['overrides', 'resolutions', 'pnpm.overrides'];
const NAME = /^((?:@[\w~.-]+\/)?\w[\w~.-]*)(?:@(.*))?$/;
const ALIAS = /^(?:npm:|jsr:(?=@))((?:@[^@/]+\/)?[^@/]+)/;
/** Captures the package in the key of an override, such as `ui/react` or `ui>react@19`. */
const OVERRIDDEN = /(?:^|[/>])((?:@[\w~.-]+\/)?\w[\w~.-]*)(?:@[<>=^~]*[\d.x]+)?$/;
const REPOSITORY_OR_ARCHIVE = /^(?:git|https?:|bitbucket:|[\w-]+\/)|\.t(?:ar\.)?gz$/;

const INSTALLER_DEFAULTS = {
  manifest: 'package.json',
  harmless: '-g --global --dry-run',
  parseOperand: parseNpmOperand,
} satisfies Partial<Installer>;

export const npm: Ecosystem = {
  name: 'npm',
  manifests: [
    {
      files: /(?:^|\/)package\.json$/,
      read: (text) => readNpmDependencies(JSON.parse(text), text),
    },
    {
      files: /(?:^|\/)(?:pnpm-workspace\.yaml|\.yarnrc\.yml)$/,
      read: async (text) => readNpmDependencies(await parseYamlTables(text), text),
    },
  ],
  managers: ['npm', 'pnpm', 'yarn', 'bun'],
  installers: [
    {
      ...INSTALLER_DEFAULTS,
      program: /^npm /,
      verbs: ['install', 'i', 'in', 'add', 'install-test', 'it'],
      harmless: `${INSTALLER_DEFAULTS.harmless} --location=global`,
      folders: '--prefix -C',
      members: '-w --workspace',
      valued:
        '--registry --tag --omit --include --cache --loglevel --userconfig --before --save-prefix --install-strategy --cpu --os --libc --otp --scope --location',
    },
    {
      ...INSTALLER_DEFAULTS,
      program: /^pnpm /,
      verbs: ['add', 'install', 'i'],
      folders: '-C --dir --prefix',
      members: '-F --filter --filter-prod',
      outermost: '-w --workspace-root',
      valued:
        '--registry --reporter --loglevel --store-dir --allow-build --save-catalog-name --cpu --os --libc',
    },
    {
      ...INSTALLER_DEFAULTS,
      program: /^yarn /,
      verbs: ['add', 'workspace * add'],
      folders: '--cwd',
      valued: '--registry --mode --network-timeout --cache-folder --modules-folder --mutex',
    },
    {
      ...INSTALLER_DEFAULTS,
      program: /^bun /,
      verbs: ['add', 'a', 'install', 'i'],
      folders: '--cwd',
      members: '-F --filter',
      valued: '--registry -c --config --backend --cache-dir --omit --linker --cpu --os',
    },
    { ...INSTALLER_DEFAULTS, program: /^expo /, verbs: ['install'], harmless: '--check --fix' },
  ],
  identity: lowerCaseName,
  isNamed: null,
  nickname: null,
};

/** `moment@2` and `dates@npm:moment@2` both install moment. */
export function parseNpmOperand(operand: string): string | undefined {
  const [, name, version = operand] = NAME.exec(operand) ?? [];
  return ALIAS.exec(version)?.[1] ?? (name && /\.t(?:ar\.)?gz$/.test(name) ? undefined : name);
}

/** An alias, `"dates": "npm:moment@2"`, depends on the package that it points to. */
function readNpmDependencies(manifest: unknown, text: string): Declaration[] {
  return [...TABLES, ...CATALOGS, ...OVERRIDES].flatMap((table) =>
    selectEntries(manifest, table).flatMap(([key, given]): Declaration[] => {
      const version = typeof given === 'string' ? given : '';
      const alias = ALIAS.exec(version)?.[1];
      // An override only pins a version, unless it replaces one package with another.
      const isPin = OVERRIDES.includes(table) && (!alias || key.endsWith(alias));
      const start = findKeyOffset(text, table.replace(/^\w+\.(?!\*)|\.\*$/g, ''), key);
      const name = alias ?? (isPin ? OVERRIDDEN.exec(key)?.[1] : undefined) ?? key;
      const range = alias ? extractVersion(version, alias) : version;
      const declared = {
        name,
        start,
        version: /^(?:catalog:|\$)/.test(range) ? VERSION_IS_ELSEWHERE : range,
      };
      if (isPin) return version ? [{ ...declared, role: 'pinned' }] : [];
      // A repository or an archive holds a package of any name, whatever key it is put under.
      return REPOSITORY_OR_ARCHIVE.test(version)
        ? [declared, { start, clues: version }]
        : [declared];
    }),
  );
}
