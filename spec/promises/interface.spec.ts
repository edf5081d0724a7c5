// A line that these snapshots lose is a promise broken. New lines are fine.
import { test } from 'uvu';
import { GLOBAL_OPTIONS } from '../../lib/cli/command.js';
import { COMMANDS } from '../../lib/cli/commands.js';
import { toDefinition } from '../../lib/mcp/tool.js';
import { TOOL_SETS } from '../../lib/mcp/tool-sets.js';
import { furnished, withAdr } from '../support/furnished.js';
import { Sandbox } from '../support/sandbox.js';
import { matchesFile } from '../support/snapshot.js';
import { sketchThread, writeTrackerCopy } from '../support/tracker-copy.js';

const holds = (name, lines) =>
  matchesFile(`spec/promises/${name}.txt`, `${[...new Set(lines)].sort().join('\n')}\n`);

/** One line for each leaf: its path, and what `leaf` makes of it. */
function leaves(value, at, leaf): string[] {
  if (Array.isArray(value) && value.length > 0)
    return value.flatMap((item) => leaves(item, `${at}[]`, leaf));
  if (value === null || typeof value !== 'object' || Object.keys(value).length === 0)
    return [leaf(at, value)];
  return Object.entries(value).flatMap(([key, member]) => leaves(member, `${at}.${key}`, leaf));
}

function parameterLines(prefix, { type = 'string', required, many, choices, alias }: any) {
  const line = [prefix, type, required && 'required', many && 'many', alias && `-${alias}`]
    .filter(Boolean)
    .join(' ');
  return [line, ...(choices ?? []).map((choice) => `${prefix} = ${choice}`)];
}

test('commands and flags', () => {
  const lines = [{ name: '*', options: GLOBAL_OPTIONS, positionals: {} }, ...COMMANDS].flatMap(
    ({ name, positionals, options }) => [
      name,
      ...Object.values(positionals ?? {}).flatMap((one, at) =>
        parameterLines(`${name} $${at + 1}`, one),
      ),
      ...Object.entries(options ?? {}).flatMap(([flag, one]) =>
        parameterLines(`${name} --${flag}`, one),
      ),
    ],
  );
  holds('commands', lines);
});

test('MCP tools and their schemas', () => {
  const lines = Object.entries(TOOL_SETS).flatMap(([set, tools]) =>
    tools.flatMap((tool) => {
      const { name, inputSchema, annotations } = JSON.parse(JSON.stringify(toDefinition(tool)));
      return [
        `${name} in ${set}`,
        ...leaves({ ...inputSchema, annotations }, name, (at, value) => `${at} = ${value}`),
      ];
    }),
  );
  holds(
    'tools',
    lines.filter((line) => !/\.(?:description|annotations\.title) = /.test(line)),
  );
});

test('the fields of --json, and exit codes', () => {
  using box = new Sandbox();
  const repo = withAdr(furnished(box));
  const lines: string[] = [];
  const run = (name, ...args) => {
    const { code, stdout } = repo.attempt([...name.split(' '), ...args, '--json']);
    lines.push(`${name} exits ${code}`, ...leaves(JSON.parse(stdout), `${name}: `, (at) => at));
  };
  const dates = [
    '--title',
    'Dates',
    '--chosen',
    'date-fns',
    '--reject',
    'moment: it is mutable',
    '--path',
    'src/**',
  ];
  run('propose', ...dates, '--rule', 'FORBID_DEPENDENCY: moment', '--related-to', '1', '--accept');
  run('amend', '2', '--rationale', 'Dates stay immutable');
  run('waive', '2', '--path', 'src/old.js', '--reason', 'For now');
  run('link', '2');
  repo
    .write({ 'src/when.js': 'import "moment";\n', 'package.json': '{"dependencies":{"zod":"4"}}' })
    .git('add', '-A');
  run('guard', '--staged');
  run('guard --rule', 'FORBID_IMPORT: moment');
  const earlier = sketchThread(1, { title: 'Use moment', comments: [['keeper', 'No.']] });
  writeTrackerCopy(repo, [earlier, sketchThread(2, { title: 'After #1', merged: true })]);
  run('tracker show', '1');
  for (const name of ['search', 'check', 'ask']) run(name, 'use moment for dates');
  run('tracker forget');
  for (const name of ['context', 'why']) run(name, 'src/when.js');
  for (const name of ['show', 'accept', 'deprecate']) run(name, '2');
  run('reject', repo.proposed('Declined').id, '--reason', 'No');
  run('undo', '--yes');
  run('supersede', '2', '--by', '1');
  run('trace submit', 'chat.jsonl');
  repo.write({ 'AGENTS.md': 'We log through pino.\n' });
  run('study');
  const quote = 'We log through pino.';
  const findings = [{ quote, title: 'Logs', chosen: 'pino', rules: ['FORBID_LITERAL: pino'] }, {}];
  repo.write({ '../found': JSON.stringify({ task: repo.json('study').tasks[0].task, findings }) });
  run('study --submit', '../found');
  repo.write({ 'AGENTS.md': null });
  run('follow', 'platform', '../platform');
  run('try', 'rust');
  run('check --in rust', 'inline manifests');
  run('export', '../exported');
  run('export', '../site', '--format', 'html');
  for (const host of ['cursor', 'windsurf']) run('connect', host);
  repo.accepted('Colour', 'styleText', '--reject', '`chalk`: one more dependency');
  const plain = [
    'status',
    'list',
    'log',
    'graph',
    'brief',
    'audit',
    'nudge',
    'review',
    'import',
    'init',
    'sync',
    'trace submissions',
    'doctor',
    'doctor context',
  ];
  for (const name of plain) run(name);
  run('link --remove', '2');
  run('purge', '2', '--reason', 'Leak', '--yes');
  run('reviewers add', '--sign');
  run('reviewers');
  run('uninstall');
  run('show', '999');
  holds('json', lines);
});

test.run();
