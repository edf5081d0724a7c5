import { isObject, type JsonObject } from '../../domain/json.js';
import { type Message, parseSpeaker, type Speaker } from '../message.js';
import type { RecordFormat } from './format.js';

const ROLE_KEYS = 'role actor speaker sender author from source type kind'.split(' ');
const TEXT_KEYS = 'content text message parts body value summary observation'.split(' ');

/** Any record with a speaker and a text, as the model APIs and most agents write them. */
export const roleRecords: RecordFormat = {
  recognises: () => true,
  open: () => ({ read: readRecordMessages }),
};

export function readRecordMessages(record: JsonObject, line: number): Message[] {
  const { type, payload, message, data } = record;
  const inner = [message, payload, data].find(isObject);
  // An unknown speaker is never treated as a person.
  const fallbackRole = type === undefined || type === 'message' ? 'assistant' : 'machinery';
  const role = findSpeaker(record) ?? (inner && findSpeaker(inner)) ?? fallbackRole;
  return role === 'machinery'
    ? []
    : [{ role, text: extractText(record) || extractText(inner), line }];
}

export function findSpeaker(record: JsonObject): Speaker | null {
  for (const key of ROLE_KEYS) {
    const value = record[key];
    const name = isObject(value) ? value.role : value;
    const speaker = typeof name === 'string' ? parseSpeaker(name) : null;
    if (speaker) return speaker;
  }
  return null;
}

export function extractText(value: unknown): string {
  if (typeof value === 'string') return value;
  if (Array.isArray(value))
    return value.filter(isProse).map(extractText).filter(Boolean).join('\n\n');
  return isObject(value) ? extractText(value[TEXT_KEYS.find((key) => value[key]) ?? 'text']) : '';
}

function isProse(block: unknown): boolean {
  if (!isObject(block)) return true;
  const { type = 'text', thought, synthetic } = block;
  return (
    !thought && !synthetic && typeof type === 'string' && /^(?:input_|output_)?text$/i.test(type)
  );
}
