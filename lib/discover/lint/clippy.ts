import { asList, asTable, asText } from '../../domain/json.js';
import type { Rule } from '../../domain/rule.js';
import { joinPath, listParentFolders } from '../../rules/paths.js';
import { createResetLayer, type LintBan, type Linter, type LintLayer } from './ban.js';
import { type ConfigFile, type Configs, findEvidence, getConfigFolder } from './configs.js';
import { toRootGlob } from './globs.js';

const KINDS = ['types', 'methods', 'macros'];
const LEVELS: Record<string, LintLayer['level']> = {
  allow: 'off',
  warn: 'warn',
  deny: 'block',
  forbid: 'block',
};
const METHOD = /(?:::[A-Z]\w*|^(?:str|slice|char|bool|[fiu]\d+|[iu]size))::\w+$/;

export const clippy: Linter = {
  name: 'Clippy',
  configs: /(?:^|\/)\.?clippy\.toml$/,
  extensions: { usual: ['rs'] },
  comment: '#[allow]',
  async readLayers(path, configs) {
    const file = await configs.readTable(path);
    const everything = toRootGlob(getConfigFolder(path));
    const layers = [createResetLayer(everything)];
    for (const kind of KINDS) {
      const check = `disallowed-${kind}`;
      const bans = asList(asTable(file.data)[check]).flatMap((entry) => readBan(entry, kind, file));
      if (bans.length === 0) continue;
      const level = await readLevel(`disallowed_${kind}`, path, configs);
      const caveats = level
        ? []
        : ['Clippy only warns of it unless it is run with `-D warnings`, so the rule warns.'];
      layers.push({
        check,
        include: [everything],
        exclude: [],
        level: level ?? 'warn',
        bans,
        caveats,
      });
    }
    return layers;
  },
};

function readBan(given: unknown, kind: string, file: ConfigFile): LintBan[] {
  const { path = given, reason, replacement } = asTable(given);
  const name = asText(path);
  if (name === '') return [];
  const why = [replacement ? `Use ${asText(replacement)}.` : '', asText(reason)].join(' ').trim();
  // The standard macros need no import.
  const [, macro] = (kind === 'macros' && /^(?:std|core|alloc)::(\w+)$/.exec(name)) || [];
  const rule: Rule = macro
    ? {
        kind: 'FORBID_PATTERN',
        value: String.raw`(?:^|[^\w:\n]|\b(?:std|core)::)${macro}!\s*[({\[]`,
        in: 'code',
      }
    : { kind: 'FORBID_IMPORT', value: name };
  const caveats =
    kind === 'methods' && METHOD.test(name)
      ? [
          'The rule sees a method only where it is called by its path, as `Type::method()`, and not on a value.',
        ]
      : [];
  const [crate, module = ''] = name.split('::');
  const family =
    name.split('::').length > 2 && /^[a-z]/.test(module) ? `${crate}::${module}` : crate;
  return [
    { name, verb: 'use', why, rule, evidence: findEvidence(file, name, why), caveats, family },
  ];
}

/** Returns the level that the nearest Cargo.toml sets for the lint or for its groups. */
async function readLevel(
  lint: string,
  path: string,
  configs: Configs,
): Promise<LintLayer['level'] | undefined> {
  for (const folder of listParentFolders(path)) {
    const { data } = await configs.readTable(joinPath(folder, 'Cargo.toml'));
    const lints = {
      ...asTable(data, 'workspace', 'lints', 'clippy'),
      ...asTable(data, 'lints', 'clippy'),
    };
    const setting = lints[lint] ?? lints[lint.replace('_', '-')] ?? lints.style ?? lints.all;
    const level = LEVELS[asText(asTable(setting).level ?? setting)];
    if (level) return level === 'warn' ? undefined : level;
  }
  return undefined;
}
