import type { Workspace } from '../project/workspace.js';
import type { RulingWhen } from '../system/command-line.js';
import type { Terminal } from './terminal.js';

/** A flag or a positional argument. Help, completion and the reference are all made from these. */
export interface Parameter {
  describe: string;
  /** The default type is 'string'. */
  type?: 'string' | 'boolean' | 'number';
  required?: boolean;
  /** True for a flag that may be repeated, or a last positional that takes all remaining words. */
  many?: boolean;
  choices?: readonly string[];
  /** What help calls the value, such as GLOB. */
  value?: string;
  alias?: string;
}

type Parameters = Record<string, Parameter>;

type Scalar<P> = P extends { choices: readonly (infer Choice)[] }
  ? Choice
  : P extends { type: 'boolean' }
    ? boolean
    : P extends { type: 'number' }
      ? number
      : string;
type Value<P> = P extends { many: true } ? Scalar<P>[] : Scalar<P>;

export type Arguments<All> = {
  [Name in keyof All]: All[Name] extends { required: true }
    ? Value<All[Name]>
    : Value<All[Name]> | undefined;
};

export interface Context {
  workspace: Workspace;
  terminal: Terminal;
  json: boolean;
}

export interface Reply {
  /** The value that is printed under `--json`. */
  data: unknown;
  /**
   * Returns what is printed without `--json`. Any text that a user wrote must have passed through
   * `toOneLine` or `printable`.
   */
  text(): string;
  /** The exit code: 1 if the command found a problem, and 2 if it could not evaluate. */
  exit?: 0 | 1 | 2;
}

export const GROUPS = [
  'Set up',
  'Record',
  'Rule',
  'Read',
  'Enforce',
  'Share',
  'Transcripts',
  'Machines',
] as const;

export interface Command<Positionals = Parameters, Options = Parameters> {
  /** One word, or two for a subcommand. */
  name: string;
  group: (typeof GROUPS)[number];
  /** Says when only a person may run the command. The agent's shell guard then stops it. */
  ruling: RulingWhen;
  summary: string;
  details?: string;
  positionals?: Positionals;
  options?: Options;
  /** Each example is the command line that follows `git decide`, and what that line does. */
  examples: [line: string, effect: string][];
  /**
   * Runs the command, loading its use case with `import()`. Returns null if the command has written
   * its own output.
   */
  run(args: Arguments<Positionals & Options>, context: Context): Promise<Reply | null>;
}

export function defineCommand<
  const Positionals extends Parameters = Record<never, never>,
  const Options extends Parameters = Record<never, never>,
>(
  command: Command<Positionals, Options> & {
    ruling: RulingWhen<NoInfer<keyof (Positionals & Options)> | 'json'>;
  },
): Command {
  return command as Command;
}

export const GLOBAL_OPTIONS: Parameters = {
  json: { type: 'boolean', describe: 'Print the result as JSON' },
  C: { value: 'DIR', many: true, describe: 'Run as if started in DIR' },
  help: { type: 'boolean', alias: 'h', describe: 'Show this help' },
};

export const STRAY_WORD_HINT =
  'Put straight quotes around a value that has spaces, and repeat a flag for each of its values.';
