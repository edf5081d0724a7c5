// Reads a `git decide` command line as the CLI's parser will, which is too slow to load in a hook.
// Where that parser refuses a line, nothing runs, so any reading of it will do.
import { type CommandSyntax, commandLineOf } from '../../system/command-line.js';
import type { Overreach } from './overreach.js';

interface Given {
  /** The switches that end up on. */
  on: Set<string>;
  operands: string[];
  /** Each `-C`. */
  folders: string[];
}

const LONG = /^--(.+?)(?:=([\s\S]*)|(?!.))/;
const SHORT = /^-([a-z]*)([a-z])(?:=?([\s\S]+)|(=))?$/i;
/** The shell may turn such a word into several. A substitution in backticks is read as ''. */
const EXPANDS = /[$*?{]|^$/;

/** What `git decide ARGS` would do that is a person's, and the folders that it would move through. */
export function rulingIn(
  args: string[],
  commands: CommandSyntax[],
): { overreach: Overreach; folders: string[] } | null {
  const { command, rest } = commandLineOf(args, commands);
  if (!command || command.ruling === 'never') return null;
  const { name, ruling, positionals } = command;
  const { on, operands, folders } = readFlags(command, rest);
  const wantsHelp = on.has('help') || (rest.join(' ') === 'help' && positionals.length === 0);
  if (wantsHelp || on.has('dry-run')) return null;
  const has = (one: string): boolean =>
    positionals.includes(one)
      ? operands.length > positionals.indexOf(one) || operands.some((word) => EXPANDS.test(word))
      : on.has(one);
  let what = `git decide ${name}`;
  if (ruling === 'first-fetch') return { overreach: { kind: ruling, what }, folders };
  if (typeof ruling === 'object') {
    if ('with' in ruling && ruling.firstRun && !has(ruling.with))
      return { overreach: { kind: 'first-init', what }, folders };
    if ('with' in ruling ? !has(ruling.with) : has(ruling.unless)) return null;
    if ('with' in ruling && on.has(ruling.with)) what += ` --${ruling.with}`;
  }
  return { overreach: { kind: 'ruling', what }, folders };
}

function readFlags({ flags }: CommandSyntax, words: string[]): Given {
  const given: Given = { on: new Set(), operands: [], folders: [] };
  for (let at = 0; at < words.length; at++) {
    const word = words[at] as string;
    if (word === '--') return { ...given, operands: given.operands.concat(words.slice(at + 1)) };
    const spelt = flagsIn(word);
    if (spelt.length === 0) given.operands.push(word);
    for (const [spelling, attached] of spelt) {
      const flag = flags.find(({ name, alias }) => name === spelling || alias === spelling);
      const takesNext = flag?.takesValue || /^(?:true|false)$/.test(words[at + 1] ?? '');
      const value = attached ?? (takesNext ? (words[++at] ?? '') : 'true');
      const name = flag?.name ?? spelling;
      if (name === 'C') given.folders.push(value);
      // yargs keeps the positionals under this name, and lets a flag add to them.
      else if (name === '_') given.operands.push(value);
      else if (value === 'true') given.on.add(name);
      else given.on.delete(name);
    }
  }
  return given;
}

/** Each flag that a word spells, with its value where the word settles that. */
function flagsIn(word: string): [spelling: string, value?: string | undefined][] {
  const [, long, value] = LONG.exec(word) ?? [];
  if (long?.startsWith('no-') && value === undefined) return [[long.slice(3), 'false']];
  if (long) return [[long, value?.replace(/^(["'])([\s\S]*)\1$/, '$2')]];
  const [, leading = '', last, tail, empty] = SHORT.exec(word) ?? [];
  if (!last) return [];
  return [
    ...[...leading].map((letter): [string, string] => [letter, 'true']),
    [last, tail ?? empty],
  ];
}
