// The small pieces that several pages show.
import { type Decision, formatLabel } from '../../domain/decision.js';
import { capitalise, isIsoDate } from '../../prose/text.js';
import { authorText } from '../../prose/wording.js';
import { type Fragment, type Html, html } from '../html.js';
import type { Moment } from '../site.js';

const MONTHS =
  'January February March April May June July August September October November December'.split(
    ' ',
  );

export function renderStatusBadge({ status }: Pick<Decision, 'status'>): Html {
  return html`<span class="badge ${status}">${capitalise(status)}</span>`;
}

/** `folder` is the path to the decisions' pages. */
export function renderDecisionLink(decision: Decision, folder = ''): Html {
  return html`<a class="cites" href="${folder}${decision.id}.html"><span class="ref">${formatLabel(decision)}</span> ${decision.title}</a>`;
}

/** Returns the date part of an ISO time, or null if there is none. */
export function extractDay(time: string | null): string | null {
  return time !== null && isIsoDate(time.slice(0, 10)) ? time.slice(0, 10) : null;
}

export function getMonthName(day: string): string {
  return MONTHS[Number(day.slice(5, 7)) - 1] ?? '';
}

/** Renders a date such as "5 Mar 2026". */
export function renderDay(time: string | null): Html | null {
  const day = extractDay(time);
  if (day === null) return null;
  return html`<time datetime="${day}">${Number(day.slice(8))} ${getMonthName(day).slice(0, 3)} ${day.slice(0, 4)}</time>`;
}

/** Renders a short field. The field is plain text, in which people mark code with backticks. */
export function renderInlineText(text: string): Fragment {
  return text
    .split(/`([^`\n]+)`/)
    .map((part, index) => (index % 2 ? html`<code>${part}</code>` : part));
}

export function renderCodeList(values: string[]): Fragment {
  return values.map((value, index) => html`${index > 0 && ', '}<code>${value}</code>`);
}

/** Returns a name, and never an email address, because the site may be public. */
export function formatActor({ by, signer }: Pick<Moment, 'by' | 'signer'>): string {
  return signer === null ? authorText(by) : `${signer} (signed)`;
}

export function renderEmptyNote(title: string, text: string): Html {
  return html`<div class="empty"><h2>${title}</h2><p>${text}</p></div>`;
}
