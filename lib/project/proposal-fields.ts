import type { SearchTerms } from '../domain/cards.js';
import {
  type Content,
  EDGE_TYPES,
  type Edge,
  type EdgeType,
  KINDS,
  type RejectedOption,
} from '../domain/decision.js';
import { UserError } from '../domain/errors.js';
import { isObject, type JsonObject } from '../domain/json.js';
import { LIMITS, overLimitError, requireShallow, requireSize } from '../domain/limits.js';
import { excerpt, isIsoDate, toOneLine } from '../prose/text.js';
import { normalizeTypedGlob, type TypingContext } from '../rules/grammar/typed.js';
import { parseTypedRule } from '../rules/grammar.js';
import { findSecretsInData } from '../store/secrets.js';

/**
 * The checked fields of a proposal or amendment. Edge targets are still as the user typed them.
 * `terms` also holds the terms of the rejected options, because terms are never stored in events.
 */
export type Fields = Partial<
  Omit<Content, 'edges'> & Record<LinkType, string[]> & { terms: Partial<SearchTerms> }
>;

export type LinkType = Exclude<EdgeType, 'superseded_by'>;
export const LINK_TYPES = EDGE_TYPES.filter((type) => type !== 'superseded_by');

type FieldReader = (value: unknown, name: string, typing: TypingContext) => unknown;

const readText = (value: unknown, name: string): string => {
  if (typeof value === 'object' && value !== null) throw badInputError(`${name} must be text.`);
  return String(value ?? '')
    .replace(/\r\n?/g, '\n')
    .trim();
};
const createListReader =
  <T>(read: (item: unknown, name: string, typing: TypingContext) => T | Promise<T>): FieldReader =>
  (value, name, typing) => {
    const items = [value ?? []].flat().filter((item) => item !== '' && item !== null);
    return Promise.all(items.map((item) => read(item, name, typing)));
  };

const READERS: Record<keyof Fields, FieldReader> = {
  kind: readKind,
  title: (value, name) => readText(value, name).replace(/\s+/g, ' '),
  date: (value, name) => readDay(readText(value, name)),
  chosen: readText,
  rationale: readText,
  body: readText,
  rejected: createListReader(readRejectedOption),
  constraints: createListReader(readText),
  consequences: createListReader(readText),
  refs: createListReader(readText),
  scope: createListReader(readText),
  paths: createListReader((item, name, typing) => normalizeTypedGlob(readText(item, name), typing)),
  rules: createListReader((item, name, typing) =>
    parseTypedRule(isObject(item) ? item : readText(item, name), typing),
  ),
  supersedes: createListReader(readText),
  depends_on: createListReader(readText),
  related_to: createListReader(readText),
  terms: (value, name) => ({ subject: readTerms(value, name) }),
};

/**
 * Keys that `show --json` prints besides the fields. They are ignored, so that its output can be
 * proposed again.
 */
const RECORD_ONLY_KEYS =
  /^(?:id|number|prefix|status|waivers|source|proposal|ruling|amendment|raced|uncounted|links|imports|local|advisory)$/;

/** Checks what a person or an agent gave, from flags, a file, an editor or a tool call. */
export async function readFields(given: JsonObject, typing: TypingContext = {}): Promise<Fields> {
  requireShallow('the proposal', given);
  const fields: JsonObject = {};
  for (const [key, value] of Object.entries(convertEdgesToLists(given))) {
    // Beside `refs`, `ref` is the label that `show --json` prints, and not their singular.
    if (value === undefined || RECORD_ONLY_KEYS.test(key) || (key === 'ref' && 'refs' in given))
      continue;
    const name = resolveFieldName(key);
    const raw = typeof value === 'string' ? value : JSON.stringify(value);
    requireSize(`The ${name} field`, raw, name === 'title' ? LIMITS.titleBytes : LIMITS.fieldBytes);
    fields[name] = await READERS[name](value, name, typing);
    await refuseSecrets(name, fields[name]);
  }
  return separateOptionTerms(fields as Fields);
}

function separateOptionTerms(fields: Fields): Fields {
  const given: (RejectedOption & { terms?: string[] })[] = fields.rejected ?? [];
  const options = given.flatMap(({ option, terms }) => (terms ? { option, terms } : []));
  const terms = { ...fields.terms, options };
  // Half of the card's size is kept for the rest, which is at most one id per card that it
  // replaces.
  requireSize('The list of terms', JSON.stringify(terms), LIMITS.cardBytes / 2);
  if (options.length === 0) return fields;
  return { ...fields, terms, rejected: given.map(({ terms: _, ...option }) => option) };
}

