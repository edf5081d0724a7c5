/** The fields of a document that a term can occur in, most significant first. */
const FIELDS = ['title', 'chosen', 'rejected', 'scope', 'rationale', 'body', 'terms'] as const;

export type IndexedField = (typeof FIELDS)[number];

// A payload packs three numbers. From the lowest bits up, they are a bit for each field that holds
// the term, the term's weight in the short fields, and its weight in running text, which the ranker
// scales by length.
const FIELD_BITS = 8;
const WEIGHT_BITS = 12;
const MAX_WEIGHT_STEPS = 2 ** WEIGHT_BITS - 1;
const STEPS_PER_UNIT = 32;
const ALL_FIELDS = 2 ** FIELD_BITS - 1;

/**
 * A stem from a decision's search terms is indexed under a separate key, so that a ranking can
 * leave it out.
 */
export function searchTermKey(stem: string): string {
  return `~${stem}`;
}

export function fieldBit(field: IndexedField): number {
  return 1 << FIELDS.indexOf(field);
}

export function packPayload(fieldBits: number, short: number, running: number): number {
  const weights = quantise(short) | (quantise(running) << WEIGHT_BITS);
  return (fieldBits | (weights << FIELD_BITS)) >>> 0;
}

export function listPayloadFields(payload: number): IndexedField[] {
  return FIELDS.filter((field) => payload & fieldBit(field));
}

export function shortWeight(payload: number): number {
  return ((payload >>> FIELD_BITS) & MAX_WEIGHT_STEPS) / STEPS_PER_UNIT;
}

export function runningWeight(payload: number): number {
  return (payload >>> (FIELD_BITS + WEIGHT_BITS)) / STEPS_PER_UNIT;
}

export function addPayloads(a: number, b: number): number {
  const short = shortWeight(a) + shortWeight(b);
  return packPayload((a | b) & ALL_FIELDS, short, runningWeight(a) + runningWeight(b));
}

/**
 * Returns what two terms' payloads have in common, which is the most that a phrase of both can
 * have.
 */
export function intersectPayloads(a: number, b: number): number {
  const short = Math.min(shortWeight(a), shortWeight(b));
  const running = Math.min(runningWeight(a), runningWeight(b));
  return packPayload(a & b & ALL_FIELDS || fieldBit('body'), short, running);
}

/** Returns the payload of `key` in a list of key and payload pairs, or 0. */
export function findPayload(pairs: Uint32Array, key: number): number {
  let index = pairs.indexOf(key);
  while (index % 2 === 1) index = pairs.indexOf(key, index + 1);
  return index < 0 ? 0 : (pairs[index + 1] as number);
}

function quantise(weight: number): number {
  return Math.min(MAX_WEIGHT_STEPS, Math.ceil(weight * STEPS_PER_UNIT));
}
