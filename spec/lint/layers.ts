// What each folder of lib/ may import. `npm run lint` holds the source to this table.
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';

const BASE = ['prose', 'system', 'domain'];
const CAPABILITIES = [
  'store',
  'git',
  'rules',
  'search',
  'verdict',
  'importers',
  'upstream',
  'transcripts',
  'discover',
  'llm',
  'http',
  'agents',
  'install',
  'site',
  'tracker',
];

const FRONT_END = ['app', 'enforce', 'project', ...BASE];
const UNDER_APP = ['rulings', 'enforce', 'project', ...CAPABILITIES, ...BASE];

/** The folders inside `app`. Each may import those that come after it, and none that come before. */
const USE_CASES = [
  'setup',
  'agent',
  'guard',
  'share',
  'trace',
  'study',
  'discover',
  'import',
  'upstream',
  'record',
  'context',
  'links',
  'read',
  'questions',
  'tracker',
  'open',
].map((name) => `app/${name}`);

const LAYERS: Record<string, { folders: string[]; packages?: string[] }> = {
  hook: { folders: ['cli', ...FRONT_END] },
  cli: { folders: ['tui', 'mcp', ...FRONT_END], packages: ['yargs', 'string-width'] },
  tui: { folders: FRONT_END, packages: ['ink', 'react', 'string-width', 'diff'] },
  mcp: { folders: FRONT_END, packages: ['@modelcontextprotocol'] },
  ...Object.fromEntries(
    USE_CASES.map((name, at) => [name, { folders: [...USE_CASES.slice(at + 1), ...UNDER_APP] }]),
  ),
  rulings: { folders: ['enforce', 'project', 'store', 'git', 'rules', 'importers', ...BASE] },
  enforce: { folders: ['project', 'agents', 'git', 'rules', ...BASE], packages: ['diff'] },
  project: { folders: ['store', 'git', 'rules', 'search', 'importers', 'discover', ...BASE] },
  store: { folders: ['git', ...BASE], packages: ['yaml', '@secretlint'] },
  git: { folders: BASE, packages: ['isomorphic-git'] },
  rules: {
    folders: BASE,
    packages: ['picomatch', 'yaml', 're2js', '@ast-grep', 'jsonc-parser', 'smol-toml'],
  },
  verdict: { folders: ['search', 'rules', ...BASE] },
  search: { folders: BASE },
  upstream: { folders: ['importers', 'verdict', ...BASE] },
  importers: { folders: BASE, packages: ['fast-glob'] },
  transcripts: { folders: BASE },
  discover: { folders: ['rules', ...BASE] },
  site: {
    folders: ['rules', 'git', ...BASE],
    packages: [
      'markdown-it',
      'markdown-it-footnote',
      'markdown-it-github-alerts',
      'parse5',
      'hast',
      'hastscript',
      'hast-util-from-parse5',
      'hast-util-sanitize',
      'hast-util-to-html',
      'hast-util-to-string',
      'unist-util-visit',
    ],
  },
  tracker: { folders: ['search', 'http', ...BASE], packages: ['proper-lockfile'] },
  llm: { folders: ['http', 'store', 'git', ...BASE] },
  http: { folders: BASE, packages: ['got', 'https-proxy-agent'] },
  agents: { folders: ['install', 'transcripts', 'store', ...BASE] },
  install: { folders: BASE, packages: ['jsonc-parser', '@decimalturn', 'smol-toml', 'yaml'] },
  prose: { folders: ['system', 'domain'], packages: ['porter2', 'markdown-it', 'yaml'] },
  system: { folders: ['domain'] },
  domain: { folders: [] },
};

/** However it is loaded. A child that is started elsewhere can hang in an agent's sandbox. */
const STARTS_CHILDREN = /['"`](?:node:)?(?:child_process|cluster)['"`]/;
const CHILDREN_HOME = path.join('system', 'child.ts');

const SPECIFIER = /(?:^(?:import|export|\}).*? from |^import |\bimport\(\s*)'([^']+)'/gm;

/** One line for each folder that the table lacks, and for each import that it does not allow. */
export function layerFaults(lib: string): string[] {
  const files = readdirSync(lib, { recursive: true, encoding: 'utf8' });
  return files.filter((file) => /\.tsx?$/.test(file)).flatMap((file) => faultsOf(lib, file));
}

function layerName(file: string): string {
  const parts = file.split(path.sep);
  return parts.slice(0, parts[0] === 'app' ? 2 : 1).join('/');
}

function faultsOf(lib: string, file: string): string[] {
  const folder = layerName(file);
  const layer = LAYERS[folder];
  if (!layer) return [`${file}: ${folder} is not in the table of layers`];
  const allows = (specifier: string): boolean => {
    if (specifier.startsWith('node:')) return folder !== 'domain';
    if (!specifier.startsWith('.'))
      return (layer.packages ?? []).includes(specifier.split('/')[0] ?? '');
    const target = layerName(path.join(path.dirname(file), specifier));
    const isAllowed = [folder, ...layer.folders].some((one) => `${target}/`.startsWith(`${one}/`));
    return isAllowed || specifier.endsWith('.json');
  };
  const source = readFileSync(path.join(lib, file), 'utf8');
  if (file !== CHILDREN_HOME && STARTS_CHILDREN.test(source))
    return [`${file}: only ${CHILDREN_HOME} may start a process`];
  return [...source.matchAll(SPECIFIER)]
    .map(([, specifier = '']) => specifier)
    .filter((specifier) => !allows(specifier))
    .map((specifier) => `${file}: ${folder} may not import ${specifier}`);
}
