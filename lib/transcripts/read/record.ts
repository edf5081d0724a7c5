import { isObject, type JsonObject } from '../../domain/json.js';
import { type Message, roleNamed } from '../message.js';

export interface Spoken extends Omit<Message, 'line'> {
  /** A Codex rollout says everything twice: as an `event`, and as an `echo` for the model. */
  copy?: 'event' | 'echo';
}

const ROLE_KEYS = ['role', 'actor', 'speaker', 'sender', 'author', 'from', 'source', 'type'];
const TEXT_KEYS = ['content', 'text', 'message', 'parts', 'value', 'summary', 'observation'];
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
  const names = [record, metadata]
    .filter(isObject)
    .flatMap((one) => SESSION_KEYS.map((key) => one[key]));
  if (type === 'session_meta' && isObject(payload)) names.push(payload.id);
  // The splitter leaves null where a wrapper's list was. Any other `id` is a message's own.
  if (!roleIn(record) && Object.values(record).includes(null)) names.push(record.id);
  const name = names.find((one) => (typeof one === 'string' && one) || typeof one === 'number');
  return name === undefined ? null : String(name);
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
  return isObject(value) ? textIn(TEXT_KEYS.map((key) => value[key]).find(Boolean)) : '';
}

function isProse(block: unknown): boolean {
  if (!isObject(block)) return true;
  const { type = 'text', thought } = block;
  return !thought && typeof type === 'string' && /^(?:input_|output_)?text$/i.test(type);
}
