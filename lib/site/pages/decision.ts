import { type Decision, FATES, fateOf, labelOf, type Status } from '../../domain/decision.js';
import { excerpt } from '../../prose/text.js';
import { evidencePlace, threadAddress, threadPlace } from '../../prose/wording.js';
import { distinctBy } from '../../system/lists.js';
import { type Addresses, webAddress } from '../addresses.js';
import { renderText } from '../document.js';
import { type Fragment, type Html, html } from '../html.js';
import type { Arrow } from '../lineage.js';
import type { SiteData } from '../site.js';
import { drawingOf } from './drawing.js';
import { ruleItem, waiverItem } from './enforcement.js';
import { framed } from './frame.js';
import { dayTag, decisionLink, fateName, phrased, statusBadge } from './parts.js';
import { bannersOf, factList, historyItems, type Relations, rulingLine } from './standing.js';

export interface DecisionSetting extends Relations {
  addresses: Addresses;
  /** The supersession arrows to draw on the decision's page. */
  drawn: Arrow[];
  previous: Decision | undefined;
  next: Decision | undefined;
}

const CHOICE: Record<Status, string> = {
  accepted: 'Chosen',
  proposed: 'Proposed',
  rejected: 'Was proposed',
  deprecated: 'Was chosen',
  superseded: 'Was chosen',
};

export function decisionPage(site: SiteData, decision: Decision, context: DecisionSetting): Html {
  const { title, status, chosen, rationale, rules, waivers, body, refs } = decision;
  const { drawn, previous, next } = context;
  const { text, contents } = renderText(decision, context.addresses);
  const renderList = (kind: string, items: Fragment[]): Html | null =>
    items.length > 0 ? html`<ul class="${kind}">${items}</ul>` : null;
  const renderPoints = (texts: string[], render = phrased): Html | null =>
    areFromText(decision, texts)
      ? null
      : renderList(
          'points',
          texts.map((point) => html`<li>${render(point)}</li>`),
        );
  const parts: [name: string, content: Fragment][] = [
    ['Options', optionsOf(decision)],
    [
      'Rules',
      renderList(
        'cards',
        rules.map((rule) => ruleItem(rule, decision)),
      ),
    ],
    [
      'Waivers',
      renderList(
        'cards',
        waivers.map((waiver) => waiverItem(waiver, site.today)),
      ),
    ],
    ['Constraints', renderPoints(decision.constraints)],
    ['Consequences', renderPoints(decision.consequences)],
    ['Supersessions', drawn.length > 0 && drawingOf(drawn, '', decision)],
    ['Commits', renderList('commits', commitItems(site, decision))],
    ['History', renderList('trail', historyItems(site, decision))],
    ['Evidence', renderList('quotes', evidenceItems(decision))],
    ['References', renderPoints(refs, referenceOf)],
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
    <p class="line"><span class="ref">${labelOf(decision)}</span> ${statusBadge(decision)}</p>
    <h1>${phrased(title)}</h1><p class="byline">${rulingLine(decision)}</p>
    ${bannersOf(decision, context)}</header>
    <div class="content">
    ${(chosen || rationale) && html`<section class="choice ${status}"><h2>${CHOICE[status]}</h2>${chosen && html`<p class="${chosen.length > 160 ? 'said' : 'said short'}">${phrased(chosen)}</p>`}${rationale && html`<p class="said why"><b>Why</b> ${phrased(rationale)}</p>`}</section>`}
    ${sections.map(({ id, name, content }) => html`<section id="${id}"><h2>${name}</h2>${content}</section>`)}</div>
    <aside>${factList(site, decision, context)}
    ${outline.length > 2 && html`<nav class="outline" aria-label="On this page"><h2>On this page</h2>${outline}</nav>`}</aside></article>
    <nav class="turn" aria-label="Neighbours">
    ${previous && html`<div id="previous"><span>Previous</span>${decisionLink(previous)}</div>`}
    ${next && html`<div id="next"><span>Next</span>${decisionLink(next)}</div>`}</nav>`;
  return framed(site, { title: `${labelOf(decision)} ${title}`, tab: null, main });
}

function optionsOf(decision: Decision): Html | null {
  const { rejected } = decision;
  if (rejected.length === 0) return null;
  const isQuoted = areFromText(decision, rejected.map(({ why }) => why).filter(Boolean));
  const items = FATES.flatMap((fate) => {
    const [name, tone] = fateName(decision, fate);
    return rejected
      .filter((option) => fateOf(option) === fate)
      .map(
        ({ option, why }) =>
          html`<li><span class="badge ${tone}">${name}</span><div><b>${phrased(option)}</b>${why && html`<p class="said">${phrased(isQuoted ? excerpt(why, 200) : why)}</p>`}</div></li>`,
      );
  });
  return html`<ul class="cards">${items}</ul>
    ${rejected.some(({ unsure }) => unsure) && html`<p class="aside">“Considered” means that the document lists the option, and does not make plain whether it lost.</p>`}`;
}

/**
 * A commit that was amended or rebased is linked under each of its ids. Only the last id is shown.
 */
function commitItems({ commits, forge }: SiteData, { links }: Decision): Html[] {
  const commitKey = (id: string): string => {
    const known = commits.get(id);
    return known ? `${known.at} ${known.subject}` : id;
  };
  return distinctBy(links, ({ commit }) => commitKey(commit)).map(({ commit }) => {
    const known = commits.get(commit);
    const hash = html`<code>${commit.slice(0, 10)}</code>`;
    return html`<li>${forge ? html`<a href="${forge.commit(commit)}">${hash}</a>` : hash}
      <span>${known?.subject}</span> ${known && html`<small>${known.author} · ${dayTag(known.at)}</small>`}</li>`;
  });
}

function evidenceItems({ proposal }: Decision): Html[] {
  return proposal.evidence.map((evidence) => {
    const href = threadAddress(evidence);
    const link =
      href && html`<a href="${href}" rel="nofollow noreferrer">${threadPlace(evidence)}</a>`;
    return html`<li><blockquote class="said">${evidence.quote}</blockquote><span class="ref">${link ?? evidencePlace(evidence)}</span></li>`;
  });
}

function referenceOf(ref: string): Fragment {
  const href = webAddress(ref);
  return href ? html`<a href="${href}" rel="nofollow noreferrer">${ref}</a>` : phrased(ref);
}

/**
 * True if the importer copied the texts out of the document, which the page already shows in full.
 */
function areFromText({ proposal, body }: Decision, texts: string[]): boolean {
  if (proposal.by !== null || body === '' || texts.length === 0) return false;
  const keepLetters = (text: string): string => text.replace(/[^\p{L}\p{N}]+/gu, '');
  const whole = keepLetters(body);
  return texts.some((text) => whole.includes(keepLetters(text).slice(0, 40)));
}
