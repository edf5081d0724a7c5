// Renders a record's text as HTML. Only the renderer writes tags: tags in the record never reach
// the page.
import MarkdownIt, { type MarkdownIt as Parser, type Token } from 'markdown-it';
import type { Decision } from '../domain/decision.js';
import { markdown } from '../prose/markups/markdown.js';
import { detectMarkup } from '../prose/markups.js';
import { dropHtmlComments, toPrintable } from '../prose/text.js';
import { type Addresses, ANCHOR_PREFIX } from './addresses.js';
import { escapeHtml, Html, html } from './html.js';

export interface RenderedText {
  text: Html;
  /** The top-level headings, for a table of contents. */
  contents: { anchor: string; title: string }[];
}

/**
 * Matches tags that only affect layout. These tags are dropped, and any other tag, such as `<T>`,
 * is shown as text.
 */
const LAYOUT_TAG =
  /^<\/?([abiup]|em|strong|div|span|center|details|summary|su[bp]|kbd|code|pre|[uo]l|li|h[1-6r]|figure|figcaption|picture|source|blockquote|table|thead|tbody|t[rdh])(\s[^>]*)?\/?>$/;
/** A document's headings start at this level, below the page's own title and sections. */
const TOP_HEADING_LEVEL = 3;

let parsers: { outer: Parser; inner: Parser } | undefined;

export function renderText(decision: Decision, addresses: Addresses): RenderedText {
  parsers ??= { outer: createParser(), inner: createParser().disable('html_block') };
  const { outer, inner } = parsers;
  const markup = detectMarkup(decision.source?.path ?? '');
  const isConverted = markup !== markdown;
  const source = toPrintable(isConverted ? markup.toMarkdown(decision.body) : decision.body);
  const env = {};
  const parsed = outer.parse(source, env).flatMap((token) => {
    if (token.type !== 'html_block') return token;
    const shown = dropHtmlComments(token.content).replace(/^ +/gm, '');
    return inner.parse(markdown.toMarkdown(shown), env);
  });
  // The page already shows the title, so a first heading that repeats it is dropped. The heading's
  // anchor is kept for the document's own table of contents.
  const firstAnchor = parsed[0]?.tag === 'h1' ? toAnchor(toPlainText(parsed[1])) : '';
  const isTitle =
    firstAnchor.includes(toAnchor(decision.title).slice(ANCHOR_PREFIX.length)) &&
    firstAnchor !== '';
  const tokens = isTitle ? parsed.slice(3) : parsed;
  const contents = adjustHeadings(tokens);
  for (const [index, token] of tokens.entries()) {
    if (token.type === 'list_item_open') replaceTaskCheckbox(tokens[index + 2]?.children?.[0]);
    // The Content-Security-Policy allows no style attribute.
    const side = /text-align:(\w+)/.exec(String(token.attrGet('style')))?.[1];
    if (side) token.attrs = [['class', side]];
    if (token.children) sanitizeInlineTokens(token.children, decision, addresses);
  }
  const rendered = new Html(outer.renderer.render(tokens, outer.options, env));
  const text = html`<div class="text"${isTitle && html` id="${firstAnchor}"`}>${rendered}${isConverted && renderSourceBlock(decision)}</div>`;
  return { text, contents };
}

/** Shows the original source, because converting other markup to Markdown loses parts of it. */
function renderSourceBlock({ body }: Decision): Html {
  return html`<details><summary>The source, with any code blocks that are left out above</summary><pre tabindex="0">${body}</pre></details>`;
}

function createParser(): Parser {
  const parser = new MarkdownIt({ html: true, linkify: true });
  parser.linkify.set({ fuzzyLink: false, fuzzyEmail: false });
  Object.assign(parser.renderer.rules, {
    table_open: () => '<div class="scrolls" tabindex="0"><table>',
    table_close: () => '</table></div>',
    fence: renderCodeBlock,
    code_block: renderCodeBlock,
  });
  return parser;
}

function renderCodeBlock(tokens: Token[], index: number): string {
  return `<pre tabindex="0"><code>${escapeHtml(tokens[index]?.content ?? '')}</code></pre>\n`;
}

