import { type Decision, formatLabel, type Status } from '../../domain/decision.js';
import { compareText } from '../../domain/order.js';
import { capitalise, excerpt, pluralise } from '../../prose/text.js';
import type { NamedPlace } from '../../rules/glob.js';
import { listNamedPlaces, listRulePlaces } from '../../rules/scope.js';
import { groupBy } from '../../system/lists.js';
import { type Html, html } from '../html.js';
import { decisionPageFile, type SiteData } from '../site.js';
import { renderPage, SEARCH_ICON } from './frame.js';
import { groupOptions } from './options.js';
import { renderDay, renderEmptyNote, renderInlineText, renderStatusBadge } from './parts.js';

const STATUS_CHIPS: Status[] = ['accepted', 'proposed', 'superseded', 'deprecated', 'rejected'];
const MAX_OPTIONS = 3;
const MAX_SUGGESTIONS = 200;

/**
 * The page holds every decision, so that it can be read without a script. The script filters it.
 */
export function renderListingPage(site: SiteData, indexAddress: string): Html {
  const decisions = [...site.decisions.values()].reverse();
  const main = html`<header class="intro"><h1>Decisions</h1>
    <p>What was chosen, what was turned down, and why.</p></header>
    ${
      decisions.length === 0
        ? renderEmptyNote(
            'No decisions yet',
            'They appear here once they are recorded and exported.',
          )
        : html`${renderFilters(decisions, indexAddress)}
          <p id="count" role="status">${pluralise(decisions.length, 'decision')}</p>
          <ol id="rows" class="rows">${decisions.map(renderRow)}</ol>
          <button id="more" type="button" hidden></button>
          <div id="none" class="empty" hidden><h2>No decision matches</h2>
          <p>Search matches words, not meaning. Try another name for the same thing.</p>
          <button type="reset" form="filters">Clear the search and filters</button></div>`
    }`;
  return renderPage(site, { title: 'Decisions', tab: 'index.html', main });
}

function renderFilters(decisions: Decision[], indexAddress: string): Html {
  const byStatus = groupBy(decisions, ({ status }) => status);
  const renderChip = (value: string, name: string, count: number): Html =>
    html`<label class="chip ${value}"><input type="radio" name="status" value="${value}"${value === '' && html` checked`}>${name} <span>${count}</span></label>`;
  const scopes = [...new Set(decisions.flatMap(listScopes))].sort(compareText);
  const globs = decisions.flatMap((decision) => listNamedPlaces(decision).map(({ glob }) => glob));
  const folders = new Set(globs.map((glob) => glob.replace(/(?:^|\/)[^/]*[*?{].*/s, '')));
  const suggested = [...folders].filter(Boolean).sort(compareText).slice(0, MAX_SUGGESTIONS);
  return html`<form id="filters" class="scripted" role="search" autocomplete="off" data-index="${indexAddress}">
    <div class="field large">${SEARCH_ICON}<input id="q" name="q" type="search" placeholder="Search titles, options and text" aria-label="Search the decisions"><kbd>/</kbd></div>
    <input type="hidden" name="all">
    <div class="narrow"><div class="chips" role="radiogroup" aria-label="Status">${renderChip('', 'All', decisions.length)}
    ${STATUS_CHIPS.map((status) => byStatus.has(status) && renderChip(status, capitalise(status), byStatus.get(status)?.length ?? 0))}</div>
    <div class="places">
    ${globs.length > 0 && html`<label class="field">Path <input name="path" list="folders" placeholder="Any" title="A file or a folder" spellcheck="false" autocapitalize="none"></label><datalist id="folders">${suggested.map((folder) => html`<option value="${folder}"></option>`)}</datalist>`}
    ${scopes.length > 0 && html`<label class="field">Scope <select name="scope"><option value="">Any</option>${scopes.map((scope) => html`<option value="${scope}">${scope}</option>`)}</select></label>`}
    </div></div></form>`;
}

function renderRow(decision: Decision): Html {
  const { id, status, title, chosen, rules, scope, date, ruling, proposal } = decision;
  const facets = JSON.stringify({
    status,
    scopes: listScopes(decision),
    reaches: listReachedPlaces(decision),
  });
  const options = groupOptions(decision).map(({ label, tone, options: all }) => {
    const more = all.length - MAX_OPTIONS;
    const shown = all.slice(0, MAX_OPTIONS).map(({ option }) => excerpt(option, 40));
    return html`<span class="fate ${tone}"><b>${label}</b> ${shown.join(' · ')}${more > 0 && ` and ${more} more`}</span> `;
  });
  return html`<li id="${id}" data-facets="${facets}"><span class="ref">${formatLabel(decision)}</span>
    <div><h2><a href="${decisionPageFile(id)}">${renderInlineText(title)}</a></h2>
    ${chosen && html`<p>${renderInlineText(excerpt(chosen, 220))}</p>`}
    <div class="notes">${options}${rules.length > 0 && html`<span class="tag">${pluralise(rules.length, 'rule')}</span> `}${scope.slice(0, 4).map((name) => html`<span class="tag">#${name}</span> `)}</div><p class="matched"></p></div>
    <div class="state">${renderStatusBadge(decision)} ${renderDay(date ?? ruling?.at ?? proposal.at)}</div></li>`;
}

function listScopes({ scope }: Decision): string[] {
  return scope.map((name) => name.toLowerCase());
}

/** A rule that names no place holds everywhere. */
function listReachedPlaces(decision: Decision): NamedPlace[] {
  const everywhere = decision.rules
    .filter((rule) => listRulePlaces(rule, decision).length === 0)
    .map((rule) => ({ glob: '**', except: rule.exclude_paths }));
  return [...listNamedPlaces(decision), ...everywhere];
}
