import { type Declaration, type Ecosystem, type Installer, withoutCase } from './ecosystem.js';
import { keyOffset, membersAt, parseYamlTables } from './tables.js';

const TABLES = ['dependencies', 'devDependencies', 'peerDependencies', 'optionalDependencies'];
const CATALOGS = ['catalog', 'catalogs.*', 'workspaces.catalog', 'workspaces.catalogs.*'];
const OVERRIDES = ['overrides', 'resolutions', 'pnpm.overrides'];
const NAME = /^((?:@[\w~.-]+\/)?\w[\w~.-]*)(?:@(.*))?$/;
const ALIAS = /^(?:npm:|jsr:(?=@))((?:@[^@/]+\/)?[^@/]+)/;
const ELSEWHERE = /^(?:git|https?:|bitbucket:|[\w-]+\/)|\.t(?:ar\.)?gz$/;

const ADDS = {
  manifest: 'package.json',
  harmless: '-g --global --dry-run',
  packageOf: npmPackage,
} satisfies Partial<Installer>;

export const npm: Ecosystem = {
  name: 'npm',
  manifests: [
    { files: /(?:^|\/)package\.json$/, read: (text) => packagesIn(JSON.parse(text), text) },
    {
      files: /(?:^|\/)(?:pnpm-workspace\.yaml|\.yarnrc\.yml)$/,
      read: async (text) => packagesIn(await parseYamlTables(text), text),
    },
  ],
  managers: ['npm', 'pnpm', 'yarn', 'bun'],
  installers: [
    {
      ...ADDS,
      program: /^(?:corepack )?npm /,
      verbs: ['install', 'i', 'in', 'add', 'install-test', 'it'],
      harmless: `${ADDS.harmless} --location=global`,
      folders: '--prefix -C',
      members: '-w --workspace',
      valued:
        '--registry --tag --omit --include --cache --loglevel --userconfig --before --save-prefix --install-strategy --cpu --os --libc --otp --scope --location',
    },
    {
      ...ADDS,
      program: /^(?:corepack )?pnpm /,
      verbs: ['add', 'install', 'i'],
      folders: '-C --dir --prefix',
      members: '-F --filter --filter-prod',
      outermost: '-w --workspace-root',
      valued:
        '--registry --reporter --loglevel --store-dir --allow-build --save-catalog-name --cpu --os --libc',
    },
    {
      ...ADDS,
      program: /^(?:corepack )?yarn /,
      verbs: ['add', 'workspace * add'],
      folders: '--cwd',
      valued: '--registry --mode --network-timeout --cache-folder --modules-folder --mutex',
    },
    {
      ...ADDS,
      program: /^bun /,
      verbs: ['add', 'a', 'install', 'i'],
      folders: '--cwd',
      members: '-F --filter',
      valued: '--registry -c --config --backend --cache-dir --omit --linker --cpu --os',
    },
    { ...ADDS, program: /^expo /, verbs: ['install'], harmless: '--check --fix' },
  ],
  identity: withoutCase,
  isNamed: null,
  nickname: null,
};

/** `moment@2` and `dates@npm:moment@2` both install moment. */
export function npmPackage(operand: string): string | undefined {
  const [, name, version = operand] = NAME.exec(operand) ?? [];
  return ALIAS.exec(version)?.[1] ?? (name && /\.t(?:ar\.)?gz$/.test(name) ? undefined : name);
}

/** An alias, `"dates": "npm:moment@2"`, depends on the package that it points to. */
function packagesIn(manifest: unknown, text: string): Declaration[] {
  return [...TABLES, ...CATALOGS, ...OVERRIDES].flatMap((table) =>
    membersAt(manifest, table).flatMap(([key, given]): Declaration[] => {
      const version = typeof given === 'string' ? given : '';
      const alias = ALIAS.exec(version)?.[1];
      // An override only pins a version, unless it replaces one package with another.
      if (OVERRIDES.includes(table) && (!alias || key.endsWith(alias))) return [];
      const start = keyOffset(text, table.replace(/^\w+\.(?!\*)|\.\*$/g, ''), key);
      const declared = { name: alias ?? key, start };
      // A repository or an archive holds a package of any name, whatever key it is put under.
      return ELSEWHERE.test(version) ? [declared, { start, clues: version }] : [declared];
    }),
  );
}
