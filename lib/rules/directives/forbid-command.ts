import type { AgentCommand } from '../../domain/change.js';
import { UserError } from '../../domain/errors.js';
import { excerpt } from '../../prose/text.js';
import { programName } from '../../system/shell.js';
import { toCommandOffence } from '../engine/commands.js';
import { splitKeyWords } from '../words.js';
import type { Directive, Offence } from './directive.js';

const WORD = /(?:"[^"]*"|'[^']*'|[^\s"'])+/g;

export const forbidCommand: Directive = {
  fields: [],
  readValue: readCommandValue,
  listTriggerWords: (value) =>
    splitKeyWords(stripPipVersion(programName(splitCommandWords(value)[0] ?? ''))).slice(0, 1),
  findUncheckedExtension: null,
  buildWitnesses: ({ value }) => [value],
  async findOffences({ rule, commands, covers }) {
    const offences: Offence[] = [];
    for (const command of commands) {
      const offence =
        matchesCommandPrefix(command, splitCommandWords(rule.value)) && toCommandOffence(command);
      if (offence && (await covers(offence.path))) offences.push(offence);
    }
    return offences;
  },
};

/**
 * Validates a command, and drops a leading prompt and a trailing wildcard, which add no meaning.
 */
function readCommandValue(given: string): string {
  const value = given.trim().replace(/^\$ +|(?::| +)\*$/g, '');
  const bare = value.replace(/"[^"]*"|'[^']*'/g, 'quoted');
  const refuse = (fault: string, hint: string): never => {
    throw new UserError('bad-rule', `The command "${excerpt(value, 60)}" ${fault}.`, { hint });
  };
  if (/["']/.test(bare)) refuse('has an open quote', 'Close it.');
  if (/[|&;<>()`\n]/.test(bare))
    refuse('is not one simple command', 'Give its first words, as in "npm install", a rule each.');
  if (bare.includes('*'))
    refuse('has a wildcard', 'Give whole words. Whatever follows them matches anyway.');
  if (
    /^(?:\w+=|-)/.test(bare) ||
    splitKeyWords(programName(splitCommandWords(value)[0] ?? '')).length === 0
  )
    refuse('does not start with a program', 'Start with its name, as in "git push --force".');
  return value;
}

function splitCommandWords(value: string): string[] {
  return (value.match(WORD) ?? []).map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'));
}

/**
 * Returns true if the command starts with the given words. Options may be in any position, so
 * `git push origin --force` starts with `git push --force`.
 */
function matchesCommandPrefix(
  { program, args, operands }: AgentCommand,
  [name = '', ...words]: string[],
) {
  if (![program, stripPipVersion(program)].includes(programName(name))) return false;
  if (words.every((word, index) => args[index] === word)) return true;
  const options = args.slice(0, args.includes('--') ? args.indexOf('--') : undefined);
  const isGiven = (word: string): boolean =>
    options.some((option) => option === word || option.startsWith(`${word}=`));
  const isOption = (word: string): boolean => word.startsWith('-');
  return (
    words.filter(isOption).every(isGiven) &&
    words.filter((word) => !isOption(word)).every((word, index) => operands[index] === word)
  );
}

/**
 * Treats `pip3` and the like as `pip`. Python itself keeps its version, because a team may mean
 * "python3, never python".
 */
function stripPipVersion(program: string): string {
  return program.replace(/^pip[\d.]+$/, 'pip');
}
