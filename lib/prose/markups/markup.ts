/** A markup language that documents are written in. */
export interface Markup {
  /** In lower case, with no dot. */
  extensions: string[];
  /** Converts the text to Markdown, as far as an outline needs. */
  toMarkdown(text: string): string;
  /**
   * Returns the headings, with their lines in the source. `inMarkdown` finds the headings of a
   * Markdown text.
   */
  headings(text: string, inMarkdown: (markdown: string) => Heading[]): Heading[];
}

export interface Heading {
  text: string;
  depth: number;
  /** Counted from 0. */
  line: number;
}

/** Returns the lines of a Markdown table. The first row sets how many columns will be read. */
export function formatMarkdownTable(rows: string[][]): string[] {
  const lines = rows.map((cells) => `|${cells.join('|').replace(/\s+/g, ' ')}|`);
  const rule = `|${'---|'.repeat(rows[0]?.length ?? 1)}`;
  return ['', ...lines.slice(0, 1), rule, ...lines.slice(1), ''];
}
