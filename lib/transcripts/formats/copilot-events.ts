import { isObject, type JsonObject } from '../../domain/json.js';
import type { Message } from '../message.js';
import type { RecordFormat, RecordReader } from './format.js';
import { readRecordMessages } from './role-records.js';

/** The `events.jsonl` that Copilot CLI keeps for a session. */
export const copilotEvents: RecordFormat = {
  recognises: ({ type, data }) =>
    isObject(data) && ['user.message', 'assistant.message', 'hook.end'].includes(`${type}`),
  open,
};

function open(): RecordReader {
  /** What a stop hook last told the agent. Copilot logs that text again as a user message. */
  let reason: unknown;
  const read = (record: JsonObject, line: number): Message[] => {
    const data = record.data as JsonObject;
    if (isObject(data.output)) reason = data.output.reason ?? reason;
    if (record.type === 'hook.end' || record.agentId || data.parentToolCallId) return [];
    const isFromHost =
      data.content === reason || data.isAutopilotContinuation || (data.source ?? 'user') !== 'user';
    return record.type === 'user.message' && isFromHost ? [] : readRecordMessages(record, line);
  };
  return { read };
}
