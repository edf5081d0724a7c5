import { asList, asTable, asText, asTexts } from '../../domain/json.js';
import { joinPath } from '../../rules/paths.js';
import type { LintBan, Linter, LintLayer } from './ban.js';
import { type Configs, findEvidence, getConfigFolder } from './configs.js';
import { toRootGlob } from './globs.js';

const INDIRECT_CAVEAT =
  'cargo-deny also stops it as an indirect dependency. The rule sees only a direct one.';

export const cargoDeny: Linter = {
  name: 'cargo-deny',
  configs: /(?:^|\/)\.?deny\.toml$/,
  extensions: { usual: ['toml'] },
  async readLayers(path, configs) {
    const file = await configs.readTable(path);
    const folder = getConfigFolder(path).replace(/(?:^|\/)\.(?:cargo|config|github)$/, '');
    const layers: LintLayer[] = [];
    for (const given of asList(asTable(file.data, 'bans').deny)) {
      const entry = asTable(given);
      const written = asText(entry.crate ?? entry.name ?? given);
      const [name = '', version = asText(entry.version)] = written.split(/[@:]/);
      const evidence = findEvidence(file, written, 'deny = ');
      if (name === '' || entry['deny-multiple-versions']) continue;
      if (!/^\*?$/.test(version)) {
        configs.noteSkipped(
          evidence,
          `The ban on ${name}`,
          'depends on its version, so it was not made into a rule',
        );
        continue;
      }
      const instead = asText(entry['use-instead']);
      const why = [instead && `Use ${instead}.`, asText(entry.reason)].join(' ').trim();
      const rule = { kind: 'FORBID_DEPENDENCY', value: name, in: 'manifest' } as const;
      const ban: LintBan = {
        name,
        verb: 'depend on',
        why,
        rule,
        evidence,
        caveats: [INDIRECT_CAVEAT],
      };
      const wrappers = await findCrateManifests(asTexts(entry.wrappers), configs);
      // A workspace's manifest also declares the versions of its wrappers' dependencies.
      const exempt = wrappers.length > 0 ? [...wrappers, joinPath(folder, 'Cargo.toml')] : [];
      layers.push({
        check: `${path}:${name}`,
        include: [toRootGlob(folder, '**/Cargo.toml')],
        exclude: exempt.map((manifest) => toRootGlob(getConfigFolder(manifest), 'Cargo.toml')),
        level: 'block',
        bans: [{ ...ban, family: name.replace(/[-_].*/, '') }],
      });
    }
    return layers;
  },
};

/** Returns the manifests of the repository's own crates that have one of `names`. */
async function findCrateManifests(names: string[], configs: Configs): Promise<string[]> {
  const found: string[] = [];
  for (const path of names.length > 0 ? configs.paths : []) {
    if (!/(?:^|\/)Cargo\.toml$/.test(path)) continue;
    const [, name = ''] = /^name\s*=\s*["']([\w-]+)/m.exec(await configs.readText(path)) ?? [];
    if (names.includes(name)) found.push(path);
  }
  return found;
}
