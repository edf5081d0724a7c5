import { formatMarkdownTable, type Heading, type Markup } from './markup.js';

const LIST_TABLE = /^\.\. list-table::.*(?:\n(?: .*|(?=\n))){1,1000}/gm;
const ADORNMENT = /^([=\-~^"'`#*+:._])\1+$/;
const HIDDEN_DIRECTIVE =
  /^ *\.\.(?: |$)(?!(?:note|warning|important|attention|admonition|deprecated)::)/;

export const restructuredText: Markup = { extensions: ['rst'], toMarkdown, headings: findHeadings };

/** A heading with a line above it as well as below starts at that line. */
function findHeadings(body: string, inMarkdown: (markdown: string) => Heading[]): Heading[] {
  const lines = body.split('\n');
  return inMarkdown(toMarkdown(body)).map(({ line, ...heading }) => {
    const isOverlined = lines[line - 1] === lines[line + 1] && !lines[line - 2];
    return { ...heading, line: isOverlined && line > 0 ? line - 1 : line };
  });
}

function toMarkdown(text: string): string {
  const source = text.split('\n').map((line) => line.trimEnd());
  const lines = blankLiterals(convertListTables(source.join('\n')).split('\n'));
  const styles: string[] = [];
  const converted = lines.map((line, index) => {
    if (ADORNMENT.test(line)) return '';
    const above = lines[index - 1] ?? '';
    const below = lines[index + 1] ?? '';
    if (isTerm(line, above, below)) return `- **${convertInline(line)}**:`;
    if (line === '' || !ADORNMENT.test(below)) return convertInline(convertStructure(line));
    // A heading's level is the order in which its style of underline first appears.
    const style = below.charAt(0) + (above === below ? 'over' : '');
    if (!styles.includes(style)) styles.push(style);
    return `${'#'.repeat(Math.min(styles.indexOf(style) + 1, 6))} ${convertInline(line.trim())}`;
  });
  return converted.join('\n');
}

/**
 * Converts each `list-table` using the same number of lines, so that headings keep their line
 * numbers.
 */
function convertListTables(text: string): string {
  return text.replace(LIST_TABLE, (source) => {
    const [, ...rows] = source.split(/^ +\* (?=-)/m);
    const table = formatMarkdownTable(rows.map((row) => row.split(/^ *-(?: |$)/m).slice(1))).slice(
      1,
    );
    const spare = source.split('\n').length - table.length;
    return spare < 0 ? source : table.join('\n') + '\n'.repeat(spare);
  });
}

/**
 * True for the term of a definition list, which is on its own line with its text indented directly
 * below.
 */
function isTerm(line: string, above: string, below: string): boolean {
  return above === '' && /^[A-Za-z`][^:*]{0,80}$/.test(line) && /^ {2,5}\w/.test(below);
}

/**
 * Blanks comments, directives and literal blocks. Each continues for as long as the lines are
 * indented further.
 */
function blankLiterals(lines: string[]): string[] {
  let hiddenBeyond = Number.POSITIVE_INFINITY;
  return lines.map((line) => {
    const indent = line.length - line.trimStart().length;
    if (line === '' || indent > hiddenBeyond) return '';
    const isDirective = HIDDEN_DIRECTIVE.test(line);
    const opensLiteral = line.endsWith('::') && !line.trimStart().startsWith('..');
    hiddenBeyond = isDirective || opensLiteral ? indent : Number.POSITIVE_INFINITY;
    if (isDirective) return '';
    return opensLiteral ? line.slice(0, -1) : line;
  });
}

function convertStructure(line: string): string {
  return line
    .replace(/^ *\.\. \w+:: ?/, '')
    .replace(/^( *)#\. /, '$11. ')
    .replace(/^:([^:`]{1,40}): /, '- $1: ')
    .replace(/^\+[-=+]+\+$/, '');
}

function convertInline(line: string): string {
  return line
    .replace(/:doc:`([^`<]*)<([^`<>]+)>`/g, '[$1]($2.rst)')
    .replace(/:doc:`([^`<]+)`/g, '[$1]($1.rst)')
    .replace(/(?::ref:)?`([^`<]+)<([^`<>]+)>`(?!`)_{0,2}/g, (all, label, target) =>
      /^:|_$/.test(all) ? `[${label.trim()}](${target})` : all,
    )
    .replace(/:\w{1,20}:`([^`]+)`/g, '$1')
    .replace(/(?<!`)`([^`]+)`__?(?!\w)/g, '$1');
}
