// What happened to a decision, as its own page and the timeline show it.
import { type Decision, formatLabel, type Status } from '../../domain/decision.js';
import { type FieldChange, listFieldChanges } from '../../prose/changes.js';
import { nameRuling } from '../../prose/wording.js';
import { type Html, html } from '../html.js';
import type { Moment, Revised, SiteData } from '../site.js';
import { renderWaiverBadge, renderWaiverEnd, renderWaiverScope } from './enforcement.js';
import { formatActor, renderDay, renderInlineText } from './parts.js';

const MOMENT_LABELS: Record<Moment['what'], [words: string, tone: Status | 'waived' | 'plain']> = {
  dated: ['Dated', 'plain'],
  proposed: ['Proposed', 'proposed'],
  revised: ['Proposal revised', 'proposed'],
  amended: ['Amendment proposed', 'proposed'],
  accepted: ['Accepted', 'accepted'],
  rejected: ['Rejected', 'rejected'],
  'amendment-accepted': ['Amendment accepted', 'accepted'],
  'amendment-rejected': ['Amendment rejected', 'rejected'],
  deprecated: ['Deprecated', 'deprecated'],
  superseded: ['Marked as superseded', 'superseded'],
  waived: ['Waived', 'waived'],
  revoked: ['Waiver revoked', 'waived'],
  undone: ['Undone', 'plain'],
  purged: ['Purged', 'rejected'],
  'partly-purged': ['Part of its history purged', 'rejected'],
};

/** A change with more lines than this starts folded in the history. */
const MAX_OPEN_LINES = 8;

export function getMomentTone({ what, counts }: Moment): string {
  return counts ? MOMENT_LABELS[what][1] : 'plain';
}

/**
 * Renders a line such as "Waived by Ann for `src/**`, until 5 Mar 2026: the reason". `words`
 * replaces the moment's usual label.
 */
export function renderMoment(
  site: SiteData,
  moment: Moment,
  words = MOMENT_LABELS[moment.what][0],
): Html {
  const { what, by, waiver, revised, reason, counts, file } = moment;
  const fields = revised ? listChanges(site, revised).map(({ field }) => field) : [];
  const whyNotCounted = file === 'missing' ? 'it has no merged file' : 'no reviewer signed it';
  const tags = [
    moment.waits && 'Waits for a ruling',
    moment.isUndone && 'Later undone',
    !counts && `Not counted: ${whyNotCounted}`,
    counts && file === 'unmerged' && 'Not merged yet',
  ];
  const parts = [
    by && ` by ${formatActor(moment)}`,
    what === 'undone' && `: ${nameRuling(moment.undoes)}`,
    waiver && html` for ${renderWaiverScope(waiver)}`,
    waiver && what !== 'revoked' && html`, ${renderWaiverEnd(waiver)}`,
    fields.length > 0 && `, changing ${fields.map((field) => `“${field}”`).join(', ')}`,
    reason && html`: <q>${renderInlineText(reason)}</q>`,
    waiver && what !== 'revoked' && !moment.isUndone && html` ${renderWaiverBadge(site, waiver)}`,
    tags.map((tag) => tag && html` <span class="tag">${tag}</span>`),
  ];
  return html`<b class="${getMomentTone(moment)}">${words}</b>${parts}`;
}

export function renderHistory(site: SiteData, { id }: Decision): Html[] {
  const moments = (site.moments.get(id) ?? []).filter(({ what }) => what !== 'dated');
  return moments.map((moment) => {
    // The amendment that waits has a section of its own.
    const changes = moment.revised && !moment.waits ? listChanges(site, moment.revised) : [];
    const lines = changes.flatMap(({ removed, added }) => [...removed, ...added]);
    return html`<li class="${getMomentTone(moment)}"><div><p>${renderMoment(site, moment)}</p>
      ${lines.length > 0 && html`<details${lines.length <= MAX_OPEN_LINES && html` open`}><summary>The changes</summary>${renderChanges(changes)}</details>`}</div>${renderDay(moment.at)}</li>`;
  });
}

export function renderWaitingAmendment(site: SiteData, { id }: Decision): Html | undefined {
  const revised = site.waiting.get(id);
  return revised && renderChanges(listChanges(site, revised));
}

function listChanges({ decisions }: SiteData, { before, after }: Revised): FieldChange[] {
  return listFieldChanges(before, after, (id) =>
    formatLabel(decisions.get(id) ?? { id, number: null, prefix: null }),
  );
}

function renderChanges(changes: FieldChange[]): Html {
  if (changes.length === 0) return html`<p class="aside">Only the order or spacing differs.</p>`;
  const items = changes.map(
    ({ field, removed, added }) =>
      html`<li><b>${field}</b><div>${removed.map((line) => html`<del class="rejected">${line}</del>`)}${added.map((line) => html`<ins class="accepted">${line}</ins>`)}</div></li>`,
  );
  return html`<ul class="cards changes">${items}</ul>`;
}
