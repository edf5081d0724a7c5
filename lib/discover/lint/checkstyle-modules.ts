// Reads the bans of one module of a Checkstyle config.
import type { Rule } from '../../domain/rule.js';
import { getAttribute, type XmlElement } from '../../rules/manifests/xml.js';
import type { LintBan } from './ban.js';
import { type ConfigText, isSetTo, quoteLine } from './configs.js';
import { expandRegex } from './regex.js';

const ENTITIES: Record<string, string> = { lt: '<', gt: '>', amp: '&', quot: '"', apos: "'" };
const IMPORT_PREFIX = String.raw`^import\s+(?:static\s+)?`;
const WIDER_CAVEAT =
  'The rule also stops a static import from a banned class, and a name that is written out in full.';

type Properties = Record<string, string | undefined>;
type ModuleBan = Pick<LintBan, 'name' | 'manner' | 'verb' | 'rule' | 'caveats' | 'rough'>;

const MODULE_READERS: Record<string, (properties: Properties) => ModuleBan[]> = {
  IllegalImport: ({ illegalPkgs, illegalClasses, regexp }) => {
    const packages = splitList(illegalPkgs ?? (illegalClasses ? '' : 'sun'));
    const classes = splitList(illegalClasses);
    if (!isSetTo(regexp, true))
      return [...packages, ...classes].map((name) => buildImportBan(name));
    return [
      ...packages.flatMap((regex) => buildRegexBans(regex, '\\.')),
      ...classes.flatMap((regex) => buildRegexBans(regex, ';')),
    ];
  },
  IllegalType: ({ illegalClassNames }) =>
    splitList(illegalClassNames)
      .filter((name) => name.includes('.'))
      .map((name) => ({
        name,
        manner: ' as a declared type',
        verb: 'use',
        rule: { kind: 'FORBID_IMPORT', value: name, level: 'warn' },
        caveats: [
          'Checkstyle bans it only as a declared type. The rule sees any use, so it only warns.',
        ],
        rough: true,
      })),
  Regexp: (properties) =>
    isSetTo(properties.illegalPattern, true) ? readTextBans(properties) : [],
  RegexpSingleline: readTextBans,
  RegexpSinglelineJava: readTextBans,
  RegexpMultiline: readTextBans,
};

export function readCheckstyleBans(module: XmlElement, file: ConfigText): LintBan[] {
  const name = readModuleName(module);
  const properties = readModuleProperties(module);
  const message = module.children.find((child) => child.name === 'message');
  const why = (
    properties.message ??
    (message && readXmlAttribute(message, 'value')) ??
    ''
  ).replaceAll("''", "'");
  const banProperty = module.children.find((child) =>
    /^(?:illegal[PC][kl]|format)/.test(readXmlAttribute(child, 'name') ?? ''),
  );
  const evidence = quoteLine(file, (banProperty ?? module).start);
  const found = Object.hasOwn(MODULE_READERS, name)
    ? MODULE_READERS[name]?.(properties)
    : undefined;
  return (found ?? []).map((ban) => ({ ...ban, why, evidence, family: String(module.start) }));
}

export function readModuleName(module: XmlElement): string {
  return (readXmlAttribute(module, 'name') ?? '').replace(/^.*\.|Check$/g, '');
}

export function readModuleProperties({ children }: XmlElement): Properties {
  const entries = children
    .filter(({ name }) => name === 'property')
    .map((child) => {
      const value = readXmlAttribute(child, 'value');
      const isPlaceholder = /^\$\{.*\}$/.test(value ?? '');
      return [
        readXmlAttribute(child, 'name'),
        isPlaceholder ? (readXmlAttribute(child, 'default') ?? value) : value,
      ];
    });
  return Object.fromEntries(entries);
}

export function readXmlAttribute(element: XmlElement, name: string): string | undefined {
  return getAttribute(element, name)?.replace(
    /&(?:(\w+)|#(x[\da-f]{1,4}|\d{1,4}));/gi,
    (all, named, code) =>
      named ? (ENTITIES[named] ?? all) : String.fromCharCode(Number(`0${code}`)),
  );
}

function buildImportBan(name: string, except: string[] = []): ModuleBan {
  return {
    name: name.replace(/\*$/, ''),
    verb: 'import',
    rule: { kind: 'FORBID_IMPORT', value: name, except },
    caveats: [WIDER_CAVEAT],
  };
}

/**
 * `regex` matches a whole name, and `end` is what follows the name in an import. RE2 has no
 * look-ahead, so a negative look-ahead becomes the rule's `except`.
 */
function buildRegexBans(regex: string, end: string): ModuleBan[] {
  const bare = regex.replace(/^\^|\$$/g, '');
  const [, stem = bare, exempt] = /^(.+?)\\\.\(?\(\?!([^()]+)\)\.[*+]\)?$/.exec(bare) ?? [];
  const expandNames = (text: string): string[] | undefined =>
    expandRegex(`^(?:${text})$`)?.map((name) => name.replace(/\.\*$/, ''));
  const names = expandNames(stem);
  const except = exempt ? expandNames(exempt) : [];
  if (names?.every((name) => /^[\w.]+\*?$/.test(name)) && except)
    return names.map((name) =>
      buildImportBan(
        name,
        except.map((member) => `${name}.${member}`),
      ),
    );
  const rule: Rule = { kind: 'FORBID_PATTERN', value: `${IMPORT_PREFIX}(?:${bare})${end}` };
  return [{ name: names?.join(', ') ?? regex, verb: 'import', rule }];
}

/**
 * Most regex modules are about layout, so a module counts only if it names something and has a
 * message.
 */
function readTextBans(properties: Properties): ModuleBan[] {
  const { format = '', message, minimum, maximum, fileExtensions = 'java' } = properties;
  const isBan = !Number(minimum) && !Number(maximum) && fileExtensions.includes('java');
  if (!isBan || !message || !/[a-z]{3}/i.test(format.replace(/\\./g, ' '))) return [];
  const flags =
    (isSetTo(properties.ignoreCase, true) ? 'i' : '') +
    (isSetTo(properties.matchAcrossLines, true) ? 's' : '');
  const rule: Rule = { kind: 'FORBID_PATTERN', value: flags ? `(?${flags})${format}` : format };
  if (isSetTo(properties.ignoreComments, true)) rule.in = 'code';
  const spaced = format.replace(/\\s[*+]?/g, ' ').replace(/\\[QE]/g, '');
  const spellings = expandRegex(spaced)?.map((spelling) => spelling.replace(/^[* ]+|[* ]+$/g, ''));
  const [, imported] = /^import (?:static )?([\w.]+?)\.\*;?$/.exec(spellings?.join() ?? '') ?? [];
  if (imported) return [{ name: imported, verb: 'import', rule }];
  return [
    {
      name: spellings && spellings.length < 4 ? spellings.join(', ') : format,
      verb: 'use',
      rule,
      rough: true,
    },
  ];
}

function splitList(text = ''): string[] {
  return text
    .split(/\s*,\s*/)
    .map((item) => item.trim())
    .filter(Boolean);
}
