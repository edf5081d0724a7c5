import {
  type Decision,
  formatLabel,
  type RejectedOption,
  type Status,
} from '../../domain/decision.js';
import { excerpt } from '../../prose/text.js';
import { formatEvidenceLocation, formatThreadLocation, getThreadUrl } from '../../prose/wording.js';
import { distinctBy } from '../../system/lists.js';
import { type Addresses, asWebAddress } from '../addresses.js';
import { renderText } from '../document.js';
import { type Fragment, type Html, html } from '../html.js';
import type { Arrow } from '../lineage.js';
import type { SiteData } from '../site.js';
import { renderDrawing } from './drawing.js';
import { renderRule, renderWaiver } from './enforcement.js';
import { renderPage } from './frame.js';
import { renderHistory, renderWaitingAmendment } from './history.js';
import { findNamedOptions, groupOptions } from './options.js';
import { renderDay, renderDecisionLink, renderInlineText, renderStatusBadge } from './parts.js';
import { type Relations, renderBanners, renderFacts, renderRulingLine } from './standing.js';

export interface DecisionPageContext extends Relations {
  addresses: Addresses;
  /** The supersession arrows to draw on the decision's page. */
  drawn: Arrow[];
  previous: Decision | undefined;
  next: Decision | undefined;
}

const CHOICE_HEADINGS: Record<Status, string> = {
  accepted: 'Chosen',
  proposed: 'Proposed',
  rejected: 'Was proposed',
  deprecated: 'Was chosen',
  superseded: 'Was chosen',
};

export function renderDecisionPage(
  site: SiteData,
  decision: Decision,
  context: DecisionPageContext,
): Html {
  const { title, status, chosen, rationale, rules, waivers, body, refs } = decision;
  const { drawn, previous, next } = context;
  const { text, contents, hasDiagram } = renderText(decision, context.addresses);
  const renderList = (kind: string, items: Fragment[]): Html | null =>
    items.length > 0 ? html`<ul class="${kind}">${items}</ul>` : null;
  const renderPoints = (texts: string[], render = renderInlineText): Html | null =>
    areCopiedFromBody(decision, texts)
      ? null
      : renderList(
          'points',
          texts.map((point) => html`<li>${render(point)}</li>`),
        );
  const parts: [name: string, content: Fragment][] = [
    ['Waiting amendment', renderWaitingAmendment(site, decision)],
    ['Options', renderOptions(decision, context.inForce)],
    [
      'Rules',
      renderList(
        'cards',
        rules.map((rule) => renderRule(rule, decision)),
      ),
    ],
    [
      'Waivers',
      renderList(
        'cards',
        waivers.map((waiver) => renderWaiver(site, waiver)),
      ),
    ],
    ['Constraints', renderPoints(decision.constraints)],
    ['Consequences', renderPoints(decision.consequences)],
    ['Supersessions', drawn.length > 0 && renderDrawing(drawn, '', decision)],
    ['Commits', renderList('commits', renderCommits(site, decision))],
    ['History', renderList('trail', renderHistory(site, decision))],
    ['Evidence', renderList('quotes', renderEvidence(decision))],
    ['References', renderPoints(refs, renderReference)],
    ['Full text', body && text],
  ];
  const sections = parts
    .filter(([, content]) => content)
    .map(([name, content]) => ({ name, content, id: name.toLowerCase().replace(' ', '-') }));
  const outline = [
    ...sections.map(({ id, name }) => html`<a href="#${id}">${name}</a>`),
    ...contents.map(
      (heading) => html`<a class="within" href="#${heading.anchor}">${heading.title}</a>`,
    ),
  ];
  const main = html`<article class="record"><header>
    <p class="line"><span class="ref">${formatLabel(decision)}</span> ${renderStatusBadge(decision)}</p>
    <h1>${renderInlineText(title)}</h1><p class="byline">${renderRulingLine(decision)}</p>
    ${renderBanners(decision, context)}</header>
    <aside>${renderFacts(site, decision, context)}
    ${outline.length > 2 && html`<nav class="outline" aria-label="On this page"><h2>On this page</h2>${outline}</nav>`}</aside>
    <div class="content">
    ${(chosen || rationale) && html`<section class="choice ${status}"><h2>${CHOICE_HEADINGS[status]}</h2>${chosen && html`<p class="${chosen.length > 160 ? 'said' : 'said short'}">${renderInlineText(chosen)}</p>`}${rationale && html`<p class="said why"><b>Why</b> ${renderInlineText(rationale)}</p>`}</section>`}
    ${sections.map(({ id, name, content }) => html`<section id="${id}"><h2>${name}</h2>${content}</section>`)}</div></article>
    <nav class="turn" aria-label="Neighbours">
    ${previous && html`<div id="previous"><span>Previous</span>${renderDecisionLink(previous)}</div>`}
    ${next && html`<div id="next"><span>Next</span>${renderDecisionLink(next)}</div>`}</nav>`;
  return renderPage(site, {
    title: `${formatLabel(decision)} ${title}`,
    tab: null,
    main,
    hasDiagram,
  });
}

