// Works out what a reviewer's signature on a draft will do, by folding the log with and without the
// draft.
import {
  type Decision,
  formatLabel,
  isInForce,
  type Named,
  rejectsItsSubject,
  type Status,
  toNamed,
} from '../domain/decision.js';
import { isSignable } from '../domain/event.js';
import { exactText, formatFieldLines, formatWaiverTerms } from '../prose/wording.js';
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
  signsEarlierContent: boolean;
}

/**
 * The fields shown when a decision comes into force or leaves it. An amendment shows all fields.
 */
const BINDING_FIELDS = ['Chosen', 'Rejected', 'Rules', 'Paths', 'Constraints', 'Source', 'Waivers'];

export function previewSigning(draft: Draft): Signing {
  const events = draft.added.map(({ event }) => event);
  const written = new Set(draft.added.map(({ id }) => id));
  const ids = new Set(events.filter(isSignable).map(({ decision }) => decision));
  const borrows = events.some((event) => {
    if (event.type !== 'accepted') return event.type === 'endorsed';
    const before = draft.catalog.get(event.decision);
    return before !== null && !(isInForce(before) && written.has(event.revision));
  });
  return {
    effects: [...ids].flatMap((id) => describeEffect(draft, id)),
    signsEarlierContent: borrows,
  };
}

function describeEffect(draft: Draft, id: string): RulingEffect[] {
  const before = draft.catalog.get(id);
  const after = draft.get(id);
  if (!after) return [];
  const name = (to: string): string =>
    formatLabel(draft.get(to) ?? { id: to, number: null, prefix: null });
  const old = formatBindingFields(before, name);
  const fresh = formatBindingFields(after, name);
  const fields = old && fresh ? Object.keys(fresh) : BINDING_FIELDS;
  // A waiver on a proposal binds nobody yet, but it is still signed, so it is shown.
  const isEverBinding = old !== null || fresh !== null;
  const from = isEverBinding ? old : formatWaiverField(before);
  const to = isEverBinding ? fresh : formatWaiverField(after);
  const changes = fields
    .map((field) => diffField(field, from?.[field] ?? [], to?.[field] ?? []))
    .filter(({ removed, added }) => removed.length + added.length > 0);
  const was = before?.status ?? null;
  return changes.length > 0 || was !== after.status ? [{ ...toNamed(after), was, changes }] : [];
}

type LinesByField = Record<string, string[]>;

function formatBindingFields(
  decision: Decision | null,
  name: (id: string) => string,
): LinesByField | null {
  if (!decision || !(isInForce(decision) || rejectsItsSubject(decision))) return null;
  const { source } = decision.signed ?? decision;
  return {
    ...formatFieldLines(decision, name),
    Source: source ? [exactText(source.path)] : [],
    ...formatWaiverField(decision),
  };
}

function formatWaiverField(decision: Decision | null): LinesByField {
  return {
    Waivers: decision?.waivers.filter(({ revoked }) => !revoked).map(formatWaiverTerms) ?? [],
  };
}

function diffField(field: string, before: string[], after: string[]): FieldChange {
  const oldLines = new Set(before);
  const newLines = new Set(after);
  return {
    field,
    removed: before.filter((line) => !newLines.has(line)),
    added: after.filter((line) => !oldLines.has(line)),
  };
}
