/**
 * The kinds of rule that the log can hold, and what the value of each one bans: a module or package
 * by its name, a phrase by its spelling, whatever matches a pattern, or nothing.
 */
const BANS = {
  FORBID_IMPORT: 'module',
  FORBID_DEPENDENCY: 'module',
  FORBID_LITERAL: 'phrase',
  FORBID_PATTERN: 'matches',
  FORBID_PATH: 'matches',
  REQUIRE_PATH: 'nothing',
  FORBID_CODE: 'matches',
  FORBID_COMMAND: 'matches',
  REQUIRE_CHANGE: 'nothing',
  REQUIRE_PATTERN: 'nothing',
  REQUIRE_LAYERS: 'nothing',
  REQUIRE_NAME: 'nothing',
  FORBID_MESSAGE: 'matches',
  REQUIRE_MESSAGE: 'nothing',
} as const satisfies Record<string, Ban>;

/**
 * The type of value that each kind of rule takes. Quotes are part of a `text` value, but only wrap
 * the other types. A `glob` says where the rule applies. A `companion` is a glob that names the
 * file which must change too.
 */
export const RULE_VALUE_TYPES: Record<
  RuleKind,
  'name' | 'text' | 'glob' | 'companion' | 'command'
> = {
  FORBID_IMPORT: 'name',
  FORBID_DEPENDENCY: 'name',
  FORBID_LITERAL: 'text',
  FORBID_PATTERN: 'text',
  FORBID_PATH: 'glob',
  REQUIRE_PATH: 'glob',
  FORBID_CODE: 'text',
  FORBID_COMMAND: 'command',
  REQUIRE_CHANGE: 'companion',
  REQUIRE_PATTERN: 'text',
  REQUIRE_LAYERS: 'text',
  REQUIRE_NAME: 'text',
  FORBID_MESSAGE: 'text',
  REQUIRE_MESSAGE: 'text',
};

export const RULE_KINDS = Object.keys(BANS) as readonly RuleKind[];

export type Ban = 'module' | 'phrase' | 'matches' | 'nothing';
export type RuleKind = keyof typeof BANS;
export type Level = 'block' | 'warn';

/** A rule as it is stored. Defaults are left out, so that each rule has only one spelling. */
export interface Rule {
  kind: RuleKind;
  value: string;
  /** Defaults to the decision's `paths`, or else to everywhere. */
  include_paths?: string[];
  exclude_paths?: string[];
  /** Defaults to `block`. */
  level?: Level;
  in?: 'code' | 'manifest';
  /** The ways of importing that are allowed. */
  allow?: Allowance[];
  /** Bans only the module itself, and not its submodules or another major version. */
  exact?: true;
  /** Values that are allowed, written in the same way as `value`. */
  except?: string[];
  /** Only a new file counts. */
  on?: 'added';
  /** Only an agent's own edit counts. */
  by?: 'agent';
  /** Only these versions of the package are forbidden, and an import passes. */
  versions?: string;
  /** The language of a code pattern. */
  language?: string;
  /** Code patterns that must, or must not, enclose a match. */
  inside?: string;
  not_inside?: string;
  examples?: RuleExamples;
}

export type Allowance = 'type' | 'dynamic';

/** A new file, a command line or a commit message. */
export type RuleExample = { path: string; content: string } | string;

export const EXAMPLE_SIDES = ['breaks', 'passes'] as const;

export interface RuleExamples {
  breaks?: RuleExample[];
  passes?: RuleExample[];
}

export type RuleField = Exclude<keyof Rule, 'kind' | 'value'>;

/** What a field holds. `values` are written as the rule's value is. */
export type FieldForm =
  | { holds: 'globs' | 'values' | 'text' | 'flag' | 'examples' }
  | { holds: 'choices'; of: readonly string[] }
  | { holds: 'choice'; of: readonly string[]; unstated: string };

/** Every field beyond `kind` and `value`, in the order in which they are written. */
export const RULE_FIELDS: Record<RuleField, FieldForm> = {
  include_paths: { holds: 'globs' },
  exclude_paths: { holds: 'globs' },
  level: { holds: 'choice', of: ['block', 'warn'], unstated: 'block' },
  in: { holds: 'choice', of: ['any', 'code', 'manifest'], unstated: 'any' },
  allow: { holds: 'choices', of: ['type', 'dynamic'] },
  exact: { holds: 'flag' },
  except: { holds: 'values' },
  on: { holds: 'choice', of: ['any', 'added'], unstated: 'any' },
  by: { holds: 'choice', of: ['anyone', 'agent'], unstated: 'anyone' },
  versions: { holds: 'text' },
  language: { holds: 'text' },
  inside: { holds: 'text' },
  not_inside: { holds: 'text' },
  examples: { holds: 'examples' },
};

export const RULE_FIELD_NAMES = Object.keys(RULE_FIELDS) as readonly RuleField[];

export function getBanType(kind: RuleKind): Ban {
  return BANS[kind];
}

export function isMessageRule({ kind }: Rule): boolean {
  return kind === 'FORBID_MESSAGE' || kind === 'REQUIRE_MESSAGE';
}

export function ruleText({ kind, value }: Rule): string {
  return `${kind}: ${value}`;
}

const KINDS_PATTERN = RULE_KINDS.join('|').replaceAll('_', '\\\\?_');

/** True for a line of a document that gives a directive a value, in whatever markup. */
export function isDirectiveLine(line: string): boolean {
  const form = `^[\\W\\d]{0,20}(?:${KINDS_PATTERN})\\b\\W+\\S|\\b(?:${KINDS_PATTERN})[*\`"']{0,3}\\s{0,40}[:：=|]|(?:kind|type)"?: "?(?:${KINDS_PATTERN})`;
  return /FORBID|REQUIRE/.test(line) && new RegExp(form).test(line);
}

/** The kinds and fields that a rule could have in each earlier format. Never add to these. */
const FORMAT_1 = {
  kind: /^(?:FORBID_(?:IMPORT|DEPENDENCY|LITERAL|PATTERN|PATH)|REQUIRE_PATH)$/,
  field: /^(?:include_paths|exclude_paths|level|in)$/,
};
const ADDED_BY_FORMAT_2 = {
  kind: /^(?:FORBID_(?:CODE|COMMAND)|REQUIRE_(?:CHANGE|PATTERN))$/,
  field: /^(?:allow|exact|except|on|language|inside|not_inside|examples)$/,
};

/** Returns the lowest format whose readers judge `rule` correctly. */
export function ruleFormat(rule: Rule): number {
  const findFormat = (part: 'kind' | 'field', name: string): number => {
    if (FORMAT_1[part].test(name)) return 1;
    return ADDED_BY_FORMAT_2[part].test(name) ? 2 : 3;
  };
  const fields = RULE_FIELD_NAMES.filter((name) => rule[name] != null);
  const isAllowList = getBanType(rule.kind) === 'module' && rule.value === '*';
  return Math.max(
    findFormat('kind', rule.kind),
    ...fields.map((name) => findFormat('field', name)),
    isAllowList || rule.in === 'manifest' ? 2 : 1,
  );
}
