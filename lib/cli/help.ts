import { type Command, GLOBAL_OPTIONS, GROUPS, type Parameter } from './command.js';
import { formatTable, wrap } from './layout.js';
import type { Terminal } from './terminal.js';

/** The commands that `help` lists without `--all`. They have to fit on one screen. */
const MAIN_JOB = {
  Start: ['demo', 'init', 'status'],
  Decide: ['propose', 'review', 'accept', 'amend', 'deprecate', 'undo'],
  'Look up': ['list', 'show', 'check'],
  Enforce: ['guard', 'waive'],
};

export function flagName(name: string): string {
  return name.length === 1 ? `-${name}` : `--${name}`;
}

export function positionalName(name: string, { required, many, value }: Parameter): string {
  const word = (value ?? name.toUpperCase()) + (many ? '…' : '');
  return required ? word : `[${word}]`;
}

export function usageText({ name, positionals = {}, options = {} }: Command): string {
  const required = Object.entries(options).filter(([, option]) => option.required);
  return [
    `git decide ${name}`,
    ...Object.entries(positionals).map(([key, parameter]) => positionalName(key, parameter)),
    ...required.map(([key, option]) => flagUsageText(key, option)),
    ...(Object.keys(options).length > required.length ? ['[options]'] : []),
  ].join(' ');
}

/** Returns a row for each positional and flag, with its description. */
export function parameterRows(
  positionals: Command['positionals'],
  options: Command['options'],
): string[][] {
  const meaning = ({ describe, choices }: Parameter): string =>
    choices ? `${describe}: ${choices.join(', ')}` : describe;
  return [
    ...Object.entries(positionals ?? {}).map(([name, parameter]) => [
      parameter.value ?? name.toUpperCase(),
      meaning(parameter),
    ]),
    ...Object.entries(options ?? {}).map(([name, parameter]) => [
      flagUsageText(name, parameter),
      meaning(parameter) + (parameter.many && name !== 'C' ? ' (repeatable)' : ''),
    ]),
  ];
}

export function commandHelpText(
  command: Command,
  all: Command[],
  { style, columns }: Terminal,
): string {
  const rows = parameterRows(command.positionals, { ...command.options, ...GLOBAL_OPTIONS });
  const subcommands = all.filter(({ name }) => name.startsWith(`${command.name} `));
  const examples = command.examples.map(
    ([line, effect]) => `  ${style.dim(`# ${effect}`)}\n  git decide ${line}`,
  );
  return [
    `${style.bold('Usage:')} ${usageText(command)}`,
    wrap([`${command.summary}.`, command.details ?? ''].join(' ').trim(), Math.min(columns, 100)),
    formatTable(rows, { indent: 2, columns }),
    ...(subcommands.length > 0 ? [`${style.bold('See also')}\n${summariesText(subcommands)}`] : []),
    `${style.bold('Examples')}\n${examples.join('\n')}`,
  ].join('\n\n');
}

/** Lists the commands of the main job, or with `all`, every command. */
export function overviewText(commands: Command[], all: boolean, { style }: Terminal): string {
  const sections: [string, Command[]][] = all
    ? GROUPS.map((group) => [group, commands.filter((command) => command.group === group)])
    : Object.entries(MAIN_JOB).map(([heading, names]) => [
        heading,
        names.flatMap((name) => commands.find((command) => command.name === name) ?? []),
      ]);
  const width = Math.max(
    ...sections.flatMap(([, listed]) => listed.map(({ name }) => name.length)),
  );
  return [
    "git decide keeps a team's decisions in git, briefs coding agents on them,\nand stops changes that break them.",
    `${style.bold('Usage:')} git decide COMMAND [--json] [-C DIR]`,
    ...sections.map(
      ([heading, listed]) => `${style.bold(heading)}\n${summariesText(listed, width)}`,
    ),
    formatTable([
      ['git decide help rules', 'A recipe for each kind of decision'],
      ['git decide help COMMAND', 'Its options and examples'],
      ...(all ? [] : [['git decide help --all', 'Every command']]),
    ]),
  ].join('\n\n');
}

function summariesText(commands: Command[], width = 0): string {
  return formatTable(
    commands.map(({ name, summary }) => [name.padEnd(width), summary]),
    { indent: 2 },
  );
}

function flagUsageText(name: string, { type, value, alias }: Parameter): string {
  const flag = [...(alias ? [alias] : []), name].map(flagName).join(', ');
  if (type === 'boolean') return flag;
  const placeholder = value ?? (type === 'number' ? 'N' : name.toUpperCase());
  return `${flag} ${placeholder}`;
}
