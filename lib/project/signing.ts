// Works out what a reviewer's signature on a draft will do, by folding the log with and without the
// draft.
import {
  type Decision,
  isInForce,
  labelOf,
  type Named,
  namedOf,
  rejectsItsSubject,
  type Status,
} from '../domain/decision.js';
import { isSignable } from '../domain/event.js';
import { exactText, fieldLines, waiverTerms } from '../prose/wording.js';
import type { Draft } from './draft.js';

export interface FieldChange {
  field: string;
  removed: string[];
  added: string[];
}

export interface RulingEffect extends Named {
  /** The status before the draft, or null for a new decision. */
  was: Status | null;
  /** The differences between what binds now and what will bind afterwards. */
  changes: FieldChange[];
}

export interface Signing {
  effects: RulingEffect[];
  /**
   * True if the draft accepts or endorses content that this command did not write, and that anyone
   * may therefore have written.
   */
  borrows: boolean;
}

/**
 * The fields shown when a decision comes into force or leaves it. An amendment shows all fields.
 */
const BINDING = ['Chosen', 'Rejected', 'Rules', 'Paths', 'Constraints', 'Source', 'Waivers'];

export function signingOf(draft: Draft): Signing {
  const events = draft.added.map(({ event }) => event);
  const written = new Set(draft.added.map(({ id }) => id));
  const ids = new Set(events.filter(isSignable).map(({ decision }) => decision));
  const borrows = events.some((event) => {
    if (event.type !== 'accepted') return event.type === 'endorsed';
    const before = draft.catalog.get(event.decision);
    return before !== null && !(isInForce(before) && written.has(event.revision));
  });
  return { effects: [...ids].flatMap((id) => effectOn(draft, id)), borrows };
}

function effectOn(draft: Draft, id: string): RulingEffect[] {
  const before = draft.catalog.get(id);
  const after = draft.get(id);
  if (!after) return [];
  const name = (to: string): string =>
    labelOf(draft.get(to) ?? { id: to, number: null, prefix: null });
  const old = bindingLines(before, name);
  const fresh = bindingLines(after, name);
  const fields = old && fresh ? Object.keys(fresh) : BINDING;
  // A waiver on a proposal binds nobody yet, but it is still signed, so it is shown.
  const isEverBinding = old !== null || fresh !== null;
  const from = isEverBinding ? old : waiverLines(before);
  const to = isEverBinding ? fresh : waiverLines(after);
  const changes = fields
    .map((field) => changeOf(field, from?.[field] ?? [], to?.[field] ?? []))
    .filter(({ removed, added }) => removed.length + added.length > 0);
  const was = before?.status ?? null;
  return changes.length > 0 || was !== after.status ? [{ ...namedOf(after), was, changes }] : [];
}

type Lines = Record<string, string[]>;

function bindingLines(decision: Decision | null, name: (id: string) => string): Lines | null {
  if (!decision || !(isInForce(decision) || rejectsItsSubject(decision))) return null;
  const { source } = decision.signed ?? decision;
  return {
    ...fieldLines(decision, name),
    Source: source ? [exactText(source.path)] : [],
    ...waiverLines(decision),
  };
}

function waiverLines(decision: Decision | null): Lines {
  return { Waivers: decision?.waivers.filter(({ revoked }) => !revoked).map(waiverTerms) ?? [] };
}

function changeOf(field: string, before: string[], after: string[]): FieldChange {
  const oldLines = new Set(before);
  const newLines = new Set(after);
  return {
    field,
    removed: before.filter((line) => !newLines.has(line)),
    added: after.filter((line) => !oldLines.has(line)),
  };
}