function replaceTaskCheckbox(first: Token | undefined): void {
  if (first?.type !== 'text') return;
  first.content = first.content.replace(/^\[ \] /, '☐ ').replace(/^\[x\] /i, '☑ ');
}

/**
 * Sets each heading's level within the page, and the anchor that GitHub would use. Returns the
 * top-level headings.
 */
function adjustHeadings(tokens: Token[]): RenderedText['contents'] {
  const getLevel = ({ tag }: Token): number => Number(tag.slice(1));
  const headings = tokens.filter(({ type }) => type.startsWith('heading_'));
  const top = Math.min(...new Set(headings.map(getLevel)));
  for (const heading of headings)
    heading.tag = `h${Math.min(6, getLevel(heading) - top + TOP_HEADING_LEVEL)}`;
  const uses = new Map<string, number>();
  return tokens.flatMap((token, index) => {
    if (token.type !== 'heading_open') return [];
    const title = toPlainText(tokens[index + 1]);
    const slug = toAnchor(title);
    const earlier = uses.get(slug) ?? 0;
    uses.set(slug, earlier + 1);
    const anchor = slug + (earlier > 0 ? `-${earlier}` : '');
    token.attrSet('id', anchor);
    return getLevel(token) === TOP_HEADING_LEVEL && title !== '' ? [{ anchor, title }] : [];
  });
}

function toAnchor(title: string): string {
  const kept = title.toLowerCase().replace(/[^\p{L}\p{N} _-]/gu, '');
  return ANCHOR_PREFIX + kept.replaceAll(' ', '-');
}

function toPlainText(token: Token | undefined): string {
  const texts = (token?.children ?? []).map(({ type, content }) => {
    if (type === 'softbreak') return ' ';
    return /^(?:text|code_inline)$/.test(type) ? content : '';
  });
  return texts.join('').trim();
}

/** Replaces each link, picture and tag with markup that this renderer writes. */
function sanitizeInlineTokens(tokens: Token[], decision: Decision, addresses: Addresses): void {
  let closing = html``;
  let isInLink = false;
  const renderPicture = (address: string, alt: string): Html => {
    const copy = addresses.resolvePicture(address, decision);
    const href = isInLink ? null : (copy ?? addresses.resolveLink(address, decision));
    const shown = copy
      ? html`<img src="${copy}" alt="${alt}" loading="lazy">`
      : html`<span class="absent">Picture: ${alt || address.split('/').at(-1)?.slice(0, 80)}</span>`;
    return href ? html`<a href="${href}" rel="nofollow noreferrer">${shown}</a>` : shown;
  };
  const renderReplacement = (token: Token): Html | null => {
    const { type, content } = token;
    if (type === 'image') return renderPicture(String(token.attrGet('src')), toPlainText(token));
    if (type === 'link_open') {
      const href = addresses.resolveLink(String(token.attrGet('href')), decision);
      isInLink = Boolean(href);
      closing = href ? html`</a>` : html``;
      return href ? html`<a href="${href}" rel="nofollow noreferrer">` : html``;
    }
    if (type === 'link_close') {
      isInLink = false;
      return closing;
    }
    if (type !== 'html_inline') return null;
    const readAttribute = (name: string): string =>
      new RegExp(`\\s${name}=(["'])(.*?)\\1`).exec(content)?.[2] ?? '';
    if (/^<img\s/.test(content) && readAttribute('src'))
      return renderPicture(readAttribute('src'), readAttribute('alt'));
    if (/^<br\s*\/?>$/i.test(content)) return html`<br>`;
    // A tag with no attributes that is never closed is a placeholder, as in `cp <source>`.
    const [, name, attributes] = LAYOUT_TAG.exec(content) ?? [];
    const isLayout = name && (attributes || name === 'hr' || decision.body.includes(`</${name}>`));
    return isLayout || content.startsWith('<!--') ? html`` : html`${content}`;
  };
  for (const token of tokens) {
    const replacement = renderReplacement(token);
    if (replacement) Object.assign(token, { type: 'html_inline', content: replacement.markup });
  }
}
