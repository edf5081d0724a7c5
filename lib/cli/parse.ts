import yargs, { type Options } from 'yargs';
import { UserError } from '../domain/errors.js';
import { findNearestWord } from '../prose/spelling.js';
import { type Command, GLOBAL_OPTIONS, type Parameter } from './command.js';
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
  for (const name of Object.keys(flags).filter((flag) => !Object.hasOwn(options, flag))) {
    const nearest = findNearestWord(name, Object.keys(options));
    usage(
      `${command.name} has no option ${flagName(name)}.`,
      nearest && `Did you mean ${flagName(nearest)}?`,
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
  return { type, ...value, ...coerce, ...(choices && { choices }), ...(alias && { alias }) };
}

/** Returns the choice that matches `given` in any letter case, or `given` itself if none does. */
function matchChoice<T>(choices: readonly string[] | undefined, given: T): T | string {
  const typed = String(given).trim().toLowerCase();
  return choices?.find((choice) => choice.toLowerCase() === typed) ?? given;
}

/** Joins a label such as `adr 3`, which arrives as two words if it is typed without quotes. */
function joinLabels(words: string[]): string[] {
  const isLabel = (index: number): boolean =>
    /^adr$/i.test(words[index] ?? '') && /^\d+$/.test(words[index + 1] ?? '');
  return words.flatMap((word, index) => {
    if (isLabel(index - 1)) return [];
    return isLabel(index) ? `${word} ${words[index + 1]}` : word;
  });
}

function findProblem({ type, required, many }: Parameter, value: unknown): string | null {
  if (value === undefined) return required ? 'is required' : null;
  if (Array.isArray(value) && !many) return 'can be given only once';
  if (type === 'number')
    return Number.isInteger(value) && Number(value) >= 0 ? null : 'takes a whole number';
  return type !== 'boolean' && [value].flat().includes(false) ? 'takes a value' : null;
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
    if (name === 'id' || name === 'old') words = joinLabels(words);
    const taken = words
      .splice(0, many ? words.length : 1)
      .map((word) => matchChoice(choices, word));
    const invalid = taken.find((word) => choices && !choices.includes(word));
    if (invalid !== undefined) usage(`"${invalid}" is not one of ${choices?.join(', ')}.`);
    if (taken.length > 0) parsed[name] = many ? taken : taken[0];
    else if (required) usage(`${command.name} needs ${positionalName(name, parameter)}.`);
  }
  if (words.length > 0) usage(`${command.name} does not take "${words[0]}".`, suggestLabel(words));
  return parsed;
}

function suggestLabel([stray = '']: string[]): string | undefined {
  return /^\d+$/.test(stray) ? `Write a label as one word, such as ADR-${stray}.` : undefined;
}
