import yargs, { type Options } from 'yargs';
import { UserError } from '../domain/errors.js';
import { unwrapPasted } from '../prose/pasted.js';
import { type Command, GLOBAL_OPTIONS, type Parameter, STRAY_WORD_HINT } from './command.js';
import { guessFlag } from './guesses.js';
import { flagName, positionalName } from './help.js';

export type Parsed = Record<string, unknown>;

// Users' text stays as typed: "007" is not a number, and a value may start with a dash.
const PARSER_CONFIGURATION = {
  'camel-case-expansion': false,
  'dot-notation': false,
  'greedy-arrays': false,
  'nargs-eats-options': true,
  'parse-numbers': false,
  'parse-positional-numbers': false,
  'strip-aliased': true,
};

/**
 * Parses the flags and positionals of `command`. With `--help`, required arguments may be missing.
 */
export function parseArguments(command: Command, args: string[]): Parsed {
  const options = { ...command.options, ...GLOBAL_OPTIONS };
  const usage = (message: string, hint = `Run \`git decide help ${command.name}\`.`): never => {
    throw new UserError('usage', message, { hint });
  };
  const {
    _: words,
    $0: _script,
    ...flags
  } = yargs(args)
    .detectLocale(false)
    .help(false)
    .version(false)
    .parserConfiguration(PARSER_CONFIGURATION)
    .options(
      Object.fromEntries(
        Object.entries(options).map(([name, option]) => [name, toYargsOption(option)]),
      ),
    )
    .fail((message, error) => usage(`${(message ?? error.message).replace(/\s+/g, ' ')}.`))
    .parseSync();
  if (flags.help) return flags;
  const known = Object.keys(options);
  const unknown = Object.keys(flags).find((flag) => !known.includes(flag));
  // A word processor turns two hyphens into a dash, and some tools take long flags with one hyphen.
  for (const word of unknown === undefined ? words.map(String) : args) {
    const name = /^(?:-?[–—]-?|-)([a-z-]{2,})/.exec(word)?.[1];
    if (name && known.includes(name) && !args.includes('--'))
      usage(`"${word}" does not start with two hyphens.`, `Did you mean --${name}?`);
  }
  if (unknown !== undefined) {
    const meant = guessFlag(unknown, known);
    usage(
      `${command.name} has no option ${flagName(unknown)}.`,
      meant && `Did you mean ${flagName(meant)}?`,
    );
  }
  for (const [name, option] of Object.entries(options)) {
    const problem = findProblem(option, flags[name]);
    if (problem) usage(`${flagName(name)} ${problem}.`);
  }
  return { ...flags, ...parsePositionals(command, words.map(String), usage) };
}

function toYargsOption({ type = 'string', many, choices, alias }: Parameter): Options {
  const value = type === 'boolean' ? {} : { nargs: 1 };
  const read = (given: unknown): unknown => {
    const all = [given].flat().map((item) => matchChoice(choices, item));
    return many || Array.isArray(given) ? all : all[0];
  };
  const coerce = many || choices ? { coerce: read } : {};
  return { type, ...value, ...coerce, ...(alias && { alias }) };
}

/** Returns the choice that matches `given` in any letter case, or `given` itself if none does. */
function matchChoice<T>(choices: readonly string[] | undefined, given: T): T | string {
  const typed = unwrapPasted(String(given)).toLowerCase();
  return choices?.find((choice) => choice.toLowerCase() === typed) ?? given;
}

/** Joins a label such as `adr 3`, which arrives as two words without quotes, and splits `1,2`. */
function separateLabels(words: string[]): string[] {
  const isLabel = (index: number): boolean =>
    /^(?:adr|decision)$/i.test(words[index] ?? '') && /^#?\d+,?$/.test(words[index + 1] ?? '');
  return words.flatMap((word, index) => {
    if (isLabel(index - 1)) return [];
    return isLabel(index) ? `${word} ${words[index + 1]}` : word.split(/,(?=\S)/);
  });
}

function findProblem({ type, required, many, choices }: Parameter, value: unknown): string | null {
  if (value === undefined) return required ? 'is required' : null;
  if (Array.isArray(value) && !many) return 'can be given only once';
  if (type === 'number')
    return Number.isInteger(value) && Number(value) >= 0 ? null : 'takes a whole number';
  if (type !== 'boolean' && [value].flat().includes(false)) return 'takes a value';
  const invalid = [value].flat().find((item) => choices && !choices.includes(String(item)));
  return invalid === undefined
    ? null
    : `cannot be "${invalid}". It takes one of ${choices?.join(', ')}`;
}

// Positionals are not left to yargs, because it parses them a second time, and loses "-" and
// whatever follows "--".
function parsePositionals(
  command: Command,
  typed: string[],
  usage: (message: string, hint?: string) => never,
): Parsed {
  let words = [...typed];
  const parsed: Parsed = {};
  for (const [name, parameter] of Object.entries(command.positionals ?? {})) {
    const { many, required, choices } = parameter;
    if (name === 'id' || name === 'old') words = separateLabels(words);
    const taken = words
      .splice(0, many ? words.length : 1)
      .map((word) => matchChoice(choices, word));
    const invalid = taken.find((word) => choices && !choices.includes(word));
    if (invalid !== undefined) usage(`"${invalid}" is not one of ${choices?.join(', ')}.`);
    if (taken.length > 0) parsed[name] = many ? taken : taken[0];
    else if (required) usage(`${command.name} needs ${positionalName(name, parameter)}.`);
  }
  if (words.length > 0)
    usage(`${command.name} does not take "${words[0]}".`, explainStrayWord(command, words));
  return parsed;
}

function explainStrayWord({ name, options = {} }: Command, [stray = '']: string[]): string {
  if (/^\d+$/.test(stray)) return `Write a label as one word, such as ADR-${stray}.`;
  const flags = Object.entries(options);
  const [flag] = flags.find(([, { choices }]) => choices?.includes(stray.toLowerCase())) ?? [];
  if (flag) return `Did you mean ${flagName(flag)} ${stray}?`;
  const takesText = flags.some(([, { value }]) => value === 'TEXT');
  return `${takesText ? `${STRAY_WORD_HINT} ` : ''}\`git decide help ${name}\` lists its options.`;
}
