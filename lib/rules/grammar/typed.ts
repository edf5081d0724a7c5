// Reads names, paths and commands as people type them. Each is either normalised, or refused with a
// hint that shows a form which works.
import { RULE_VALUE_TYPES, type RuleKind } from '../../domain/rule.js';
import { stripInvisibles } from '../../prose/pasted.js';
import { excerpt } from '../../prose/text.js';
import { requireGlob } from '../glob.js';
import { badRuleError } from './directive.js';
import { isLimitingRemark, isMarkedAsRemark, splitOffRemark, splitQuoted } from './remarks.js';

/** Help that a front end can give with parsing a rule. */
export interface TypingContext {
  /** Receives a warning that the rule may have been read differently from how it was meant. */
  doubt?(message: string): void;
  /**
   * Takes a path that starts with a slash and, if it is absolute, makes it relative to the
   * repository root.
   */
  fromRoot?(path: string): string;
  /** Takes a glob that may have been written from a subfolder, and returns it from the root. */
  fromSubfolder?(glob: string): string;
  /** Returns true if a file or folder with this path is in the checkout, however odd its name. */
  exists?(path: string): boolean;
}

/** A form that would never match, the reason, and what to write instead. */
type Fault = [form: RegExp, cause: string, instead: string | ((text: string) => string)];

const ONE_EACH_HINT = 'Write one rule for each, or give a list where the field takes one.';
const suggestSpelling = (spelling: string): string => `Write ${excerpt(spelling, 100)}.`;
const VERSION = new RegExp(
  [
    /(?<=[\w\]])@[^/]*$/, // pkg@1.2
    /(?<=[\w\]])(?:\s*\(?[<>=~!^]+\s*|\s+\(?v?|:[\^~]?)\d[^/]*(?<!:\d\w*[a-wyz]\w*)$/, // pkg>=2
    /(?<=^[\w.-]+:[\w.-]+):[^:].*/, // group:artifact:version
    /(?<=^[\w-]+)\/\d+\.\d[\w.]*$/, // pkg/1.2
  ]
    .map(({ source }) => source)
    .join('|'),
);
const ABSOLUTE: Fault = [
  /^(?:[A-Za-z]:[\\/]|~\/|file:\/\/|\/(?:Users|home)\/[\w.-]+\/[\w.-]+\/)/,
  'is an absolute path',
  'Write it from the repository root, with no slash before it.',
];
const BACKSLASHES: Fault = [
  /\\(?![()[\]{}?])[^.]/,
  'has a backslash where a slash belongs',
  (text) => suggestSpelling(text.replace(/\\+/g, '/')),
];

