// Where a decision stands: the banners above it, and the facts beside it.
import { type Decision, type EdgeType, isInForce } from '../../domain/decision.js';
import { capitalise } from '../../prose/text.js';
import { authorText, rulingText } from '../../prose/wording.js';
import { type Fragment, type Html, html } from '../html.js';
import type { Arrow } from '../lineage.js';
import type { SiteData } from '../site.js';
import { formatActor, renderDay, renderDecisionLink } from './parts.js';

export interface Relations {
  /** The arrows that start or end at the decision. */
  arrows: Arrow[];
  /** The decisions in force that superseded it, directly or through others. */
  inForce: Decision[];
  /** The edges of other decisions that point at the decision. */
  cited: { type: EdgeType; from: Decision }[];
}

export function renderBanners(decision: Decision, { arrows, inForce }: Relations): Fragment {
  const { status, amendment, raced, ruling } = decision;
  const successors = arrows
    .filter(({ older, isSettled }) => older === decision && isSettled)
    .map(({ newer }) => newer);
  const notes: Record<Decision['status'], Fragment> = {
    accepted: null,
    proposed: html`<b>Not in force.</b> This is a proposal, and waits for a ruling.`,
    rejected: html`<b>Turned down.</b> What this record proposes was rejected.`,
    deprecated: html`<b>No longer in force.</b> It was deprecated.`,
    superseded: html`<b>No longer in force.</b> It was superseded${renderSuccession(successors, inForce)}.`,
  };
  return html`${notes[status] && html`<p class="banner ${status}">${notes[status]}</p>`}
    ${ruling?.file === 'unmerged' && html`<p class="banner proposed"><b>Not merged yet.</b> The last ruling counts only on the branch that this site was made from.</p>`}
    ${amendment && html`<p class="banner proposed"><b>An amendment by ${authorText(amendment.by)} waits for a ruling.</b> This page shows the decision without it. <a href="#waiting-amendment">See what it would change</a>.</p>`}
    ${raced.length > 0 && html`<p class="banner proposed"><b>Rulings disagree, and the next one settles it:</b> ${raced.map(rulingText).join('; ')}.</p>`}`;
}

/** Leads with what is in force, since a direct successor may have been superseded too. */
function renderSuccession(successors: Decision[], inForce: Decision[]): Fragment {
  const joinLinks = (decisions: Decision[]): Fragment =>
    decisions.map((decision, index) => [index > 0 && ' and ', renderDecisionLink(decision)]);
  if (successors.length === 0) return null;
  if (inForce.length === 0) return html` by ${joinLinks(successors)}, and no successor is in force`;
  if (successors.every(isInForce)) return html` by ${joinLinks(successors)}`;
  return html`, and ${joinLinks(inForce)} ${inForce.length > 1 ? 'are' : 'is'} in force in its place`;
}

export function renderRulingLine({ ruling, proposal, date }: Decision): Html {
  const { by, at } = ruling ?? proposal;
  if (!by) return html`Imported from a document${date && html` dated ${renderDay(date)}`}`;
  const actor = formatActor({ by, signer: ruling?.signer ?? null });
  const action =
    ruling?.type === 'superseded' ? 'marked as superseded' : (ruling?.type ?? 'proposed');
  return html`${capitalise(action)} by <b>${actor}</b>${at && html` on ${renderDay(at)}`}`;
}

export function renderFacts(
  site: SiteData,
  decision: Decision,
  { arrows, cited }: Relations,
): Html {
  const { id, kind, date, scope, paths, source, edges } = decision;
  const renderFilterLink = (name: string, value: string, shown: Fragment): Html =>
    html`<a href="../index.html?${new URLSearchParams({ [name]: value }).toString()}">${shown}</a>`;
  const renderLinks = (decisions: Decision[]): Fragment[] =>
    [...new Set(decisions)].map((other) => renderDecisionLink(other));
  const renderArrowLinks = (from: 'older' | 'newer', settled: boolean): Fragment[] =>
    renderLinks(
      arrows
        .filter((arrow) => arrow[from] === decision && arrow.isSettled === settled)
        .map(({ older, newer }) => (from === 'older' ? newer : older)),
    );
  const outward = (type: EdgeType): Decision[] =>
    edges.flatMap((edge) => (edge.type === type && site.decisions.get(edge.to)) || []);
  const inward = (type: EdgeType): Decision[] =>
    cited.flatMap((edge) => (edge.type === type ? edge.from : []));
  const file = source && html`<code>${source.path}</code>`;
  const facts: [string, Fragment[]][] = [
    ['Supersedes', renderArrowLinks('newer', true)],
    ['Would supersede', renderArrowLinks('newer', false)],
    ['Superseded by', renderArrowLinks('older', true)],
    ['Would be superseded by', renderArrowLinks('older', false)],
    ['Depends on', renderLinks(outward('depends_on'))],
    ['Needed by', renderLinks(inward('depends_on'))],
    ['Related', renderLinks([...outward('related_to'), ...inward('related_to')])],
    ['Paths', paths.map((path) => renderFilterLink('path', path, html`<code>${path}</code>`))],
    ['Scope', scope.map((name) => renderFilterLink('scope', name.toLowerCase(), `#${name}`))],
    ['Kind', [kind !== 'decision' && capitalise(kind)]],
    ['Date', [renderDay(date)]],
    [
      'Source',
      [source && site.forge ? html`<a href="${site.forge.file(source.path)}">${file}</a>` : file],
    ],
    ['Stable link', [html`<a href="${id}.html"><code>${id}</code></a>`]],
  ];
  const shown = facts.filter(([, values]) => values.some(Boolean));
  return html`<dl class="facts">${shown.map(([name, values]) => html`<div><dt>${name}</dt>${values.map((value) => html`<dd>${value}</dd>`)}</div>`)}</dl>`;
}
