import { type Decision, followedName, formatLabel } from '../domain/decision.js';
import { UserError } from '../domain/errors.js';
import { stripInvisibles } from '../prose/pasted.js';
import { excerpt } from '../prose/text.js';
import type { Catalog } from './catalog.js';

const MAX_CANDIDATES = 10;

/**
 * Finds a decision by id, id prefix, `12`, `ADR-012` or `ARCH-012`. Each form may come after the
 * `NAME:` of a followed repository. One of our own is also found by the path of its document.
 */
export function findDecision(catalog: Catalog, typed: string | number): Decision {
  const text = String(typed).trim();
  const [first, ...others] = matchDecisions(catalog, text);
  if (!first) {
    throw new UserError('unknown-decision', `No decision matches "${excerpt(text, 80)}".`, {
      hint: /\d/.test(text)
        ? 'Run `git decide list` to see what is here, or `git decide sync` to fetch more.'
        : 'Give its number or its id. `git decide list` shows them, and `git decide search` finds one by its words.',
    });
  }
  if (others.length === 0) return first;
  const rows = [first, ...others].map(({ id, title }) => `\n  ${id}  ${excerpt(title, 70)}`);
  throw new UserError('ambiguous-id', `"${text}" is ambiguous. It could be:${rows.join('')}`, {
    hint: 'Give the id of the one that you mean.',
  });
}

/** Like `findDecision`, but refuses a followed decision. Use it in commands that make changes. */
export function findOwnDecision(catalog: Catalog, typed: string | number): Decision {
  const decision = findDecision(catalog, typed);
  const name = followedName(decision.id);
  if (name === null) return decision;
  throw new UserError(
    'bad-transition',
    `${formatLabel(decision)} belongs to ${name}, which is read-only here.`,
    {
      hint: 'Change it in that repository, or make an exception here with `git decide waive`.',
    },
  );
}

/** Returns the decisions that `typed` could mean: none, one, or the first few of many. */
export function matchDecisions(catalog: Catalog, typed: string): Decision[] {
  if (/\.[a-z]{2,8}$/i.test(typed)) return catalog.where('source', typed.replace(/^\.\//, ''));
  const text = cleanLabel(typed);
  const name = followedName(text);
  const rest = text.slice(name === null ? 0 : name.length + 1).toLowerCase();
  const qualify = (id: string): string => (name === null ? id : `${name}:${id}`);
  const loadDecisions = (ids: string[]): Decision[] =>
    ids
      .sort()
      .slice(0, MAX_CANDIDATES)
      .flatMap((id) => catalog.get(id) ?? []);
  const [, letters, number] =
    /^(?:#|(?!d-)([a-z]{2,10}(?:-[a-z]{2,10}){0,2})(?:[-_ ]| ?#)?)?(\d{1,9})$/.exec(rest) ?? [];
  const start = /^(?:d-([0-9a-f]{1,12})|([0-9a-f]{4,12}))$/.exec(rest);
  const digits = start?.[1] ?? start?.[2];
  // "abc123" is read as the start of an id, not as number 123. "1234" is tried as a number first.
  const matchById = (): Decision[] =>
    digits ? loadDecisions(catalog.completeId(name, `d-${digits}`, 50).map(qualify)) : [];
  if (number === undefined || (digits && /[a-f]/.test(rest))) return matchById();
  const numbered = (['number', 'signed-number'] as const)
    .flatMap((by) => catalog.where(by, Number(number), { followed: name !== null }))
    .filter(({ id }) => followedName(id) === name);
  const found = filterByPrefix(numbered, letters?.toUpperCase());
  const ids = [...new Set(preferSignedNumber(found, Number(number)).map(({ id }) => id))];
  return ids.length > 0 || rest.length < 6 ? loadDecisions(ids) : matchById();
}

/** Removes what comes along when a label is copied from a sentence, as in `(ADR–012),`. */
function cleanLabel(typed: string): string {
  const word = stripInvisibles(typed.slice(0, 300)).normalize('NFKC');
  return word
    .replace(/^(?:[\s"'`“‘«([]|\*\*)+|(?:[\s"'`”’»)\].,:;]|\*\*)+$/g, '')
    .replace(/\p{Pd}/gu, '-');
}

/** Anyone can claim a number, so prefers the decisions whose number a reviewer signed, if any. */
function preferSignedNumber(found: Decision[], typed: number): Decision[] {
  const sure = found.filter(({ number, signed }) => number === typed && signed?.number === typed);
  return sure.length > 0 ? sure : found;
}

/**
 * Keeps the decisions that have the typed prefix. Any other letters name a ticket, unless they are
 * in the file name of a record that an earlier reader imported without its prefix.
 */
function filterByPrefix(numbered: Decision[], typed: string | undefined): Decision[] {
  if (typed === undefined) return numbered;
  const exact = numbered.filter(({ prefix }) => (prefix ?? 'ADR') === typed);
  if (exact.length > 0) return exact;
  if (typed === 'ADR' || typed === 'DECISION') return numbered;
  const label = new RegExp(`(?:^|/)${typed}[-_ ]?\\d`, 'i');
  return numbered.filter(({ prefix, source }) => prefix === null && label.test(source?.path ?? ''));
}