function renderOptions(decision: Decision, inForce: Decision[]): Html | null {
  const { rejected } = decision;
  if (rejected.length === 0) return null;
  const isQuoted = areCopiedFromBody(decision, rejected.map(({ why }) => why).filter(Boolean));
  const renderRevivals = (option: RejectedOption): Html[] =>
    inForce
      .filter(({ chosen, title }) => findNamedOptions(chosen || title, rejected).includes(option))
      .map((newer) => html`<p>The choice in force names it: ${renderDecisionLink(newer)}</p>`);
  const groups = groupOptions(decision);
  const items = groups.flatMap(({ label, tone, options }) =>
    options.map((option) => {
      const why = isQuoted ? excerpt(option.why, 200) : option.why;
      return html`<li><span class="badge ${tone}">${label}</span><div><b>${renderInlineText(option.option)}</b>${why && html`<p class="said">${renderInlineText(why)}</p>`}${renderRevivals(option)}</div></li>`;
    }),
  );
  const notes = groups.flatMap(({ note }) => note ?? []).join(' ');
  return html`<ul class="cards">${items}</ul>${notes && html`<p class="aside">${notes}</p>`}`;
}

/**
 * A commit that was amended or rebased is linked under each of its ids. Only the last id is shown.
 */
function renderCommits({ commits, forge }: SiteData, { links }: Decision): Html[] {
  const commitKey = (id: string): string => {
    const known = commits.get(id);
    return known ? `${known.at} ${known.subject}` : id;
  };
  return distinctBy(links, ({ commit }) => commitKey(commit)).map(({ commit }) => {
    const known = commits.get(commit);
    const hash = html`<code>${commit.slice(0, 10)}</code>`;
    return html`<li>${forge ? html`<a href="${forge.commit(commit)}">${hash}</a>` : hash}
      <span>${known?.subject}</span> ${known && html`<small>${known.author} · ${renderDay(known.at)}</small>`}</li>`;
  });
}

function renderEvidence({ proposal }: Decision): Html[] {
  return proposal.evidence.map((evidence) => {
    const href = getThreadUrl(evidence);
    const link =
      href &&
      html`<a href="${href}" rel="nofollow noreferrer">${formatThreadLocation(evidence)}</a>`;
    return html`<li><blockquote class="said">${evidence.quote}</blockquote><span class="ref">${link ?? formatEvidenceLocation(evidence)}</span></li>`;
  });
}

function renderReference(ref: string): Fragment {
  const href = asWebAddress(ref);
  return href
    ? html`<a href="${href}" rel="nofollow noreferrer">${ref}</a>`
    : renderInlineText(ref);
}

/**
 * True if the importer copied the texts out of the document, which the page already shows in full.
 */
function areCopiedFromBody({ proposal, body }: Decision, texts: string[]): boolean {
  if (proposal.by !== null || body === '' || texts.length === 0) return false;
  const keepLetters = (text: string): string => text.replace(/[^\p{L}\p{N}]+/gu, '');
  const whole = keepLetters(body);
  return texts.some((text) => whole.includes(keepLetters(text).slice(0, 40)));
}
