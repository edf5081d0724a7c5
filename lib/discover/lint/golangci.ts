// Reads versions 1 and 2 of golangci-lint's config, for the three of its linters that are named
// here.
import type { JsonObject } from '../../domain/json.js';
import { asList, asTable, asText, asTexts } from '../../domain/json.js';
import { findPattern } from '../../rules/directives/forbid-pattern.js';
import { freshStart, type GoBan, type Linter, type LintLayer, type LintReach } from './ban.js';
import { type ConfigFile, type Configs, folderOfConfig, isSetTo } from './configs.js';
import { depguardBans } from './depguard.js';
import { forbidigoBans } from './forbidigo.js';
import { globIn, globsOfRegex } from './globs.js';
import { gomodguardBans } from './gomodguard.js';

type Reader = (settings: JsonObject, file: ConfigFile, configs: Configs) => GoBan[];

const READERS: Record<string, { read: Reader; presets: string[] }> = {
  depguard: { read: depguardBans, presets: ['style', 'import', 'module'] },
  gomodguard: { read: gomodguardBans, presets: ['style', 'import', 'module'] },
  gomodguard_v2: { read: gomodguardBans, presets: [] },
  forbidigo: { read: forbidigoBans, presets: ['style'] },
};

export const golangci: Linter = {
  name: 'golangci-lint',
  configs: /(?:^|\/)\.golangci\.(?:ya?ml|toml|json)$/,
  extensions: { usual: ['go'] },
  comment: 'nolint',
  async layersOf(path, configs) {
    const file = await configs.table(path);
    const config = asTable(file.data);
    const folder = folderOfConfig(path);
    const layers = [freshStart(globIn(folder))];
    for (const [linter, { read, presets }] of Object.entries(READERS)) {
      if (!isEnabled(linter, presets, asTable(config.linters))) continue;
      const settings = asTable(
        asTable(config.linters).settings ?? config['linters-settings'],
        linter,
      );
      for (const found of read(settings, file, configs)) {
        const fileSet = await reachOf(found, linter, config, folder);
        const check = `${path}:${layers.length}`;
        layers.push({ ...fileSet, check, level: levelOf(linter, config), bans: [found.ban] });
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
function levelOf(linter: string, config: JsonObject): LintLayer['level'] {
  const named = asList(asTable(config.severity).rules)
    .map((rule) => asTable(rule))
    .find((rule) => asTexts(rule.linters).includes(linter) && !rule.path && !rule.text);
  const isMild = /^(?:warn|info)/.test(asText(named?.severity));
  return isMild || String(asTable(config.run)['issues-exit-code']) === '0' ? 'warn' : 'block';
}

async function reachOf(
  found: GoBan,
  linter: string,
  config: JsonObject,
  folder: string,
): Promise<LintReach> {
  const run = asTable(config.run);
  const issues = asTable(config.issues);
  const exclusions = asTable(config, 'linters', 'exclusions');
  const excluded = [
    exclusions.paths,
    issues['exclude-dirs'],
    issues['exclude-files'],
    run['skip-dirs'],
    run['skip-files'],
    isSetTo(run.tests, false) ? '_test\\.go$' : [],
  ].flatMap(asTexts);
  const only = [asTexts(exclusions['paths-except'])];
  const general = asTexts(issues.exclude).map((text) => ({ text }));
  for (const given of [...asList(exclusions.rules ?? issues['exclude-rules']), ...general]) {
    const rule = asTable(given);
    if (!(await excuses(rule, linter, found))) continue;
    if (rule['path-except'] && !rule.path) only.push(asTexts(rule['path-except']));
    else excluded.push(asText(rule.path) || '.*');
  }
  const caveats = [...(found.caveats ?? [])];
  const toGlobs = (regex: string): string[] => {
    const globs = globsOfRegex(folder, regex, '.');
    if (!globs)
      caveats.push(
        `No glob can say \`${regex}\`, so the rule covers files that the linter passes over.`,
      );
    return globs ?? [];
  };
  const limits = [found.include ?? [], ...only.map((regexes) => regexes.flatMap(toGlobs))];
  const [include = [globIn(folder)], ...more] = limits.filter((globs) => globs.length > 0);
  for (const globs of more)
    caveats.push(
      `The linter checks only files that also match ${globs.join(', ')}. The rule does not.`,
    );
  return { include, exclude: [...(found.exclude ?? []), ...excluded.flatMap(toGlobs)], caveats };
}

async function excuses(rule: JsonObject, linter: string, { ban, report }: GoBan): Promise<boolean> {
  const linters = asTexts(rule.linters);
  if (linters.length > 0 && !linters.includes(linter)) return false;
  const matches = async (regex: unknown, text: string): Promise<boolean> =>
    !asText(regex) || (await findPattern(`(?i)${regex}`, text, 1).catch(() => [])).length > 0;
  return (await matches(rule.text, report)) && matches(rule.source, `"${ban.name}"(`);
}
