import { formatMarkdownTable, type Markup } from './markup.js';

const SUMMARY = /^(?:<details>\s{0,9})?<summary>([^<>*\n]{1,200})<\/summary>/gm;

export const markdown: Markup = {
  extensions: ['md', 'markdown', 'mdx'],
  toMarkdown: convertHtml,
  headings: (text, inMarkdown) => inMarkdown(text),
};

/** Replaces HTML tables, and the `<summary>` labels of collapsed blocks, with Markdown. */
function convertHtml(text: string): string {
  const parts = text.replace(SUMMARY, '\n**$1**').split(/^<table\b[^<>]{0,200}>/im);
  return parts.map((part, index) => (index === 0 ? part : convertHtmlTable(part))).join('');
}

function convertHtmlTable(text: string): string {
  const end = text.search(/<\/table>/i);
  if (end < 0) return text;
  const [, ...rows] = text.slice(0, end).split(/<tr\b[^<>]{0,200}>/i);
  const cells = rows.map((row) =>
    row
      .replace(/<\/?t(?:head|body)>|<\/t[dhr]>/gi, '')
      .split(/<t[dh]\b[^<>]{0,200}>/i)
      .slice(1),
  );
  return formatMarkdownTable(cells).join('\n') + text.slice(end + '</table>'.length);
}
