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

const LAYERS: Record<string, { folders: string[]; packages?: string[] }> = {
  hook: { folders: ['cli', 'app', ...BASE] },
  cli: { folders: ['tui', 'mcp', 'app', ...BASE], packages: ['yargs', 'string-width'] },
  tui: { folders: ['app', ...BASE], packages: ['ink', 'react', 'string-width', 'diff'] },
  mcp: { folders: ['app', ...BASE], packages: ['@modelcontextprotocol'] },
  browser: { folders: ['site', ...BASE] },
  app: { folders: [...CAPABILITIES, ...BASE] },
  store: { folders: ['git', ...BASE], packages: ['yaml', '@secretlint'] },
  git: { folders: BASE, packages: ['isomorphic-git'] },
  rules: {
    folders: BASE,
    packages: ['picomatch', 'yaml', 're2js', '@ast-grep', 'jsonc-parser', 'smol-toml'],
  },
  verdict: { folders: ['search', ...BASE] },
  search: { folders: BASE },
  upstream: { folders: ['importers', 'verdict', ...BASE] },
  importers: { folders: BASE, packages: ['fast-glob'] },
  transcripts: { folders: BASE },
  discover: { folders: ['rules', ...BASE] },
  site: { folders: ['rules', 'git', ...BASE], packages: ['markdown-it'] },
  tracker: { folders: ['search', 'http', ...BASE], packages: ['proper-lockfile'] },
  llm: { folders: ['http', ...BASE] },
  http: { folders: BASE, packages: ['got', 'https-proxy-agent'] },
  agents: { folders: ['install', ...BASE] },
  install: { folders: BASE, packages: ['jsonc-parser', '@decimalturn', 'smol-toml'] },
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

function faultsOf(lib: string, file: string): string[] {
  const [folder = ''] = file.split(path.sep);
  const layer = LAYERS[folder];
  if (!layer) return [`${file}: ${folder} is not in the table of layers`];
  const allows = (specifier: string): boolean => {
    if (specifier.startsWith('node:')) return folder !== 'domain';
    if (!specifier.startsWith('.'))
      return (layer.packages ?? []).includes(specifier.split('/')[0] ?? '');
    const [target = ''] = path.join(path.dirname(file), specifier).split(path.sep);
    return target === folder || layer.folders.includes(target) || specifier.endsWith('.json');
  };
  const source = readFileSync(path.join(lib, file), 'utf8');
  if (file !== CHILDREN_HOME && STARTS_CHILDREN.test(source))
    return [`${file}: only ${CHILDREN_HOME} may start a process`];
  return [...source.matchAll(SPECIFIER)]
    .map(([, specifier = '']) => specifier)
    .filter((specifier) => !allows(specifier))
    .map((specifier) => `${file}: ${folder} may not import ${specifier}`);
}
