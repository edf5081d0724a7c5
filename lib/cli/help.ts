import { type Command, GLOBAL_OPTIONS, GROUPS, type Parameter } from './command.js';
import { formatTable, wrap } from './layout.js';
import type { Terminal } from './terminal.js';

export function flagName(name: string): string {
  return name.length === 1 ? `-${name}` : `--${name}`;
}

export function positionalName(name: string, { required, many }: Parameter): string {
  const word = name.toUpperCase() + (many ? '…' : '');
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
      name.toUpperCase(),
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

export function overviewText(commands: Command[], { style }: Terminal): string {
  const width = Math.max(...commands.map(({ name }) => name.length));
  const groups = GROUPS.filter((group) => commands.some((command) => command.group === group)).map(
    (group) => {
      const members = commands.filter((command) => command.group === group);
      return `${style.bold(group)}\n${summariesText(members, width)}`;
    },
  );
  return [
    "git decide keeps a team's decisions in git, briefs coding agents on them,\nand stops changes that break them.",
    `${style.bold('Usage:')} git decide COMMAND [--json] [-C DIR]`,
    ...groups,
    'Start with `git decide demo`, then `git decide init` in your repository.\n`git decide help COMMAND` gives its options and examples.',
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
