// Finds the package manager in use. Any other manager would write a second lock file.
import { posix } from 'node:path';
import type { Tree } from '../domain/change.js';
import type { Evidence } from '../domain/decision.js';
import { isSampleOrCopy } from '../domain/places.js';
import type { Rule } from '../domain/rule.js';
import { findLineNumber, formatNameList } from '../prose/text.js';
import type { Lead } from './lead.js';

interface Manager {
  name: string;
  locks: string[];
  /** The subcommands that write the manager's lock file. */
  verbs: string[];
}

/** Each inner list holds the managers that compete for the same job. */
const RIVAL_MANAGERS: Manager[][] = [
  [
    { name: 'npm', locks: ['package-lock.json', 'npm-shrinkwrap.json'], verbs: ['install', 'i'] },
    { name: 'pnpm', locks: ['pnpm-lock.yaml'], verbs: ['add', 'install', 'i'] },
    { name: 'yarn', locks: ['yarn.lock'], verbs: ['add', 'install'] },
    { name: 'bun', locks: ['bun.lock', 'bun.lockb'], verbs: ['add', 'install'] },
  ],
  [
    { name: 'uv', locks: ['uv.lock'], verbs: ['add', 'lock'] },
    { name: 'poetry', locks: ['poetry.lock'], verbs: ['add', 'install'] },
    { name: 'pdm', locks: ['pdm.lock'], verbs: ['add', 'install'] },
    { name: 'pipenv', locks: ['Pipfile.lock'], verbs: ['install'] },
  ],
];

interface ManagerUse {
  manager: Manager;
  folder: string;
  evidence: Evidence;
}

export async function findPackageManagerLeads(tree: Tree): Promise<Lead[]> {
  const leads: Lead[] = [];
  for (const rivals of RIVAL_MANAGERS) {
    const uses = await findUses(rivals, tree);
    const [main] = uses;
    // Two lock files in one folder show no choice, unless package.json names a manager.
    const isAmbiguous = uses.some(
      (use) => use.folder === main?.folder && use.manager !== main.manager,
    );
    if (main && (!isAmbiguous || main.evidence.source === 'package.json'))
      leads.push(toLead(main, rivals, uses));
  }
  return leads;
}

/** Returns the uses in the shallowest folders first. */
async function findUses(rivals: Manager[], tree: Tree): Promise<ManagerUse[]> {
  const uses: ManagerUse[] = [];
  const manifest = (await tree.read('package.json')) ?? '';
  const field = /"packageManager"\s*:\s*"(\w+)@[^"+]*/.exec(manifest);
  const stated = rivals.find(({ name }) => name === field?.[1]);
  if (field && stated) {
    const line = findLineNumber(manifest, field.index);
    uses.push({
      manager: stated,
      folder: '.',
      evidence: { source: 'package.json', line, quote: field[0] },
    });
  }
  for (const source of await tree.paths()) {
    const manager = rivals.find(({ locks }) => locks.includes(posix.basename(source)));
    if (!manager || isSampleOrCopy(source)) continue;
    const quote = /\S.{0,100}/.exec((await tree.read(source))?.slice(0, 300) ?? '')?.[0] ?? '';
    uses.push({ manager, folder: posix.dirname(source), evidence: { source, line: 1, quote } });
  }
  const depth = ({ folder }: ManagerUse): number => (folder === '.' ? 0 : folder.split('/').length);
  return uses.sort((a, b) => depth(a) - depth(b));
}

function toLead(
  { manager, folder, evidence }: ManagerUse,
  rivals: Manager[],
  uses: ManagerUse[],
): Lead {
  const others = rivals.filter((rival) => rival !== manager);
  const rules = others.flatMap((other) => {
    const usesElsewhere = uses.filter(
      (use) => use.manager === other && use.folder !== folder && use.folder !== '.',
    );
    const limits = usesElsewhere.length > 0 && {
      exclude_paths: usesElsewhere.map((use) => `${use.folder}/**`),
    };
    return other.verbs.map(
      (verb): Rule => ({ kind: 'FORBID_COMMAND', value: `${other.name} ${verb}`, ...limits }),
    );
  });
  const why = `${evidence.source} shows that ${manager.name} is in use, and another would write a second lock file`;
  return {
    source: 'instructions',
    confidence: 'high',
    title: `Install packages with ${manager.name}`,
    chosen: manager.name,
    rejected: others.map(({ name }) => ({ option: name, why })),
    rules,
    paths: folder === '.' ? [] : [`${folder}/**`],
    caveats: [
      `It stops an agent's install with ${formatNameList(others.map(({ name }) => name))}, a global one too.`,
    ],
    evidence: [evidence],
  };
}
