import { isObject, type JsonObject } from '../../domain/json.js';
import type { Message } from '../message.js';
import type { RecordFormat, RecordReader } from './format.js';
import { extractText, findSpeaker } from './role-records.js';

// A rollout that has events shows the first in its first turn. If no event has come after this many
// echoes, none will.
const MAX_BUFFERED_ECHOES = 16;

/** A Codex rollout. It holds every message twice: as an event, and as an echo for the model. */
export const codexRollout: RecordFormat = {
  recognises: ({ type }) =>
    type === 'event_msg' || type === 'response_item' || type === 'session_meta',
  open: () => new RolloutReader(),
};

class RolloutReader implements RecordReader {
  /** The record type that messages are read from, once it is known. */
  private sourceType: unknown;
  /** In a subagent's rollout, the `user` is the agent that started the subagent. */
  private isSubagent = false;
  private readonly echoes: Message[] = [];

  read({ type, payload }: JsonObject, line: number): Message[] {
    if (!isObject(payload)) return [];
    if (type === 'session_meta') {
      this.isSubagent ||= isObject(payload.source) && 'subagent' in payload.source;
      return [];
    }
    const message = parseMessage(payload, line);
    if (!message || (this.isSubagent && message.role === 'user')) return [];
    if (type === 'event_msg') this.sourceType ??= type;
    if (this.sourceType) return type === this.sourceType ? [message] : [];
    if (this.echoes.push(message) < MAX_BUFFERED_ECHOES) return [];
    this.sourceType = type;
    return this.echoes;
  }

  end(): Message[] {
    return this.sourceType ? [] : this.echoes;
  }
}

function parseMessage(payload: JsonObject, line: number): Message | null {
  const item = isObject(payload.item) ? payload.item : payload;
  const role = findSpeaker(item);
  if (!role || role === 'machinery') return null;
  const text = extractText(item);
  return text ? { role, text, line } : null;
}
