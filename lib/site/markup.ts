// Parses a record's Markdown, with the HTML in it, into a tree that holds only harmless elements.
import type { Root } from 'hast';
import { fromParse5 } from 'hast-util-from-parse5';
import { type Schema, sanitize } from 'hast-util-sanitize';
import { h } from 'hastscript';
import MarkdownIt from 'markdown-it';
// @ts-expect-error The package has no type declarations.
import footnotes from 'markdown-it-footnote';
import alerts from 'markdown-it-github-alerts';
import { type DefaultTreeAdapterMap, parseFragment } from 'parse5';
import { ANCHOR_PREFIX } from './addresses.js';

const TAGS_NEEDING_NO_END = 'br dd dt hr li p td th tr wbr'.split(' ');
const PAIRED_TAGS = `a abbr b blockquote caption center cite code col colgroup del details div dl em
  figcaption figure font h1 h2 h3 h4 h5 h6 i img ins kbd mark ol picture pre q s samp section small
  source span strike strong sub summary sup table tbody tfoot thead tt u ul var`.split(/\s+/);
const TAGS = [...TAGS_NEEDING_NO_END, ...PAIRED_TAGS];

/** A text that nests deeper is shown as its source, because walking it could overflow the stack. */
const MAX_DEPTH = 200;

const SCHEMA: Schema = {
  tagNames: TAGS,
  clobberPrefix: ANCHOR_PREFIX,
  attributes: {
    '*': [
      'id',
      'align',
      'colSpan',
      'rowSpan',
      'title',
      ['className', /^(?:footnote|markdown-alert|language-mermaid$)/],
    ],
    a: ['href', 'name'],
    details: ['open'],
    img: ['src', 'alt', 'width'],
    ol: ['start', 'type'],
  },
};

const parser = new MarkdownIt({ html: true, linkify: true })
  .use(footnotes)
  .use((parser) => alerts(parser, { icons: {} }))
  // GitHub has no inline footnotes, and their syntax is also that of a pattern such as ^[a-z].
  .disable('footnote_inline');
parser.linkify.set({ fuzzyLink: false, fuzzyEmail: false });

/** The addresses of links and pictures are left for the caller to resolve. */
export function parseMarkdown(source: string): Root {
  const closed = new Set(source.toLowerCase().match(/(?<=<\/)\w+/g));
  const env = {};
  const blocks = parser.parse(source, env);
  for (const token of blocks.flatMap((block) => block.children ?? block)) {
    if (token.type.startsWith('html_')) token.content = escapePlaceholders(token.content, closed);
    // The Content-Security-Policy allows no style attribute.
    const side = /text-align:(\w+)/.exec(String(token.attrGet('style')))?.[1];
    if (side) token.attrSet('align', side);
  }
  const markup = parser.renderer.render(blocks, parser.options, env);
  const fragment = parseFragment(markup);
  if (isTooDeep(fragment, 0)) return h(null, h('pre', source));
  return sanitize(fromParse5(fragment), SCHEMA) as Root;
}

function isTooDeep(node: DefaultTreeAdapterMap['node'], depth: number): boolean {
  if (depth > MAX_DEPTH) return true;
  return 'childNodes' in node && node.childNodes.some((child) => isTooDeep(child, depth + 1));
}

/**
 * Escapes what only looks like a tag, which the sanitiser would drop: an unknown name, as in
 * `List<T>`, or a name that has no attributes and is never closed, as in `cp <source>`.
 */
function escapePlaceholders(markup: string, closed: Set<string>): string {
  return markup.replace(/<(?!!--)\/?([^\s/<>]*)[^<>]*/g, (tag, written: string) => {
    const name = written.toLowerCase();
    const isElement = TAGS_NEEDING_NO_END.includes(name) || closed.has(name) || tag.includes('=');
    return TAGS.includes(name) && isElement ? tag : `&lt;${tag.slice(1)}`;
  });
}
