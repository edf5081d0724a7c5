import MarkdownIt, { type Token } from 'markdown-it';

export interface Block {
  /** An `item` is the first paragraph of a list item. A `row` is a row of a table. */
  type: 'heading' | 'paragraph' | 'item' | 'row';
  /** Inline Markdown, with its line breaks. */
  text: string;
  /** The level of a heading. For any other block, the number of lists that it is nested in. */
  depth: number;
  /** Counted from 0. */
  line: number;
  /** The position, from 1, of an item in its list or of a row in its table. */
  place: number;
  numbered: boolean;
  cells: string[];
}

let parser: InstanceType<typeof MarkdownIt> | undefined;

/** Returns the blocks of a Markdown text, in order. Code and comments are left out. */
export function parseBlocks(markdown: string): Block[] {
  // HTML blocks stay off: they would swallow the Markdown that people put inside <details>.
  parser ??= new MarkdownIt();
  const tokens: Token[] = [];
  parser.block.parse(blankComments(markdown), parser, {}, tokens);
  const reader = new TokenReader();
  for (const token of tokens) reader.take(token);
  return reader.blocks;
}

/**
 * Removes HTML comments but keeps their line breaks, so that line numbers still match the source.
 */
function blankComments(markdown: string): string {
  if (!markdown.includes('<!--')) return markdown;
  const [head = '', ...rest] = markdown.split(/(?<!`)<!--/);
  const kept = rest.map((part) => {
    const end = part.indexOf('-->');
    return end < 0
      ? `<!--${part}`
      : part.slice(0, end).replace(/[^\n]+/g, '') + part.slice(end + 3);
  });
  return head + kept.join('');
}

class TokenReader {
  readonly blocks: Block[] = [];
  private readonly lists: { numbered: boolean; items: number }[] = [];
  private rows = 0;
  /** The block that the next inline token belongs to. */
  private open: Block | null = null;

  take(token: Token): void {
    const list = this.lists.at(-1);
    if (token.type === 'inline') this.fill(token.content);
    else if (token.type.endsWith('_list_open'))
      this.lists.push({ numbered: token.tag === 'ol', items: 0 });
    else if (token.type.endsWith('_list_close')) this.lists.pop();
    else if (token.type === 'list_item_open' && list) this.start('item', token, ++list.items);
    else if (token.type === 'table_open') this.rows = 0;
    else if (token.type === 'tr_open') this.start('row', token, ++this.rows);
    else if (token.type === 'heading_open') this.start('heading', token, 0);
    else if (token.type === 'paragraph_open' && !this.open) this.start('paragraph', token, 0);
    else if (token.type === 'tr_close' || token.type === 'list_item_close') this.open = null;
  }

  private start(type: Block['type'], token: Token, place: number): void {
    const depth = type === 'heading' ? Number(token.tag.slice(1)) : this.lists.length;
    const numbered = type === 'item' && this.lists.at(-1)?.numbered === true;
    this.open = { type, text: '', depth, line: token.map?.[0] ?? 0, place, numbered, cells: [] };
    this.blocks.push(this.open);
  }

  private fill(text: string): void {
    if (!this.open) return;
    this.open.text += this.open.cells.length > 0 ? ` | ${text}` : text;
    if (this.open.type === 'row') this.open.cells.push(text);
    else this.open = null;
  }
}
