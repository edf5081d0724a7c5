import { test } from 'uvu';
import { GLOBAL_OPTIONS, GROUPS } from '../../lib/cli/command.js';
import { COMMANDS } from '../../lib/cli/commands.js';
import { parameterRows, usageText } from '../../lib/cli/help.js';
import { TOOL_SETS } from '../../lib/mcp/tool-sets.js';
import { matchesFile } from '../support/snapshot.js';

const cell = (text) => text.replaceAll('|', '\\|').replaceAll('<', '&lt;');
const table = (head, rows) =>
  rows.length === 0
    ? []
    : [
        [
          `| ${head} | Meaning |`,
          '|---|---|',
          ...rows.map(([name, text]) => `| \`${name.replaceAll('|', '\\|')}\` | ${cell(text)} |`),
        ].join('\n'),
      ];

function commandSection(command) {
  const examples = command.examples.map(([line, effect]) => `# ${effect}\ngit decide ${line}`);
  return [
    `### ${command.name}`,
    `\`${usageText(command)}\``,
    `${command.summary}. ${command.details ?? ''}`.trim(),
    ...table('Argument', parameterRows(command.positionals, command.options)),
    `\`\`\`sh\n${examples.join('\n')}\n\`\`\``,
  ];
}

function toolSection({ name, description, parameters, required = [] as string[], writes }: any) {
  const rows = Object.entries<any>(parameters).map(([key, schema]) => {
    const type =
      schema.enum?.join(', ') ?? (schema.items ? `${schema.items.type} list` : schema.type);
    const notes = [
      type,
      required.includes(key) && 'required',
      schema.default !== undefined && `default ${schema.default}`,
    ];
    return [key, `${schema.description ?? ''} (${notes.filter(Boolean).join('; ')})`.trim()];
  });
  return [
    `### \`${name}\``,
    `${description}${writes ? ' It writes.' : ''}`,
    ...table('Parameter', rows),
  ];
}

test('the reference is what the code defines', () => {
  const sets = Object.entries(TOOL_SETS).map(([name, tools]) => [
    name,
    tools.map((tool) => `\`${tool.name}\``).join(', '),
  ]);
  const blocks = [
    '# Reference',
    '<!-- Generated from the code by `UPDATE=1 npm test -- reference`. -->',
    'Every command takes these flags, and exits with [the same codes](troubleshooting.md#exit-codes). The [MCP tools](#mcp-tools) follow the commands.',
    ...table('Flag', parameterRows({}, GLOBAL_OPTIONS)),
    ...GROUPS.flatMap((group) => [
      `## ${group}`,
      ...COMMANDS.filter((one) => one.group === group).flatMap(commandSection),
    ]),
    '## MCP tools',
    'Every tool also takes `root`, a folder in the repository. [The MCP server](internals/mcp.md) describes the results.',
    ...table('Set', sets),
    ...[...new Set(Object.values(TOOL_SETS).flat())].flatMap(toolSection),
  ];
  matchesFile('docs/reference.md', `${blocks.join('\n\n')}\n`);
});

test.run();
