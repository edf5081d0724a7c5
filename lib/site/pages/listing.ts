import { type Decision, FATES, fateOf, labelOf, type Status } from '../../domain/decision.js';
import { compareText } from '../../domain/order.js';
import { capitalised, excerpt, plural } from '../../prose/text.js';
import { placesOf } from '../../rules/scope.js';
import { groupBy } from '../../system/lists.js';
import type { NamedPlace } from '../finding.js';
import { type Html, html } from '../html.js';
import { pageFileOf, type SiteData } from '../site.js';
import { framed, LENS } from './frame.js';
import { dayTag, emptyNote, fateName, phrased, statusBadge } from './parts.js';

const CHIPS: Status[] = ['accepted', 'proposed', 'superseded', 'deprecated', 'rejected'];
const MOST_OPTIONS = 3;
const MOST_SUGGESTIONS = 200;

/**
 * The page holds every decision, so that it can be read without a script. The script filters it.
 */
export function listingPage(site: SiteData): Html {
  const decisions = [...site.decisions.values()].reverse();
  const main = html`<header class="intro"><h1>Decisions</h1>
    <p>What was chosen, what was turned down, and why.</p></header>
    ${
      decisions.length === 0
        ? emptyNote('No decisions yet', 'They appear here once they are recorded and exported.')
        : html`${filtersOf(decisions)}
          <p id="count" role="status">${plural(decisions.length, 'decision')}</p>
          <ol id="rows" class="rows">${decisions.map(rowOf)}</ol>
          <button id="more" type="button" hidden></button>
          <div id="none" class="empty" hidden><h2>No decision matches</h2>
          <p>Search matches words, not meaning. Try fewer words, or other ones.</p>
          <button type="reset" form="filters">Clear the search and filters</button></div>`
    }`;
  return framed(site, { title: 'Decisions', tab: 'index.html', main });
}

function filtersOf(decisions: Decision[]): Html {
  const byStatus = groupBy(decisions, ({ status }) => status);
  const renderChip = (value: string, name: string, count: number): Html =>
    html`<label class="chip ${value}"><input type="radio" name="status" value="${value}"${value === '' && html` checked`}>${name} <span>${count}</span></label>`;
  const scopes = [...new Set(decisions.flatMap(scopesOf))].sort(compareText);
  const globs = decisions.flatMap((decision) => reachesOf(decision).map(({ glob }) => glob));
  const folders = new Set(globs.map((glob) => glob.replace(/(?:^|\/)[^/]*[*?{].*/s, '')));
  const suggested = [...folders].filter(Boolean).sort(compareText).slice(0, MOST_SUGGESTIONS);
  return html`<form id="filters" class="scripted" role="search" autocomplete="off">
    <div class="field large">${LENS}<input id="q" name="q" type="search" placeholder="Search titles, options and text" aria-label="Search the decisions"><kbd>/</kbd></div>
    <input type="hidden" name="all">
    <div class="narrow"><div class="chips" role="radiogroup" aria-label="Status">${renderChip('', 'All', decisions.length)}
    ${CHIPS.map((status) => byStatus.has(status) && renderChip(status, capitalised(status), byStatus.get(status)?.length ?? 0))}</div>
    <div class="places">
    ${globs.length > 0 && html`<label class="field">Path <input name="path" list="folders" placeholder="Any" title="A file or a folder" spellcheck="false" autocapitalize="none"></label><datalist id="folders">${suggested.map((folder) => html`<option value="${folder}"></option>`)}</datalist>`}
    ${scopes.length > 0 && html`<label class="field">Scope <select name="scope"><option value="">Any</option>${scopes.map((scope) => html`<option value="${scope}">${scope}</option>`)}</select></label>`}
    </div></div></form>`;
}

function rowOf(decision: Decision): Html {
  const { id, status, title, chosen, rules, scope, date, ruling, proposal } = decision;
  const facets = JSON.stringify({
    status,
    scopes: scopesOf(decision),
    reaches: reachesOf(decision),
  });
  const options = FATES.map((fate) => {
    const names = decision.rejected.filter((option) => fateOf(option) === fate);
    const [name, tone] = fateName(decision, fate);
    const more = names.length - MOST_OPTIONS;
    const shown = names.slice(0, MOST_OPTIONS).map(({ option }) => excerpt(option, 40));
    return (
      names.length > 0 &&
      html`<span class="fate ${tone}"><b>${name}</b> ${shown.join(' · ')}${more > 0 && ` and ${more} more`}</span> `
    );
  });
  return html`<li id="${id}" data-facets="${facets}"><span class="ref">${labelOf(decision)}</span>
    <div><h2><a href="${pageFileOf(id)}">${phrased(title)}</a></h2>
    ${chosen && html`<p>${phrased(excerpt(chosen, 220))}</p>`}
    <div class="notes">${options}${rules.length > 0 && html`<span class="tag">${plural(rules.length, 'rule')}</span> `}${scope.slice(0, 4).map((name) => html`<span class="tag">#${name}</span> `)}</div></div>
    <div class="state">${statusBadge(decision)} ${dayTag(date ?? ruling?.at ?? proposal.at)}</div></li>`;
}

function scopesOf({ scope }: Decision): string[] {
  return scope.map((name) => name.toLowerCase());
}

function reachesOf(decision: Decision): NamedPlace[] {
  const fromRules = decision.rules.flatMap((rule) =>
    placesOf(rule, decision)
      .filter((glob) => !decision.paths.includes(glob))
      .map((glob) => ({ glob, except: rule.exclude_paths })),
  );
  return [...decision.paths.map((glob) => ({ glob })), ...fromRules];
}
