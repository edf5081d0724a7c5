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
    const [name = '', ...words] = splitCommandWords(rule.value);
    for (const command of commands) {
      const offence = (await matchesCommand(command, name, words)) && toCommandOffence(command);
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

async function matchesCommand(
  { program, args, isManaged }: AgentCommand,
  name: string,
  words: string[],
): Promise<boolean> {
  const known = programName(name).toLowerCase();
  if (![program, stripPipVersion(program)].some((one) => one.toLowerCase() === known)) return false;
  // A rule against `pytest` or `python -m pytest` alone is how a team insists on `uv run pytest`.
  const namesOnlyProgram = words.length === (/^py/.test(known) && words[0] === '-m' ? 2 : 0);
  if (isManaged && namesOnlyProgram) return false;
  const { matchesArguments } = await import('../command-match.js');
  return matchesArguments(known, args, words);
}

/**
 * Treats `pip3` and the like as `pip`. Python itself keeps its version, because a team may mean
 * "python3, never python".
 */
function stripPipVersion(program: string): string {
  return program.replace(/^pip[\d.]+$/, 'pip');
}
