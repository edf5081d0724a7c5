import { isObject, type JsonObject } from '../../domain/json.js';
import { findSpeaker } from '../formats/role-records.js';
import { RECORD_FORMATS } from '../formats.js';
import type { Message } from '../message.js';
import { JsonSplitter, type RawRecord } from './json-splitter.js';

const SESSION_KEYS = ['session_id', 'sessionId', 'conversation_id', 'run_id', 'runId'];

/** Reads JSONL, arrays and wrapper objects. */
export class JsonReader {
  session: string | null = null;
  private readonly splitter = new JsonSplitter();
  private readonly formats = RECORD_FORMATS.map((format) => ({ format, reader: format.open() }));
  private unparsed = 0;

  get skipped(): number {
    return this.splitter.skipped + this.unparsed;
  }

  get clipped(): number {
    return this.splitter.clipped;
  }

  push(piece: string): Message[] {
    return this.splitter.push(piece).flatMap((record) => this.read(record));
  }

  end(): Message[] {
    this.splitter.end();
    return this.formats.flatMap(({ reader }) => reader.end?.() ?? []);
  }

  private read({ json, line }: RawRecord): Message[] {
    const record = this.parse(json);
    this.session ??= findSessionId(record);
    const found = this.formats.find(({ format }) => format.recognises(record));
    return found?.reader.read(record, line) ?? [];
  }

  private parse(json: string): JsonObject {
    try {
      const value: unknown = JSON.parse(json);
      return isObject(value) ? value : {};
    } catch {
      this.unparsed++;
      return {};
    }
  }
}

function findSessionId(record: JsonObject): string | null {
  const { type, payload, metadata } = record;
  if (type === 'session_meta' && isObject(payload)) return findFirstId(payload, ['id']);
  const named =
    findFirstId(record, SESSION_KEYS) ??
    (isObject(metadata) ? findFirstId(metadata, SESSION_KEYS) : null);
  // The splitter leaves null in place of a wrapper's list. Any other `id` belongs to a message.
  const isWrapper = 'id' in record && !findSpeaker(record) && Object.values(record).includes(null);
  return named ?? (isWrapper ? findFirstId(record, ['id']) : null);
}

function findFirstId(record: JsonObject, keys: string[]): string | null {
  for (const key of keys) {
    const name = record[key];
    if (name && (typeof name === 'string' || typeof name === 'number')) return String(name);
  }
  return null;
}
