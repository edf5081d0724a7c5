import { formatMarkdownTable, type Heading, type Markup } from './markup.js';

const LITERAL_FENCE = /^(?:-{4,}|\.{4,}|\/{4,}|\+{4,}|`{3})/;
const ATTRIBUTE = /^:([\w-]+): (.*)$/;

export const asciiDoc: Markup = {
  extensions: ['adoc', 'asciidoc'],
  toMarkdown,
  headings: findHeadings,
};

function toMarkdown(text: string): string {
  const lines = convertTables(blankLiterals(text.split('\n').map((line) => line.trimEnd())));
  const names = collectSubstitutions(lines);
  return lines.map((line) => convertInline(convertStructure(line), names)).join('\n');
}

// Reads the source directly, because the conversion to Markdown changes line numbers.
function findHeadings(body: string): Heading[] {
  return blankLiterals(body.split('\n')).flatMap((source, line) => {
    const [, marks, text = ''] = /^(={1,6}) (.+)/.exec(source) ?? [];
    return marks ? { text, depth: marks.length, line } : [];
  });
}

function blankLiterals(lines: string[]): string[] {
  let fence: string | undefined;
  return lines.map((line) => {
    const mark = LITERAL_FENCE.exec(line)?.[0];
    const hidden = fence !== undefined || mark !== undefined || line.startsWith('//');
    if (fence === undefined) fence = mark;
    else if (mark === fence) fence = undefined;
    return hidden ? '' : line;
  });
}

/** Converts each table to Markdown, which needs a rule under the first row. */
function convertTables(lines: string[]): string[] {
  const parts = lines.join('\n').split(/^\|={3,}$/m);
  return parts.flatMap((part, index) =>
    index % 2 === 0 ? part.split('\n') : convertTable(part.trim()),
  );
}

function convertTable(source: string): string[] {
  const splitCells = (text: string): string[] =>
    text
      .split('|')
      .slice(1)
      .map((cell) => cell.replace(/\s+/g, ' '));
  const firstLine = splitCells(source.split('\n')[0] ?? '').length;
  const firstGroup = source.includes('\n\n') ? splitCells(source.split('\n\n')[0] ?? '').length : 2;
  const width = Math.max(firstLine > 1 ? firstLine : firstGroup, 1);
  const cells = splitCells(source);
  const rows = Array.from({ length: Math.ceil(cells.length / width) }, (_, row) =>
    cells.slice(row * width, (row + 1) * width),
  );
  return formatMarkdownTable(rows);
}

/** Returns the text that each `{attribute}` and `<<anchor>>` stands for. */
function collectSubstitutions(lines: string[]): Map<string, string> {
  const names = new Map<string, string>();
  lines.forEach((line, index) => {
    const [, attribute, value = ''] = ATTRIBUTE.exec(line) ?? [];
    if (attribute) names.set(`{${attribute}}`, value.slice(0, 200));
    const anchor = /^\[[[#]([\w-]+)\]/.exec(line)?.[1];
    const heading = anchor && /^=+ (.{1,200})/.exec(lines[index + 1] ?? '')?.[1];
    if (heading) names.set(anchor, heading);
  });
  return names;
}

function convertStructure(line: string): string {
  if (/^(?:\[.*\]|={4,}|\*{4,}|_{4,}|--|\+|:[\w!-]+:|\w+::\S*\[.*\])$/.test(line)) return '';
  return line
    .replace(/^(={1,6}) /, (_, marks) => `${'#'.repeat(marks.length)} `)
    .replace(
      /^ *(\*{1,5}|\.{1,5}) /,
      (_, marks) => `${'   '.repeat(marks.length - 1)}${marks[0] === '.' ? '1.' : '-'} `,
    )
    .replace(/^\.(\w.*)/, '\n*$1*\n')
    .replace(/^v\d[\w.]*, (.*)/, '\nRevised: $1')
    .replace(/^:(?:revdate): /, '\nRevised: ')
    .replace(ATTRIBUTE, '\n$1: $2\n')
    .replace(/^([^:]{1,80}):: ?/, '\n*$1:* ');
}

function convertInline(line: string, names: Map<string, string>): string {
  return line
    .replace(/\{[\w-]+\}/g, (name) => names.get(name) ?? name)
    .replace(/<<([^<>,]+)(?:, ?([^<>]+))?>>/g, (_, anchor, label) =>
      /\.adoc/.test(anchor)
        ? `[${label ?? ''}](${anchor})`
        : (names.get(anchor) ?? label ?? anchor),
    )
    .replace(
      /(?:xref:|link:|(?=https?:))([^\s[\]]{1,300})\[([^[\]]*)\]/g,
      (_, target, label) => `[${label || target}](${target})`,
    )
    .replace(/(?<![\w*])\*(?! )([^*]+)(?<! )\*(?![\w*])/g, '**$1**');
}
