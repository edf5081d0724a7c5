import type { Tree } from '../domain/change.js';
import { isInSampleProject, isVendored } from '../domain/places.js';
import type { LeadSearch } from './lead.js';
import type { LintBan, Linter, LintLayer } from './lint/ban.js';
import { biome } from './lint/biome.js';
import { cargoDeny } from './lint/cargo-deny.js';
import { checkstyle } from './lint/checkstyle.js';
import { clippy } from './lint/clippy.js';
import { Configs } from './lint/configs.js';
import { eslint } from './lint/eslint.js';
import { golangci } from './lint/golangci.js';
import { importLinter } from './lint/import-linter.js';
import { buildBanLeads } from './lint/leads.js';
import { oxlint } from './lint/oxlint.js';
import { ruff } from './lint/ruff.js';

const LINTERS: Linter[] = [
  eslint,
  oxlint,
  biome,
  ruff,
  importLinter,
  golangci,
  clippy,
  cargoDeny,
  checkstyle,
];

const READ_BATCH_SIZE = 32;

/** Finds what the repository's linters ban, without running any config. */
export async function findLintLeads(tree: Tree): Promise<LeadSearch> {
  const paths = (await tree.paths()).filter((path) => !isVendored(path));
  const configs = new Configs(tree, paths);
  const leads = [];
  for (const linter of LINTERS) {
    const configPaths = paths.filter((path) => linter.configs.test(path));
    const ownPaths = configPaths.filter((path) => !isInSampleProject(path));
    const layers = await readAllLayers(linter, ownPaths, configs);
    if (!layers.some(({ bans }) => bans?.length)) continue;
    // An example's own config says nothing of what the team bans, but it may lift the team's bans there.
    const samplePaths = configPaths.filter(isInSampleProject);
    const samples = await readAllLayers(linter, samplePaths, new Configs(tree, paths));
    const isOwn = ({ evidence }: LintBan): boolean => !isInSampleProject(evidence.source);
    layers.push(
      ...samples
        .filter(({ hasUnknownFiles }) => !hasUnknownFiles)
        .map((layer) => ({ ...layer, bans: layer.bans?.filter(isOwn) })),
    );
    leads.push(...(await buildBanLeads(linter, layers, configs)));
  }
  return { leads, unseen: [...configs.unseen] };
}

async function readAllLayers(
  linter: Linter,
  paths: string[],
  configs: Configs,
): Promise<LintLayer[]> {
  // A deeper config overrides a shallower config, so it is sorted later.
  const sorted = paths.toSorted((a, b) => a.split('/').length - b.split('/').length);
  for (let start = 0; start < sorted.length; start += READ_BATCH_SIZE)
    await Promise.allSettled(
      sorted.slice(start, start + READ_BATCH_SIZE).map((path) => configs.readText(path)),
    );
  const layers: LintLayer[] = [];
  for (const path of sorted)
    layers.push(...(await configs.tryRead(path, () => linter.readLayers(path, configs))));
  return layers;
}