const GLOB_FAULTS: Fault[] = [
  ABSOLUTE,
  [
    /\*_\/_|\*\*\/_\./,
    'looks like a glob whose stars a Markdown formatter took for emphasis',
    'Put the glob in backticks, and mend its stars.',
  ],
  [/^\^|\$$|\\\./, 'is a regular expression', 'Write a glob, such as src/**/*.js.'],
  BACKSLASHES,
  [
    /^:[(!^/]/,
    'is a git pathspec',
    'Write a plain glob, and use exclude_paths to leave files out.',
  ],
  [
    /(?:^|[/.*])(?:[@+?!]\(|\([^()/]*\|)/,
    'has a group, which globs here lack',
    'Write choices as {a,b}, and use exclude_paths to leave files out.',
  ],
  [
    /^[^{]*(?:[*/][,;]|\.[a-z]+[,;]\S*[./]|[,;] \S*[*/]|[*/] (?:and |or )?\S*[*/])/,
    'is more than one path',
    ONE_EACH_HINT,
  ],
  [
    /(?:\*\*|\/)\s/,
    'has words after it',
    (text) => suggestSpelling(text.replace(/(?<=\*\*|\/)\s.*/s, '')),
  ],
];

const NAME_FAULTS: Fault[] = [
  ABSOLUTE,
  [/^!/, 'is negated', 'Write {value: "*", except: [NAME]} to allow only some.'],
  [
    /^(?:import|from|use|using|require)[ (]/,
    'is a statement',
    (text) => suggestSpelling(extractModuleName(text)),
  ],
  [
    /^https?:\/\/(?:www\.)?(?:github|gitlab|npmjs|pypi|crates|pkg\.go|rubygems)\.|^git\+|^pkg:\w+\/|^npm:/,
    'is an address',
    'Write the name alone, as a manifest or an import has it.',
  ],
  [VERSION, 'has a version', (text) => suggestVersionRule(text.replace(VERSION, ''))],
  [/^[\w.-]+\[[\w, -]+\]$/, 'has extras', (text) => suggestSpelling(text.replace(/\[.*/, ''))],
  [/[,|]|\{.*\}| (?:and|or) /, 'is more than one name', ONE_EACH_HINT],
  [/^\^|\$$|\\\.|\.\+/, 'is a regular expression', 'Write the name. A * may end it.'],
  [
    /^\.\.[^/]|[^.]\.\.[^./]/,
    'has dots for a wildcard',
    'Write the name from its start. A * may end it.',
  ],
  [/[“”‘’«»]/, 'has a stray quote', (text) => suggestSpelling(text.replace(/[“”‘’«»]/g, ''))],
];

const COMMAND_FAULTS: Fault[] = [
  [
    /\s[—–]\w/,
    'has a dash where hyphens belong',
    (text) => suggestSpelling(text.replace(/[—–]/g, '--')),
  ],
];

const TEXT_FAULTS: Fault[] = [
  [
    /[\b]/,
    'holds a backspace, which is what \\b is between double quotes',
    'Put it in single quotes or backticks, or write \\\\b.',
  ],
];

function suggestVersionRule(name: string): string {
  const rule = `FORBID_DEPENDENCY: {value: "${excerpt(name, 100)}", versions: ">=20"}`;
  return `${suggestSpelling(name)} A name takes no version. To forbid only some, give their range, as in ${rule}.`;
}

function extractModuleName(text: string): string {
  const member = /^from ([\w.]+) import (\w+)/.exec(text)?.slice(1).join('.');
  const words = text.replace(/ (?:static|type|function|const)(?= )/, '').split(/[ (;]/);
  return /["']([^"']+)/.exec(text)?.[1] ?? member ?? words[1] ?? '';
}

/** Returns a rule's value as its writer meant it. Normalising the result again changes nothing. */
export function normalizeRuleValue(
  kind: RuleKind,
  given: string,
  typing: TypingContext = {},
): string {
  const takes = RULE_VALUE_TYPES[kind];
  if (takes === 'text') return requireNoFault(given, TEXT_FAULTS);
  if (takes === 'name') return normalizeTypedName(given, typing);
  if (takes !== 'command') return normalizeTypedGlob(given, typing);
  const command = repeatUntilStable(given, (text) =>
    stripQuotesAndRemark(text, typing, () => true).replace(/(?<=\w)\.$| +\.{3}$| *…$/, ''),
  );
  return requireNoFault(command, COMMAND_FAULTS);
}

/** Returns a glob in its stored form. Throws a UserError if the glob is invalid. */
export function normalizeTypedGlob(given: string, typing: TypingContext = {}): string {
  // Real files have names such as "Copy (old)" and "Notes # 2/a.md", so those endings are not
  // remarks.
  const isRemark = (value: string, remark: string): boolean => {
    if (/[*/]$/.test(value)) return true;
    return remark.startsWith('(') ? /^\([^)]* /.test(remark) : !/[/*]|\.\w+$/.test(remark);
  };
  const glob = repeatUntilStable(given, (text) =>
    resolveAbsolutePath(unescapeMarkdown(stripQuotesAndRemark(text, typing, isRemark)), typing)
      .replace(/(?<=^|\/)\.{3}$|(?<=\/)…$/, '**')
      .replace(/(?<=[\w*}/])[.,;]$/, '')
      .replace(/(?<=^|\/)\*\*(?=\.[\w{][^/*]*$)/, '**/*')
      .replace(/(?<=.)\/(?:\.?\/)+/g, '/')
      .replace(/\{[^{}]*,[^{}]*\}/g, (choices) => choices.replace(/, +/g, ',')),
  );
  requireNoFault(glob, GLOB_FAULTS);
  return requireGlob(typing.fromSubfolder?.(glob) ?? glob);
}

function normalizeTypedName(given: string, typing: TypingContext): string {
  const isRemark = (_: string, remark: string): boolean => !/^\([<>=~^ v]*\d/.test(remark);
  const name = repeatUntilStable(given, (text) =>
    resolveAbsolutePath(unescapeMarkdown(stripQuotesAndRemark(text, typing, isRemark)), typing)
      .replace(/^\*\*(\w.*)\*\*$/, '$1')
      .replace(/(?<=\w)(?:\/(?:\.{3}|…)|\.{1,3}|\(\)|[,;!…])$/, ''),
  );
  // PHP's namespaces have backslashes, and no slashes or extension.
  const isPath = /\\/.test(name) && /^[a-z.][^A-Z]*\\|\/|\.\w+$/.test(name);
  return requireNoFault(name, isPath ? [...NAME_FAULTS, BACKSLASHES] : NAME_FAULTS);
}

function stripQuotesAndRemark(
  given: string,
  { doubt }: TypingContext,
  isRemark: (value: string, remark: string) => boolean,
): string {
  const text = stripInvisibles(given).trim();
  const quoted = splitQuoted(text);
  const { value, remark } = quoted ?? splitOffRemark(text);
  if (!quoted && !isRemark(value, remark)) return text;
  if (quoted && !isMarkedAsRemark(remark) && /^(?:,|,? ?(?:and|or) )? ?[`"'“‘]/.test(remark))
    throw badRuleError(`"${excerpt(text, 80)}" is more than one value.`, ONE_EACH_HINT);
  if (isLimitingRemark(remark)) {
    doubt?.(
      `"${excerpt(remark, 60)}" is only a remark, and does not narrow the rule. Use include_paths or exclude_paths.`,
    );
  }
  return value;
}

/** Undoes a Markdown formatter's escapes, but leaves a Windows path such as `src\*.js` as it is. */
function unescapeMarkdown(text: string): string {
  const isMarkdown = /\/|^\\[*_]|\\\*\\\*|^\w+(?:\\_\w+)+$/.test(text);
  return isMarkdown ? text.replace(/\\([*_@])/g, '$1') : text;
}

function resolveAbsolutePath(text: string, { fromRoot }: TypingContext): string {
  return fromRoot && /^(?:\/|[A-Za-z]:[\\/])/.test(text) ? fromRoot(text) : text;
}

/**
 * Applies `fix` until the text stops changing, because one fix can reveal another, as in
 * `“moment”.`
 */
function repeatUntilStable(text: string, fix: (text: string) => string): string {
  if (text.length > 2000) return text;
  const fixed = fix(text);
  return fixed === text ? text : repeatUntilStable(fixed, fix);
}

function requireNoFault(text: string, faults: Fault[]): string {
  const [, cause, instead] = faults.find(([form]) => form.test(text.slice(0, 2000))) ?? [];
  if (!instead) return text;
  const hint = typeof instead === 'string' ? instead : instead(text.slice(0, 2000));
  throw badRuleError(`"${excerpt(text, 80)}" ${cause}, so it would match nothing.`, hint);
}
