// Reads versions 1 and 2 of golangci-lint's config, for the three of its linters that are named
// here.
import type { JsonObject } from '../../domain/json.js';
import { asList, asTable, asText, asTexts } from '../../domain/json.js';
import { findPattern } from '../../rules/directives/forbid-pattern.js';
import { createResetLayer, type FileSet, type GoBan, type Linter, type LintLayer } from './ban.js';
import { type ConfigFile, type Configs, getConfigFolder, isSetTo } from './configs.js';
import { readDepguardBans } from './depguard.js';
import { readForbidigoBans } from './forbidigo.js';
import { regexToGlobs, toRootGlob } from './globs.js';
import { readGomodguardBans } from './gomodguard.js';

type Reader = (settings: JsonObject, file: ConfigFile, configs: Configs) => GoBan[];

const READERS: Record<string, { read: Reader; presets: string[] }> = {
  depguard: { read: readDepguardBans, presets: ['style', 'import', 'module'] },
  gomodguard: { read: readGomodguardBans, presets: ['style', 'import', 'module'] },
  gomodguard_v2: { read: readGomodguardBans, presets: [] },
  forbidigo: { read: readForbidigoBans, presets: ['style'] },
};

/** Go's `./...` passes over these folders. */
const UNREAD_FOLDERS = ['vendor', 'testdata'];
const UNREAD_IN_VERSION_1 = ['third_party', 'examples', 'Godeps', 'builtin'];
const UNREAD_CAVEAT =
  'The rule also covers what golangci-lint skips: generated files, other modules and builds, and names that start with _ or a dot.';

export const golangci: Linter = {
  name: 'golangci-lint',
  configs: /(?:^|\/)\.golangci\.(?:ya?ml|toml|json)$/,
  extensions: { usual: ['go'] },
  comment: 'nolint',
  async readLayers(path, configs) {
    const file = await configs.readTable(path);
    const config = asTable(file.data);
    const folder = getConfigFolder(path);
    const layers = [createResetLayer(toRootGlob(folder))];
    for (const [linter, { read, presets }] of Object.entries(READERS)) {
      if (!isEnabled(linter, presets, asTable(config.linters))) continue;
      const settings = asTable(
        asTable(config.linters).settings ?? config['linters-settings'],
        linter,
      );
      for (const found of read(settings, file, configs)) {
        const fileSet = await buildFileSet(found, linter, config, folder);
        const check = `${path}:${layers.length}`;
        layers.push({ ...fileSet, check, level: readLevel(linter, config), bans: [found.ban] });
      }
    }
    return layers;
  },
};

function isEnabled(linter: string, presets: string[], linters: JsonObject): boolean {
  if (asTexts(linters.disable).includes(linter)) return false;
  return (
    asTexts(linters.enable).includes(linter) ||
    /^(?:all|fast)$/.test(asText(linters.default)) ||
    isSetTo(linters['enable-all'], true) ||
    asTexts(linters.presets).some((preset) => presets.includes(preset))
  );
}

/**
 * A severity is only a label: any report fails the run, unless the config says that no report does.
 */
function readLevel(linter: string, config: JsonObject): LintLayer['level'] {
  const named = asList(asTable(config.severity).rules)
    .map((rule) => asTable(rule))
    .find((rule) => asTexts(rule.linters).includes(linter) && !rule.path && !rule.text);
  const isMild = /^(?:warn|info)/.test(asText(named?.severity));
  return isMild || String(asTable(config.run)['issues-exit-code']) === '0' ? 'warn' : 'block';
}

async function buildFileSet(
  found: GoBan,
  linter: string,
  config: JsonObject,
  folder: string,
): Promise<FileSet> {
  const run = asTable(config.run);
  const issues = asTable(config.issues);
  const exclusions = asTable(config, 'linters', 'exclusions');
  const excluded = [
    exclusions.paths,
    [issues['exclude-dirs'], run['skip-dirs']]
      .flatMap(asTexts)
      .map((dir) => dir.replace(/\$$/, '/')),
    issues['exclude-files'],
    run['skip-files'],
    isSetTo(run.tests, false) ? '_test\\.go$' : [],
  ].flatMap(asTexts);
  const only = [asTexts(exclusions['paths-except'])];
  const general = asTexts(issues.exclude).map((text) => ({ text }));
  for (const given of [...asList(exclusions.rules ?? issues['exclude-rules']), ...general]) {
    const rule = asTable(given);
    if (!(await isExcludedBy(rule, linter, found))) continue;
    if (rule['path-except'] && !rule.path) only.push(asTexts(rule['path-except']));
    else excluded.push(asText(rule.path) || '.*');
  }
  const caveats = [...(found.caveats ?? []), UNREAD_CAVEAT];
  const toGlobs = (regex: string): string[] => {
    const globs = regexToGlobs(folder, regex, '.');
    if (!globs)
      caveats.push(
        `\`${regex}\` cannot be written as a glob, so the rule covers files that the linter skips.`,
      );
    return globs ?? [];
  };
  const limits = [found.include ?? [], ...only.map((regexes) => regexes.flatMap(toGlobs))];
  const [include = [toRootGlob(folder)], ...more] = limits.filter((globs) => globs.length > 0);
  for (const globs of more)
    caveats.push(
      `The linter checks only files that also match ${globs.join(', ')}. The rule does not.`,
    );
  const unread = listUnreadFolders(config).map((name) => toRootGlob(folder, `**/${name}/**`));
  const exclude = [...(found.exclude ?? []), ...excluded.flatMap(toGlobs), ...unread];
  return { include, exclude, caveats };
}

function listUnreadFolders({ version, issues, run }: JsonObject): string[] {
  const useDefault =
    asTable(issues)['exclude-dirs-use-default'] ?? asTable(run)['skip-dirs-use-default'];
  const hasDefaults = String(version) !== '2' && !isSetTo(useDefault, false);
  return [...UNREAD_FOLDERS, ...(hasDefaults ? UNREAD_IN_VERSION_1 : [])];
}

async function isExcludedBy(
  rule: JsonObject,
  linter: string,
  { ban, report }: GoBan,
): Promise<boolean> {
  const linters = asTexts(rule.linters);
  if (linters.length > 0 && !linters.includes(linter)) return false;
  const matches = async (regex: unknown, text: string): Promise<boolean> =>
    !asText(regex) || (await findPattern(`(?i)${regex}`, text, 1).catch(() => [])).length > 0;
  return (await matches(rule.text, report)) && matches(rule.source, `"${ban.name}"(`);
}
