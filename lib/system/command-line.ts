// What the CLI and the agent's shell guard both know of a `git decide` command line.

/**
 * Says when a command does something that only a person may do. `with` and `unless` name a switch
 * or a positional. `firstRun` means that there is no `.decide.yml` yet, and `first-fetch` that the
 * clone has no copy of the tracker yet. No command makes a ruling under `--help` or `--dry-run`.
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
  /** The arguments from the command's name onwards. */
  words: string[];
  command: Known | undefined;
  /** All arguments except the command's name, including flags that came before the name. */
  rest: string[];
}

export function parseCommandLine<Known extends { name: string }>(
  args: string[],
  commands: Known[],
): CommandLine<Known> {
  const start = args.findIndex((arg, index) => !arg.startsWith('-') && args[index - 1] !== '-C');
  const words = start < 0 ? [] : args.slice(start);
  const findCommand = (name = ''): Known | undefined =>
    commands.find((known) => known.name === name);
  const command = findCommand(words.slice(0, 2).join(' ')) ?? findCommand(words[0]);
  return { words, command, rest: args.toSpliced(start, command?.name.split(' ').length ?? 0) };
}
