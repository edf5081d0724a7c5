import type { JsonObject } from '../../domain/json.js';
import { asList, asTable, asText, asTexts } from '../../domain/json.js';
import type { GoBan } from './ban.js';
import { type ConfigFile, type Configs, findEvidence } from './configs.js';
import { buildGoAllowListBan } from './depguard.js';

export function readGomodguardBans(
  settings: JsonObject,
  file: ConfigFile,
  configs: Configs,
): GoBan[] {
  const bans = readEntries(settings.blocked, 'modules', 'versions').flatMap((entry): GoBan[] => {
    const name = asText(entry.module);
    const recommended = asTexts(entry.recommendations);
    const evidence = findEvidence(file, name, 'blocked');
    if (entry.version || entry['match-type'] === 'regex') {
      const by = entry.version ? 'its version' : 'a regex';
      configs.noteSkipped(
        evidence,
        `The ban on ${name}`,
        `depends on ${by}, so it was not made into a rule`,
      );
      return [];
    }
    const advice = recommended.length > 0 ? `Use ${recommended.join(' or ')}.` : '';
    const why = [advice, asText(entry.reason)].join(' ').trim();
    const except = recommended.filter((module) => module.startsWith(name) && module !== name);
    const caveats = /[./]v\d+$/.test(name)
      ? []
      : ['The rule also stops later major versions, which gomodguard takes for other modules.'];
    const rule = { kind: 'FORBID_IMPORT' as const, value: name, except };
    const report = `import of package \`${name}\` is blocked because the module is in the blocked modules list. ${why}`;
    return [{ report, ban: { name, verb: 'import', why, rule, evidence, caveats } }];
  });
  const entries = readEntries(settings.allowed, 'modules', 'domains');
  const allowed = entries.map(({ module }) => asText(module).replace(/\/$/, ''));
  if (allowed.length === 0 || entries.some((entry) => entry['match-type'] === 'regex')) return bans;
  return [...bans, buildGoAllowListBan(allowed, findEvidence(file, allowed[0] ?? '', 'allowed'))];
}

/**
 * gomodguard 2 has one list of entries. Version 1 has lists of names, or of tables keyed by name.
 */
function readEntries(section: unknown, ...lists: string[]): JsonObject[] {
  if (Array.isArray(section)) return section.map((entry) => asTable(entry));
  return lists
    .flatMap((list) => asList(asTable(section)[list]))
    .flatMap((entry) =>
      typeof entry === 'string'
        ? [{ module: entry }]
        : Object.entries(asTable(entry)).map(([module, rest]) => ({ ...asTable(rest), module })),
    );
}