/** Reads a list of terms. A comma or a line break within an item also separates terms. */
function readTerms(value: unknown, name: string): string[] {
  const items = [value ?? []].flat().flatMap((item) => readText(item, name).split(/[,\n]/));
  const terms = [...new Set(items.map(toOneLine).filter(Boolean))];
  const hint = 'A term is a word or a short phrase that someone would search for.';
  const long = terms.find((term) => term.length > LIMITS.termLength);
  if (long)
    throw overLimitError(
      `The term "${excerpt(long, 40)}"`,
      `${LIMITS.termLength} characters`,
      hint,
    );
  if (terms.length > LIMITS.terms)
    throw overLimitError(
      `The ${name} field`,
      `${LIMITS.terms} terms`,
      'Keep the ten or so most useful ones.',
    );
  return terms;
}

/** The log is permanent, so anything that looks like a credential is refused. */
async function refuseSecrets(name: string, value: unknown): Promise<void> {
  const [secret] = await findSecretsInData(value);
  if (!secret) return;
  throw new UserError(
    'secret',
    `The ${name} field holds what looks like a credential (${secret.kind}).`,
    {
      hint: 'Nothing was written, since the log is shared and permanent. Remove it, or use a placeholder such as <token>.',
    },
  );
}

/** Reads a ruling's reason, with the same checks as any other field. */
export async function readReason(reason: string | undefined): Promise<string | undefined> {
  const trimmed = reason?.trim();
  if (!trimmed) return undefined;
  requireSize('The reason', trimmed, LIMITS.fieldBytes);
  await refuseSecrets('reason', trimmed);
  return trimmed;
}

function convertEdgesToLists({ edges, ...given }: JsonObject): JsonObject {
  const listed = (Array.isArray(edges) ? edges : []).filter(isObject) as unknown as Edge[];
  const targets = (type: LinkType): string[] =>
    listed.filter((edge) => edge.type === type).map(({ to }) => to);
  const lists = listed.length > 0 ? LINK_TYPES.map((type) => [type, targets(type)]) : [];
  return { ...Object.fromEntries(lists), ...given };
}

/** Accepts any letter case, and the singular of a list's name. */
function resolveFieldName(key: string): keyof Fields {
  const plain = key.trim().toLowerCase().replace(/[ -]/g, '_');
  const name = [plain, `${plain}s`, `${plain}ed`].find((candidate) =>
    Object.hasOwn(READERS, candidate),
  );
  if (name) return name as keyof Fields;
  throw badInputError(
    `A decision has no field "${excerpt(key, 40)}".`,
    `The fields are ${Object.keys(READERS).join(', ')}.`,
  );
}

function readKind(value: unknown, name: string): string {
  const kind = readText(value, name).toLowerCase() || 'decision';
  if (KINDS.some((known) => known === kind)) return kind;
  throw badInputError(
    `"${excerpt(kind, 40)}" is not a kind.`,
    `The kinds are ${KINDS.join(', ')}.`,
  );
}

/** Returns a day as YYYY-MM-DD, however it was written, or null for the empty string. */
export async function readDay(
  given: string,
  hint = 'Write it year first, as YYYY-MM-DD.',
): Promise<string | null> {
  if (given === '' || isIsoDate(given)) return given || null;
  const { readDate } = await import('../importers/dates.js');
  const date = readDate(given);
  if (date !== null && date !== 'ambiguous') return date;
  const cause = date === null ? 'is not a day' : 'is ambiguous';
  throw badInputError(`The date "${excerpt(given, 40)}" ${cause}.`, hint);
}

/**
 * Reads `{option, why}`, `{Redis: why}` or "option: why". A colon with no space after it is part of
 * the name.
 */
function readRejectedOption(item: unknown, name: string): RejectedOption {
  const given = isObject(item) ? item : { option: item };
  const [pair, ...more] = 'option' in given ? [] : Object.entries(given);
  const whole = readText(pair?.[0] ?? given.option, name);
  const reason = pair ? pair[1] : given.why;
  const split = reason === undefined ? /^(.*?):(?:\s+|$)(.*)$/s.exec(whole) : null;
  const option = split ? (split[1] ?? '') : whole;
  const why = split ? split[2] : reason;
  if (option.trim() === '' || more.length > 0) {
    throw badInputError(
      'A rejected option needs a name.',
      'Write it as "Redis: it needs another server".',
    );
  }
  const unsure = String(given.unsure) === 'true';
  const deferred = unsure || String(given.deferred) === 'true';
  const flags = { ...(deferred && { deferred }), ...(unsure && { unsure }) };
  const terms = !pair &&
    given.terms !== undefined && { terms: readTerms(given.terms, `${name}.terms`) };
  return { option: toOneLine(option), why: readText(why, `${name}.why`), ...flags, ...terms };
}

function badInputError(
  message: string,
  hint = 'Run `git decide help propose` for the fields.',
): UserError {
  return new UserError('bad-input', message, { hint });
}
