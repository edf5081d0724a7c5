import { isObject, type JsonObject } from '../../domain/json.js';
import type { Message } from '../message.js';
import type { RecordFormat } from './format.js';
import { extractText, findSpeaker, readRecordMessages } from './role-records.js';

const NOT_SPOKEN_FLAGS = [
  'isMeta',
  'isCompactSummary',
  'isSidechain',
  'isSynthetic',
  'toolUseResult',
  'parent_tool_use_id',
  'hookText',
];

/** The JSONL that Claude Code keeps for a session. */
export const claudeSession: RecordFormat = {
  recognises: (record) =>
    record.type === 'attachment' ||
    isCopy(record) ||
    NOT_SPOKEN_FLAGS.some((flag) => flag in record),
  open: () => ({ read }),
};

function read(record: JsonObject, line: number): Message[] {
  if (isCopy(record) || !isSpoken(record)) return [];
  const { attachment } = record;
  if (!isObject(attachment)) return readRecordMessages(record, line);
  // An attachment may hold what the person typed while the agent was at work.
  const { type, commandMode = 'prompt', prompt } = attachment;
  const isTyped = type === 'queued_command' && commandMode === 'prompt' && isSpoken(attachment);
  return isTyped ? [{ role: 'user', text: extractText(prompt), line }] : [];
}

/**
 * The type of a turn names its speaker. Any other record that has a message, such as
 * `api-request-blob`, only stores a copy of that message.
 */
function isCopy(record: JsonObject): boolean {
  const { sessionId, type = 'message', message } = record;
  return sessionId !== undefined && isObject(message) && type !== 'message' && !findSpeaker(record);
}

function isSpoken(record: JsonObject): boolean {
  const { origin } = record;
  return (
    !NOT_SPOKEN_FLAGS.some((flag) => record[flag]) && (!isObject(origin) || origin.kind === 'human')
  );
}
