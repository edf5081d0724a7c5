import { type Content, completeContent, type Status } from '../../domain/decision.js';
import { getErrorMessage, UserError } from '../../domain/errors.js';
import { asText, canonicalJson, isObject, type JsonObject } from '../../domain/json.js';
import { requireShallow } from '../../domain/limits.js';
import { isIsoDate } from '../../prose/text.js';
import { sha256 } from '../../system/hash.js';
import type { ParsedRecord } from '../adr.js';
import { deriveImportId, type Entry } from '../entry.js';
import type { Reference } from '../references.js';

export function parseObject(text: string): JsonObject {
  const value = parseJson(text);
  requireShallow('the JSON', value);
  if (isObject(value)) return value;
  throw new UserError('bad-input', 'It is not a JSON object.', { hint: 'Check the file.' });
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const hint = 'Repair it, and import again.';
    throw new UserError('bad-input', `It is not valid JSON: ${getErrorMessage(error)}.`, { hint });
  }
}

export function toStringList(value: unknown): string[] {
  return [value].flat().map(asText).filter(Boolean);
}

export function toObjectList(value: unknown): JsonObject[] {
  return Array.isArray(value) ? value.filter(isObject) : [];
}

/** Another tool's record, converted to our fields. */
export interface PeerRecord extends Partial<Content> {
  /** The tool's name and its id for the record. */
  key: string;
  title: string;
  status: Status;
  declined?: boolean;
  number?: number | null;
  references?: Reference[];
  constraintsSection?: string;
  warnings?: string[];
}

export function createReference(type: Reference['type'], key: string): Reference {
  return { type, id: deriveImportId(key), file: null, number: null };
}

/**
 * The entry's hash covers only this record, so that editing it does not affect the other records in
 * the file.
 */
export function createPeerEntry(path: string, source: JsonObject, record: PeerRecord): Entry {
  const {
    key,
    status,
    declined,
    number = null,
    references = [],
    constraintsSection = '',
    warnings = [],
  } = record;
  const read = (): ParsedRecord => ({
    number,
    status,
    declined,
    content: completeContent(record),
    references,
    constraintsSection,
    warnings,
  });
  return {
    path,
    id: deriveImportId(key),
    hash: sha256(canonicalJson(source)),
    files: [path],
    read,
  };
}

/** Returns the YYYY-MM-DD date that a value starts with, or null. */
export function extractIsoDate(value: unknown): string | null {
  const day = asText(value).slice(0, 10);
  return isIsoDate(day) ? day : null;
}
