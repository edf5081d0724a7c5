import { type Fragment, type Html, html } from '../html.js';
import type { SiteData } from '../site.js';
import { renderDay } from './parts.js';

const TABS = { 'index.html': 'Decisions', 'graph.html': 'Graph', 'timeline.html': 'Timeline' };

// In some browsers, 'self' does not cover the files beside a page on disk. Allowing `file:` is
// safe, because a page on the web cannot load such addresses.
const OWN_SOURCES = "'self' file:";
const BASE_POLICY = `default-src 'none'; script-src ${OWN_SOURCES}; style-src ${OWN_SOURCES}; form-action ${OWN_SOURCES}; base-uri 'none'`;
const PLAIN_POLICY = `${BASE_POLICY}; img-src ${OWN_SOURCES}`;
const DIAGRAM_POLICY = `${BASE_POLICY}; img-src ${OWN_SOURCES} blob:; frame-src ${OWN_SOURCES}`;

export const SEARCH_ICON = html`<svg class="icon" viewBox="0 0 20 20" aria-hidden="true"><circle cx="9" cy="9" r="5.5"/><path d="m13 13 4.5 4.5"/></svg>`;

export interface PageContent {
  title: string;
  /** Null for a decision's page, which is one folder down. */
  tab: keyof typeof TABS | null;
  main: Fragment;
  hasDiagram?: boolean;
}

/**
 * Renders a whole page. A decision's page has no date of export, so that it changes only when the
 * decision or the tool does.
 */
export function renderPage(site: SiteData, { title, tab, main, hasDiagram }: PageContent): Html {
  const root = tab ? '' : '../';
  const locateAsset = (file: string): string => root + site.assets.get(file)?.address;
  const tabs = Object.entries(TABS).map(
    ([file, name]) =>
      html`<a href="${root}${file}"${file === tab && html` aria-current="page"`}>${name}</a>`,
  );
  const search = html`<form class="field scripted" role="search" action="${root}index.html">
    ${SEARCH_ICON}<input id="q" name="q" type="search" placeholder="Search" aria-label="Search the decisions" autocomplete="off"><kbd>/</kbd></form>`;
  return html`<!doctype html>
    <html lang="en"><head><meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${hasDiagram ? DIAGRAM_POLICY : PLAIN_POLICY}">
    <meta http-equiv="x-dns-prefetch-control" content="off">
    <meta name="referrer" content="no-referrer">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>${title} · ${site.name}</title>
    <link rel="icon" href="${locateAsset('assets/icon.svg')}">
    <link rel="stylesheet" href="${locateAsset('assets/site.css')}">
    <script src="${locateAsset('assets/site.js')}"></script>
    </head><body${hasDiagram && html` data-diagrams="${locateAsset('mermaid/frame.html')}"`}><a class="skip" href="#main">Skip to the content</a>
    <header class="bar"><div class="inner">
    <a class="brand" href="${root}index.html"><img src="${locateAsset('assets/icon.svg')}" alt="" width="24" height="24"><span>${site.name}</span></a>
    <nav aria-label="Site">${tabs}</nav>
    ${tab !== 'index.html' && search}
    <button id="theme" class="scripted" type="button" aria-label="Switch between light and dark" title="Switch between light and dark">
    <svg class="icon" viewBox="0 0 20 20" aria-hidden="true"><circle cx="10" cy="10" r="7"/><path class="solid" d="M10 3a7 7 0 0 1 0 14z"/></svg></button>
    </div></header>
    <main id="main" class="inner">
    ${site.isIncomplete && html`<p class="banner proposed"><b>This site may be incomplete.</b> Some decisions or rulings could not be read when it was exported.</p>`}
    ${main}</main>
    <footer class="inner"><span>Exported by git-decide${tab && html` on ${renderDay(site.today)}`}</span>
    <span class="keys scripted"><kbd>/</kbd> search ${tab ? html`<kbd>j</kbd><kbd>k</kbd> move <kbd>Enter</kbd> open` : html`<kbd>[</kbd><kbd>]</kbd> previous and next`}</span></footer>
    </body></html>
  `;
}
