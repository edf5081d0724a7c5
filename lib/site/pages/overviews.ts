// The graph and the timeline.
import type { Decision } from '../../domain/decision.js';
import { compareText } from '../../domain/order.js';
import { groupBy } from '../../system/lists.js';
import { type Html, html } from '../html.js';
import type { Arrow } from '../lineage.js';
import type { Moment, SiteData } from '../site.js';
import { renderDrawing } from './drawing.js';
import { renderPage } from './frame.js';
import { getMomentTone, renderMoment } from './history.js';
import {
  extractDay,
  formatActor,
  getMonthName,
  renderDay,
  renderDecisionLink,
  renderEmptyNote,
} from './parts.js';

/**
 * A long month is split into lists of this length, which a browser lays out only when they come
 * into view.
 */
const ITEMS_PER_LIST = 40;

export function renderGraphPage(site: SiteData, families: Arrow[][]): Html {
  const largestFirst = families.toReversed().sort((a, b) => b.length - a.length);
  const hasUnsettled = families.flat().some(({ isSettled }) => !isSettled);
  const main = html`<header class="intro"><h1>Graph</h1>
    <p>Each arrow leads from a decision to the one that superseded it.
    ${hasUnsettled && 'A dashed arrow is only proposed, or claimed by the newer decision.'}</p></header>
    ${
      families.length === 0
        ? renderEmptyNote(
            'Nothing to draw',
            'No decision here is recorded as the successor of another.',
          )
        : html`<div class="families">${largestFirst.map((family) => renderDrawing(family, 'decisions/'))}</div>`
    }`;
  return renderPage(site, { title: 'Graph', tab: 'graph.html', main });
}

/** What happened to one decision on one day. */
interface TimelineItem {
  markup: Html;
  /** The time of the last moment, or '' for a document with no date. */
  at: string;
}

export function renderTimelinePage(site: SiteData): Html {
  const items = [...site.decisions.values()]
    .flatMap((decision) =>
      [...groupBy(site.moments.get(decision.id) ?? [], ({ at }) => extractDay(at) ?? '')].map(
        ([day, moments]): TimelineItem => ({
          markup: renderDecisionDay(site, decision, moments),
          at: day && (moments.at(-1)?.at ?? ''),
        }),
      ),
    )
    .concat(site.purges.map((purge) => buildPurgeItem(site, purge)))
    .sort((a, b) => compareText(a.at, b.at))
    .reverse();
  const years = [...groupBy(items, ({ at }) => at.slice(0, 4) || 'Undated')];
  const main = html`<header class="intro"><h1>Timeline</h1>
    <p>Who proposed, ruled, waived and purged what, newest first. A decision that is older than its record also stands at its own date.</p></header>
    ${years.length === 0 && renderEmptyNote('Nothing yet', 'No decision has been recorded.')}
    ${years.length > 1 && html`<nav class="chips" aria-label="Years">${years.map(([year]) => html`<a class="chip" href="#${year}">${year}</a>`)}</nav>`}
    ${years.map(([year, inYear]) => html`<div id="${year}">${[...groupBy(inYear, ({ at }) => at.slice(0, 7))].map(renderMonth)}</div>`)}`;
  return renderPage(site, { title: 'Timeline', tab: 'timeline.html', main });
}

function renderMonth([month, items]: [string, TimelineItem[]]): Html {
  const lists = Array.from({ length: Math.ceil(items.length / ITEMS_PER_LIST) }, (_, index) =>
    items.slice(index * ITEMS_PER_LIST, (index + 1) * ITEMS_PER_LIST),
  );
  return html`<section class="month"><h2>${month ? `${getMonthName(month)} ${month.slice(0, 4)}` : 'Undated'}</h2>
    <div>${lists.map((list) => html`<ol class="trail">${list.map(({ markup }) => markup)}</ol>`)}</div></section>`;
}

function buildPurgeItem(
  site: SiteData,
  { number, moment }: SiteData['purges'][number],
): TimelineItem {
  const name = number === null ? 'A removed record' : `Decision ${number}, which was removed`;
  return {
    markup: html`<li class="${getMomentTone(moment)}"><div>${name}<p>${renderMoment(site, moment)}</p></div>${renderDay(moment.at)}</li>`,
    at: extractDay(moment.at) ? (moment.at ?? '') : '',
  };
}

function renderDecisionDay(site: SiteData, decision: Decision, moments: Moment[]): Html {
  const last = moments.at(-1);
  const isSelfAccepted = (first?: Moment, second?: Moment): boolean =>
    first?.what === 'proposed' &&
    second?.what === 'accepted' &&
    formatActor(first) === formatActor(second);
  const lines = moments.map((moment, index) => {
    if (moment.what === 'dated')
      return html`<p>${decision.source ? 'Imported document' : 'Recorded later'}, now <b class="${decision.status}">${decision.status}</b></p>`;
    if (isSelfAccepted(moment, moments[index + 1])) return null;
    const words = isSelfAccepted(moments[index - 1], moment) ? 'Proposed and accepted' : undefined;
    return html`<p>${renderMoment(site, moment, words)}</p>`;
  });
  return html`<li class="${last?.by ? getMomentTone(last) : decision.status}"><div>${renderDecisionLink(decision, 'decisions/')}${lines}</div>${renderDay(last?.at ?? null)}</li>`;
}
