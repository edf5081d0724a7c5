// Reads a `git decide` command line the way the CLI's parser will, because that parser is too slow
// to load in a hook. A line that the parser refuses never runs, so it may be read in any way.
import { type CommandSyntax, parseCommandLine } from '../../system/command-line.js';
import type { Overreach } from './overreach.js';

interface ParsedFlags {
  /** The switches that end up on. */
  on: Set<string>;
  operands: string[];
  /** The value of each `-C`. */
  folders: string[];
}

const LONG_FLAG = /^--(.+?)(?:=([\s\S]*)|(?!.))/;
const SHORT_FLAGS = /^-([a-z]*)([a-z])(?:=?([\s\S]+)|(=))?$/i;
/**
 * Matches a word that the shell may turn into several. A substitution in backticks is read as ''.
 */
const EXPANDS = /[$*?{]|^$/;

/**
 * Returns what `git decide ARGS` would do that only a person may do, and the folders that its `-C`
 * options name.
 */
export function findRulingCommand(
  args: string[],
  commands: CommandSyntax[],
): { overreach: Overreach; folders: string[] } | null {
  const { command, rest } = parseCommandLine(args, commands);
  if (!command || command.ruling === 'never') return null;
  const { name, ruling, positionals } = command;
  const { on, operands, folders } = readFlags(command, rest);
  const wantsHelp = on.has('help') || (rest.join(' ') === 'help' && positionals.length === 0);
  if (wantsHelp || on.has('dry-run')) return null;
  const isGiven = (argument: string): boolean =>
    positionals.includes(argument)
      ? operands.length > positionals.indexOf(argument) ||
        operands.some((word) => EXPANDS.test(word))
      : on.has(argument);
  let what = `git decide ${name}`;
  if (ruling === 'first-fetch') return { overreach: { kind: ruling, what }, folders };
  if (typeof ruling === 'object') {
    if ('with' in ruling) {
      if (!isGiven(ruling.with)) {
        return ruling.firstRun ? { overreach: { kind: 'first-init', what }, folders } : null;
      }
      if (on.has(ruling.with)) what += ` --${ruling.with}`;
    } else if (isGiven(ruling.unless)) return null;
  }
  return { overreach: { kind: 'ruling', what }, folders };
}

function readFlags({ flags }: CommandSyntax, words: string[]): ParsedFlags {
  const parsed: ParsedFlags = { on: new Set(), operands: [], folders: [] };
  for (let index = 0; index < words.length; index++) {
    const word = words[index] as string;
    if (word === '--')
      return { ...parsed, operands: parsed.operands.concat(words.slice(index + 1)) };
    const spellings = parseFlagWord(word);
    if (spellings.length === 0) parsed.operands.push(word);
    for (const [spelling, attached] of spellings) {
      const flag = flags.find(({ name, alias }) => name === spelling || alias === spelling);
      const takesNext = flag?.takesValue || /^(?:true|false)$/.test(words[index + 1] ?? '');
      const value = attached ?? (takesNext ? (words[++index] ?? '') : 'true');
      const name = flag?.name ?? spelling;
      if (name === 'C') parsed.folders.push(value);
      // yargs keeps the positionals under this name, and lets a flag add to them.
      else if (name === '_') parsed.operands.push(value);
      else if (value === 'true') parsed.on.add(name);
      else parsed.on.delete(name);
    }
  }
  return parsed;
}

/** Returns each flag in a word, with its value if the word itself determines the value. */
function parseFlagWord(word: string): [spelling: string, value?: string | undefined][] {
  const [, long, value] = LONG_FLAG.exec(word) ?? [];
  if (long?.startsWith('no-') && value === undefined) return [[long.slice(3), 'false']];
  if (long) return [[long, value?.replace(/^(["'])([\s\S]*)\1$/, '$2')]];
  const [, leading = '', last, tail, empty] = SHORT_FLAGS.exec(word) ?? [];
  if (!last) return [];
  return [
    ...[...leading].map((letter): [string, string] => [letter, 'true']),
    [last, tail ?? empty],
  ];
}
