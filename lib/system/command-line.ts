// What the CLI and the agent's shell guard both know of a `git decide` command line.

/**
 * When a command does what only a person may. `with` and `unless` name a switch or a positional, and
 * `firstRun` is where there is no `.decide.yml` yet. `first-fetch` is where the clone has no copy of
 * the tracker yet. No command rules under `--help` or `--dry-run`.
 */
export type RulingWhen<Name = string> =
  'never' | 'always' | 'first-fetch' | { with: Name; firstRun?: true } | { unless: Name };

/** A command as plain data, with the global flags among its own. */
export interface CommandSyntax {
  name: string;
  ruling: RulingWhen;
  positionals: string[];
  flags: { name: string; alias?: string | undefined; takesValue: boolean }[];
}

export type LoadCommands = () => Promise<CommandSyntax[]>;

interface CommandLine<Known> {
  /** From the command's name on. */
  words: string[];
  command: Known | undefined;
  /** All but the command's name, so flags that came before it too. */
  rest: string[];
}

export function commandLineOf<Known extends { name: string }>(
  args: string[],
  commands: Known[],
): CommandLine<Known> {
  const start = args.findIndex((arg, at) => !arg.startsWith('-') && args[at - 1] !== '-C');
  const words = start < 0 ? [] : args.slice(start);
  const named = (name = ''): Known | undefined => commands.find((one) => one.name === name);
  const command = named(words.slice(0, 2).join(' ')) ?? named(words[0]);
  return { words, command, rest: args.toSpliced(start, command?.name.split(' ').length ?? 0) };
}
