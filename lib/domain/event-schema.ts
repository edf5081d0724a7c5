import { EDGE_TYPES, KINDS, STATUSES } from './decision.js';
import { chooseEventFormat, type EventBody, type EventType, FORMAT_VERSION } from './event.js';
import { isObject, type JsonObject } from './json.js';
import { type FieldForm, RULE_FIELD_NAMES, RULE_FIELDS, RULE_KINDS } from './rule.js';

/**
 * Returns the path of the first wrong field, starting with a dot, or null if the value is valid.
 */
type Check = (value: unknown) => string | null;

const satisfying =
  (test: (value: unknown) => boolean): Check =>
  (value) =>
    test(value) ? null : '';
const optional =
  (check: Check): Check =>
  (value) =>
    value === undefined || value === null ? null : check(value);
const oneOf = (values: readonly unknown[]): Check => satisfying((value) => values.includes(value));
const matching = (pattern: RegExp): Check =>
  satisfying((value) => typeof value === 'string' && pattern.test(value));

function listOf(check: Check): Check {
  return (value) => {
    if (!Array.isArray(value)) return '';
    const index = value.findIndex((item) => check(item) !== null);
    return index < 0 ? null : `.${index}${check(value[index])}`;
  };
}

function shape(fields: Record<string, Check>): Check {
  return (value) => {
    if (!isObject(value)) return '';
    for (const name in fields) {
      const path = (fields[name] as Check)(value[name]);
      if (path !== null) return `.${name}${path}`;
    }
    return null;
  };
}

const text = satisfying((value) => typeof value === 'string');
const texts = listOf(text);
const count = satisfying((value) => Number.isSafeInteger(value) && Number(value) >= 0);
const day = matching(/^\d{4}-\d\d-\d\d$/);
const hash = matching(/^[0-9a-f]{64}$/);
const objectId = matching(/^(?:[0-9a-f]{40}|[0-9a-f]{64})$/);
const decisionId = matching(/^(?:[\w.-]+:)?d-[0-9a-f]{12}$/);
const edge = shape({ type: oneOf(EDGE_TYPES), to: decisionId });

const fileExample = shape({ path: text, content: text });
const examples = optional(listOf((value) => (text(value) === null ? null : fileExample(value))));

function buildRuleFieldCheck(form: FieldForm): Check {
  if (form.holds === 'choice') return oneOf(form.of);
  if (form.holds === 'choices') return listOf(oneOf(form.of));
  if (form.holds === 'examples') return shape({ breaks: examples, passes: examples });
  return { globs: texts, values: texts, text, flag: oneOf([true]) }[form.holds];
}

const rule = shape({
  kind: oneOf(RULE_KINDS),
  value: matching(/\S/),
  ...Object.fromEntries(
    RULE_FIELD_NAMES.map((name) => [name, optional(buildRuleFieldCheck(RULE_FIELDS[name]))]),
  ),
});

const content = shape({
  kind: optional(oneOf(KINDS)),
  title: text,
  date: optional(day),
  chosen: optional(text),
  rationale: optional(text),
  body: optional(text),
  rejected: optional(listOf(shape({ option: text, why: text }))),
  constraints: optional(texts),
  consequences: optional(texts),
  refs: optional(texts),
  scope: optional(texts),
  paths: optional(texts),
  rules: optional(listOf(rule)),
  edges: optional(listOf(edge)),
});

const revisionBody = shape({
  content,
  evidence: optional(listOf(shape({ quote: text, source: text, line: optional(count) }))),
  origin: optional(satisfying((value) => isObject(value) && texts(Object.values(value)) === null)),
});

const BODIES: Record<EventType, Check> = {
  proposed: revisionBody,
  amended: revisionBody,
  imported: shape({
    content,
    path: text,
    hash: text,
    number: optional(count),
    prefix: optional(matching(/^[A-Z][A-Z-]{0,40}$/)),
    status: oneOf(STATUSES),
    reader: optional(count),
  }),
  renamed: shape({ path: text }),
  accepted: shape({ revision: hash, number: optional(count), reason: optional(text) }),
  rejected: shape({ revision: hash, reason: text }),
  deprecated: shape({ revision: hash, reason: optional(text) }),
  superseded: shape({ revision: hash, successor: decisionId, reason: optional(text) }),
  connected: shape({ edge }),
  renumbered: shape({ number: count }),
  waived: shape({
    paths: texts,
    reason: text,
    until: optional(day),
    change: optional(listOf(shape({ rule: text, path: optional(text), patches: texts }))),
    base: optional(objectId),
  }),
  revoked: shape({ waiver: text, reason: optional(text) }),
  linked: shape({ commit: objectId, patches: optional(texts) }),
  endorsed: shape({ events: listOf(hash) }),
  purged: shape({ events: listOf(hash), reason: text }),
};

const position = shape({ decision: decisionId, after: listOf(hash) });

const envelope = shape({
  v: satisfying(isKnownFormat),
  type: text,
  by: optional(shape({ name: text, email: text, via: text, agent: optional(text) })),
  at: optional(text),
  sig: optional(text),
});

function isKnownFormat(v: unknown): boolean {
  return Number.isInteger(v) && Number(v) >= 1 && Number(v) <= FORMAT_VERSION;
}

/**
 * True for an event that a later release may have written: it has a higher version or a new type.
 */
export function isFromLaterRelease({ v, type }: JsonObject): boolean {
  if (typeof v === 'number' && v > FORMAT_VERSION) return true;
  return isKnownFormat(v) && typeof type === 'string' && !Object.hasOwn(BODIES, type);
}

/** True if an event names its decision and its predecessors, as events of every format must. */
export function hasPosition(value: unknown): value is { decision: string; after: string[] } {
  return position(value) === null;
}

/**
 * Returns the first missing or wrong field of an event in a known format, or null if the event is
 * valid.
 */
export function findWrongField(value: JsonObject): string | null {
  const path = envelope(value) ?? position(value) ?? BODIES[value.type as EventType](value);
  if (path !== null) return path.slice(1);
  if (value.type === 'waived' && value.change) {
    if (Number(value.v) < 3) return 'v';
    if (String(value.paths) !== '') return 'paths';
  }
  // If `v` is too low for the event's rules, an earlier release would read the event and misjudge
  // them.
  const hasRules = /^(?:proposed|amended|imported)$/.test(String(value.type));
  return hasRules && chooseEventFormat(value as unknown as EventBody) > Number(value.v)
    ? 'v'
    : null;
}
