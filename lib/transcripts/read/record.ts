import { isObject, type JsonObject } from '../../domain/json.js';
import { type Message, roleNamed } from '../message.js';

export interface Spoken extends Omit<Message, 'line'> {
  /** A Codex rollout says everything twice: as an `event`, and as an `echo` for the model. */
  copy?: 'event' | 'echo';
}

const ROLE_KEYS = [
  'role',
  'actor',
  'speaker',
  'sender',
  'author',
  'from',
  'source',
  'type',
  'kind',
];
const TEXT_KEYS = [
  'content',
  'text',
  'message',
  'parts',
  'body',
  'value',
  'summary',
  'observation',
];
const SESSION_KEYS = ['session_id', 'sessionId', 'conversation_id', 'run_id', 'runId'];
const NOT_TYPED = ['isMeta', 'isCompactSummary', 'isSidechain', 'toolUseResult'];

/** What one JSON record says, in any of the formats. Null if nobody speaks in it. */
export function spokenIn(record: JsonObject): Spoken | null {
  const { type, payload, attachment, message, data } = record;
  if (NOT_TYPED.some((flag) => record[flag])) return null;
  if (type === 'event_msg' && isObject(payload)) {
    return codex(isObject(payload.item) ? payload.item : payload, 'event');
  }
  if (type === 'response_item' && isObject(payload)) return codex(payload, 'echo');
  if (type === 'attachment' && isObject(attachment)) return queuedPrompt(attachment);
  const inner = [message, payload, data].find(isObject);
  const role = roleIn(record) ?? (inner && roleIn(inner));
  if (role === 'machinery') return null;
  const text = textIn(record) || textIn(inner);
  if (role) return { role, text };
  // A speaker that we do not know is never taken for a person.
  return type === undefined || type === 'message' ? { role: 'assistant', text } : null;
}

export function sessionIn(record: JsonObject): string | null {
  const { type, payload, metadata } = record;
  if (type === 'session_meta' && isObject(payload)) return nameIn(payload, ['id']);
  const named =
    nameIn(record, SESSION_KEYS) ?? (isObject(metadata) ? nameIn(metadata, SESSION_KEYS) : null);
  // The splitter leaves null where a wrapper's list was. Any other `id` is a message's own.
  const isWrapper = 'id' in record && !roleIn(record) && Object.values(record).includes(null);
  return named ?? (isWrapper ? nameIn(record, ['id']) : null);
}

function nameIn(record: JsonObject, keys: string[]): string | null {
  for (const key of keys) {
    const name = record[key];
    if (name && (typeof name === 'string' || typeof name === 'number')) return String(name);
  }
  return null;
}

function codex(item: JsonObject, copy: Spoken['copy']): Spoken | null {
  const role = roleIn(item);
  return role && role !== 'machinery' ? { role, text: textIn(item), copy } : null;
}

function queuedPrompt({ type, prompt }: JsonObject): Spoken | null {
  return type === 'queued_command' ? { role: 'user', text: textIn(prompt) } : null;
}

function roleIn(record: JsonObject): ReturnType<typeof roleNamed> {
  for (const key of ROLE_KEYS) {
    const value = record[key];
    const name = isObject(value) ? value.role : value;
    const role = typeof name === 'string' ? roleNamed(name) : null;
    if (role) return role;
  }
  return null;
}

function textIn(value: unknown): string {
  if (typeof value === 'string') return value;
  if (Array.isArray(value)) return value.filter(isProse).map(textIn).filter(Boolean).join('\n\n');
  return isObject(value) ? textIn(value[TEXT_KEYS.find((key) => value[key]) ?? 'text']) : '';
}

function isProse(block: unknown): boolean {
  if (!isObject(block)) return true;
  const { type = 'text', thought } = block;
  return !thought && typeof type === 'string' && /^(?:input_|output_)?text$/i.test(type);
}
