import type { TryResult } from '../app/setup/try-upstream.js';
import type { UpstreamSource, UpstreamVerdict } from '../app/upstream/check.js';
import type { Coverage } from '../app/upstream/open.js';
import { pluralise, toOneLine } from '../prose/text.js';
import { statusText } from './decision-text.js';
import { formatTable, wrap } from './layout.js';
import { setupText } from './setup-text.js';
import type { Terminal } from './terminal.js';

const SERVER_ENTRY = '{"mcpServers": {"git-decide": {"command": "git-decide", "args": ["mcp"]}}}';

export function upstreamVerdictText(checked: UpstreamVerdict, terminal: Terminal): string {
  const { sources, docs, coverage } = checked;
  return [
    wrap(openingText(checked, terminal), terminal.columns),
    ...sources.map((source) => sourceText(source, terminal)),
    `The project's docs: ${docs}`,
    coverageText(coverage, terminal),
  ].join('\n\n');
}

function openingText(checked: UpstreamVerdict, { style }: Terminal): string {
  const { verdict, possibly_ruled_out: possibly, reason, sources } = checked;
  if (verdict === 'ruled_out') return style.red('Ruled out.');
  if (possibly) return `${style.yellow('Possibly ruled out.')} ${toOneLine(reason)}`;
  return `No recorded ruling.${sources.length > 0 ? ' The nearest reasoning:' : ''}`;
}

export function coverageText({ note }: Coverage, { style, columns }: Terminal): string {
  return style.dim(wrap(note, columns));
}

export function triedText(tried: TryResult, terminal: Terminal): string {
  const { project, title, noun, documents, rejected, alternatives, considered, coverage } = tried;
  const { style, columns } = terminal;
  const counts = `${rejected} rejected or withdrawn, ${pluralise(alternatives, 'alternative')} turned down, and ${considered} considered`;
  const commands = [
    [style.cyan(`git decide check "APPROACH" --in ${project}`), 'Was it ruled out?'],
    [style.cyan(`git decide ask "QUESTION" --in ${project}`), 'What was the reasoning?'],
  ];
  return [
    wrap(`Indexed ${pluralise(documents, `${title} ${noun}`)}: ${counts}.`, columns),
    coverageText(coverage, terminal),
    formatTable(commands, { indent: 2 }),
    servingText(tried, terminal),
  ].join('\n\n');
}

function servingText({ project, changes }: TryResult, { style }: Terminal): string {
  const call = `An agent asks with \`git decide check --in ${project}\`, or with check_approach and repo "${project}", which is among the MCP server's default tools.`;
  if (changes) return `${setupText({ dryRun: false, changes, next: [] }, style)}\n\n${call}`;
  return [
    `${call} To set that up:`,
    `  ${style.cyan(`git decide try ${project} --connect claude`)}`,
    'or add this to its MCP settings:',
    `  ${SERVER_ENTRY}`,
  ].join('\n');
}

function sourceText(source: UpstreamSource, { style, columns }: Terminal): string {
  const { n, ref, title, text, url } = source;
  const head = `[${n}] ${style.cyan(ref)} ${toOneLine(title)} (${statusText(source, style)})`;
  return `${head}\n${formatTable([[toOneLine(text)], [toOneLine(url)]], { indent: 4, columns })}`;
}
