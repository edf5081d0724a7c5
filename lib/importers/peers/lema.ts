import { isUserError } from '../../domain/errors.js';
import type { JsonObject } from '../../domain/json.js';
import { asText } from '../../domain/json.js';
import { oneLine } from '../../prose/text.js';
import type { Entry, SourceText } from '../entry.js';
import {
  isoDateIn,
  objectsOf,
  type PeerRecord,
  parseObject,
  peerEntry,
  referenceTo,
  textsOf,
} from './json.js';

/**
 * Reads lema's `decisions.jsonl`. The file is append-only, so the last line with an id is the
 * current version of that record.
 */
export function lemaEntries({ path, text }: SourceText, warn: (message: string) => void): Entry[] {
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
  return [...latest].map(([id, record]) => peerEntry(path, record, fromLema(id, record)));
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

function fromLema(id: string, record: JsonObject): PeerRecord {
  const successors = textsOf(record.superseded_by);
  const stated = asText(record.status).toLowerCase() || 'accepted';
  const status = stated === 'accepted' || stated === 'superseded' ? stated : 'proposed';
  const rejected = objectsOf(record.rejected).map(({ option, why }) => ({
    option: asText(option),
    why: asText(why),
  }));
  return {
    key: `lema:${id}`,
    status: successors.length > 0 ? 'superseded' : status,
    title: oneLine(asText(record.title)),
    date: isoDateIn(record.ts),
    chosen: asText(record.chosen),
    rationale: asText(record.rationale),
    rejected: rejected.filter(({ option }) => option !== ''),
    constraints: textsOf(record.constraint),
    consequences: textsOf(record.consequence),
    refs: textsOf(record.refs),
    references: [
      ...textsOf(record.supersedes).map((old) => referenceTo('supersedes', `lema:${old}`)),
      ...successors.map((next) => referenceTo('superseded_by', `lema:${next}`)),
    ],
  };
}
