// Points a command or a flag that does not exist to the one that was probably meant.
import { UserError } from '../domain/errors.js';
import { findNearestWord } from '../prose/spelling.js';
import type { Command } from './command.js';

/** The words that other tools have for a job, and what does that job here. */
const COMMAND_GUESSES: [words: string, hint: string][] = [
  ['add new create record', 'To record a decision, run `git decide propose`.'],
  ['edit update change modify rename', 'To change a decision, run `git decide amend ID`.'],
  [
    'rm remove delete drop retire disable',
    'To retire a decision, run `git decide deprecate ID`. To decline a proposal, run `git decide reject ID`.',
  ],
  ['approve confirm enable', 'To put a proposal in force, run `git decide accept ID`.'],
  ['decline deny', 'To decline a proposal, run `git decide reject ID`.'],
  ['revert rollback reset unaccept', 'To take back your last ruling, run `git decide undo`.'],
  ['replace', 'To replace a decision, run `git decide propose --supersedes ID`.'],
  ['allow except exception exempt ignore skip', 'For an exception, run `git decide waive ID`.'],
  ['waivers exceptions', 'To see the exceptions, run `git decide list --waivers`.'],
  ['revoke unwaive', 'To end an exception, run `git decide waive ID --revoke WAIVER`.'],
  ['rule rules ban forbid', 'To see how to write each kind of rule, run `git decide help rules`.'],
  ['ls', 'To see the decisions, run `git decide list`.'],
  ['view get info', 'To read a decision, run `git decide show ID`.'],
  ['find grep', 'To find a decision, run `git decide search WORDS`.'],
  ['blame explain', 'To see the decisions behind a file, run `git decide why FILE`.'],
  ['lint verify test run', 'To check your change against the rules, run `git decide guard`.'],
  ['push pull fetch', 'To exchange decisions with the remote, run `git decide sync`.'],
  ['setup install', 'To set up this clone, run `git decide init`.'],
];

/** The flags that may be meant by a flag that a command lacks, the likeliest first. */
const FLAG_GUESSES: [words: string, flags: string[]][] = [
  ['why because description m message', ['rationale', 'reason']],
  ['choice choose decision', ['chosen']],
  ['alternative', ['reject']],
  ['file files glob include', ['path']],
  ['expires expiry for', ['until']],
  ['f force', ['yes']],
];

export function unknownCommandError([first = '']: string[], commands: Command[]): UserError {
  const names = commands.map(({ name }) => name);
  const subcommands = names.filter((name) => name.startsWith(`${first} `));
  if (subcommands.length > 0) {
    return new UserError('usage', `${first} needs a subcommand.`, {
      hint: `Run one of: ${subcommands.join(', ')}.`,
    });
  }
  const nearest = findNearestWord(
    first,
    names.map((name) => name.split(' ')[0] ?? ''),
  );
  const fallback = nearest
    ? `Did you mean \`git decide ${nearest}\`?`
    : 'Run `git decide help --all` to see them all.';
  return new UserError('usage', `"${first}" is not a git decide command.`, {
    hint: findGuess(COMMAND_GUESSES, first) ?? fallback,
  });
}

/** Returns the one of the `known` flags that `typed` probably stands for. */
export function guessFlag(typed: string, known: string[]): string | undefined {
  const meant = findGuess(FLAG_GUESSES, typed)?.find((flag) => known.includes(flag));
  return meant ?? findNearestWord(typed, known);
}

function findGuess<T>(guesses: [words: string, meant: T][], typed: string): T | undefined {
  return guesses.find(([words]) => words.split(' ').includes(typed.toLowerCase()))?.[1];
}
