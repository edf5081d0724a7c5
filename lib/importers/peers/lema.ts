import { isUserError } from '../../domain/errors.js';
import type { JsonObject } from '../../domain/json.js';
import { asText } from '../../domain/json.js';
import { toOneLine } from '../../prose/text.js';
import type { Entry, SourceText } from '../entry.js';
import {
  createPeerEntry,
  createReference,
  extractIsoDate,
  type PeerRecord,
  parseObject,
  toObjectList,
  toStringList,
} from './json.js';

/**
 * Reads lema's `decisions.jsonl`. The file is append-only, so the last line with an id is the
 * current version of that record.
 */
export function readLemaEntries(
  { path, text }: SourceText,
  warn: (message: string) => void,
): Entry[] {
  const latest = new Map<string, JsonObject>();
  const unread: number[] = [];
  text.split('\n').forEach((line, index) => {
    if (line.trim() === '') return;
    const record = readLine(line);
    if (record) latest.set(asText(record.id) || asText(record.title), record);
    else unread.push(index + 1);
  });
  if (unread.length > 0)
    warn(`These lines hold no lema decision: ${unread.slice(0, 20).join(', ')}.`);
  return [...latest].map(([id, record]) =>
    createPeerEntry(path, record, convertLemaRecord(id, record)),
  );
}

function readLine(line: string): JsonObject | null {
  try {
    const record = parseObject(line);
    return asText(record.title) && asText(record.chosen) ? record : null;
  } catch (error) {
    if (isUserError(error)) return null;
    throw error;
  }
}

function convertLemaRecord(id: string, record: JsonObject): PeerRecord {
  const successors = toStringList(record.superseded_by);
  const stated = asText(record.status).toLowerCase() || 'accepted';
  const status = stated === 'accepted' || stated === 'superseded' ? stated : 'proposed';
  const rejected = toObjectList(record.rejected).map(({ option, why }) => ({
    option: asText(option),
    why: asText(why),
  }));
  return {
    key: `lema:${id}`,
    status: successors.length > 0 ? 'superseded' : status,
    title: toOneLine(asText(record.title)),
    date: extractIsoDate(record.ts),
    chosen: asText(record.chosen),
    rationale: asText(record.rationale),
    rejected: rejected.filter(({ option }) => option !== ''),
    constraints: toStringList(record.constraint),
    consequences: toStringList(record.consequence),
    refs: toStringList(record.refs),
    references: [
      ...toStringList(record.supersedes).map((old) => createReference('supersedes', `lema:${old}`)),
      ...successors.map((next) => createReference('superseded_by', `lema:${next}`)),
    ],
  };
}
