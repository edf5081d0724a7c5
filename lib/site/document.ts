// Renders a record's text as HTML that fits into its page.
import type { Element, Root } from 'hast';
import { toHtml } from 'hast-util-to-html';
import { toString as toPlainText } from 'hast-util-to-string';
import { h } from 'hastscript';
import { visit } from 'unist-util-visit';
import type { Decision } from '../domain/decision.js';
import { markdown } from '../prose/markups/markdown.js';
import { detectMarkup } from '../prose/markups.js';
import { toPrintable } from '../prose/text.js';
import { type Addresses, ANCHOR_PREFIX } from './addresses.js';
import { Html, html } from './html.js';
import { parseMarkdown } from './markup.js';

export interface RenderedText {
  text: Html;
  /** The top-level headings, for a table of contents. */
  contents: { anchor: string; title: string }[];
  hasDiagram: boolean;
}

/** A document's headings start at this level, below the page's own title and sections. */
const TOP_HEADING_LEVEL = 3;
const LINK_RELATION = ['nofollow', 'noreferrer'];

export function renderText(decision: Decision, addresses: Addresses): RenderedText {
  const markup = detectMarkup(decision.source?.path ?? '');
  const isConverted = markup !== markdown;
  const tree = parseMarkdown(isConverted ? markup.toMarkdown(decision.body) : decision.body);
  const elements = listElements(tree);
  assignAnchors(elements);
  dropRepeatedTitle(tree, decision.title);
  const contents = adjustHeadings(elements.filter(isHeading));
  resolveAddresses(elements, decision, addresses);
  for (const element of elements) {
    if (element.tagName === 'li') replaceTaskCheckbox(element);
    if (element.tagName === 'pre') element.properties.tabIndex = 0;
    if (element.tagName === 'table')
      Object.assign(element, h('div.scrolls', { tabIndex: 0 }, { ...element }));
  }
  const hasDiagram = elements.some(
    ({ properties }) => `${properties.className}` === 'language-mermaid',
  );
  if (hasDiagram) addresses.needsMermaid = true;
  const rendered = new Html(toPrintable(toHtml(tree)));
  const text = html`<div class="text">${rendered}${isConverted && renderSourceBlock(decision)}</div>`;
  return { text, contents, hasDiagram };
}

/** Shows the original source, because converting other markup to Markdown loses parts of it. */
function renderSourceBlock({ body }: Decision): Html {
  return html`<details><summary>The source, with any code blocks that are left out above</summary><pre tabindex="0">${body}</pre></details>`;
}

function listElements(tree: Root | Element): Element[] {
  const elements: Element[] = [];
  visit(tree, 'element', (element) => void elements.push(element));
  return elements;
}

function isHeading({ tagName }: Element): boolean {
  return /^h[1-6]$/.test(tagName);
}

/** Gives each heading the anchor that GitHub would use, and numbers any anchor that repeats. */
function assignAnchors(elements: Element[]): void {
  const uses = new Map<string, number>();
  for (const element of elements) {
    const { id, name, ...others } = element.properties;
    const written = (id ?? name)?.toString().toLowerCase();
    const anchor = written ?? (isHeading(element) && ANCHOR_PREFIX + toSlug(toPlainText(element)));
    if (!anchor) continue;
    const earlier = uses.get(anchor) ?? 0;
    uses.set(anchor, earlier + 1);
    element.properties = { ...others, id: earlier > 0 ? `${anchor}-${earlier}` : anchor };
  }
}

function toSlug(title: string): string {
  const kept = title.toLowerCase().replace(/[^\p{L}\p{N}\s_-]/gu, '');
  return kept.trim().replace(/\s/g, '-');
}

/** The page already shows the title. Its anchor is kept for the document's table of contents. */
function dropRepeatedTitle(tree: Root, title: string): void {
  const keepLetters = (text: string): string => toSlug(text).replaceAll('-', '');
  const first = tree.children.find((child) => child.type === 'element');
  if (first?.tagName === 'h1' && keepLetters(toPlainText(first)).includes(keepLetters(title)))
    Object.assign(first, h('span.top', { id: first.properties.id }));
}

/** Sets each heading's level within the page, and returns the top-level headings. */
function adjustHeadings(headings: Element[]): RenderedText['contents'] {
  const getLevel = ({ tagName }: Element): number => Number(tagName.slice(1));
  const top = Math.min(...new Set(headings.map(getLevel)));
  return headings.flatMap((heading) => {
    const level = Math.min(6, getLevel(heading) - top + TOP_HEADING_LEVEL);
    heading.tagName = `h${level}`;
    const title = toPlainText(heading).trim();
    return level === TOP_HEADING_LEVEL && title
      ? { anchor: `${heading.properties.id}`, title }
      : [];
  });
}

function replaceTaskCheckbox(item: Element): void {
  visit(item, 'text', (text) => {
    text.value = text.value.replace(/^\[ \] /, '☐ ').replace(/^\[x\] /i, '☑ ');
    // Returning false ends the visit, so only the item's first words are changed.
    return text.value.trim() === '';
  });
}

/** A link that leads nowhere becomes plain text, and a picture with no copy becomes its name. */
function resolveAddresses(elements: Element[], decision: Decision, addresses: Addresses): void {
  const linked = new Set<Element>();
  for (const element of elements) {
    const { href: target = '', src = '', alt = '', ...others } = element.properties;
    if (element.tagName === 'a') {
      const href = addresses.resolveLink(String(target), decision);
      element.properties = href ? { ...others, href, rel: LINK_RELATION } : others;
      if (href) for (const inner of listElements(element)) linked.add(inner);
      else element.tagName = 'span';
    } else if (element.tagName === 'img') {
      const address = String(src);
      const copy = addresses.resolvePicture(address, decision);
      const href = !linked.has(element) && (copy ?? addresses.resolveLink(address, decision));
      const shown = copy
        ? h('img', { ...others, src: copy, alt, loading: 'lazy' })
        : h('span.absent', `Picture: ${alt || address.split('/').at(-1)?.slice(0, 80)}`);
      Object.assign(element, href ? h('a', { href, rel: LINK_RELATION }, shown) : shown);
    }
  }
}
