import type { JsonObject } from '../../domain/json.js';
import type { Message } from '../message.js';
import type { RecordFormat, RecordReader } from './format.js';
import { extractText, readRecordMessages } from './role-records.js';

const HOST_PROMPT = 'Please continue.';

/**
 * The chat that Gemini CLI keeps for a session. Gemini writes a record again each time it changes.
 */
export const geminiSession: RecordFormat = {
  recognises: ({ id, timestamp, type, content, projectHash }) =>
    projectHash !== undefined ||
    ((type === 'user' || type === 'gemini') && Boolean(id && timestamp) && content !== undefined),
  open: () => new ChatReader(),
};

class ChatReader implements RecordReader {
  private isSubagent = false;
  private previous: { id: unknown; text: string } | undefined;
  private lastTyped = '';

  read(record: JsonObject, line: number): Message[] {
    this.isSubagent ||= record.kind === 'subagent';
    const [message] = 'content' in record ? readRecordMessages(record, line) : [];
    if (!message) return [];
    const isRepeat = this.previous?.id === record.id && this.previous?.text === message.text;
    this.previous = { id: record.id, text: message.text };
    if (isRepeat) return [];
    if (message.role === 'assistant') return [message];
    return [
      { ...message, text: this.extractTypedText(message.text, extractText(record.displayContent)) },
    ];
  }

  /**
   * Returns what the person typed. `shown` holds that text when more was `sent` to the model. The
   * host's own prompts in the same turn repeat `shown`.
   */
  private extractTypedText(sent: string, shown: string): string {
    if (this.isSubagent || sent === HOST_PROMPT) return '';
    if (shown !== '' && shown === this.lastTyped && !sent.includes(shown)) return '';
    if (sent !== '') this.lastTyped = shown || sent;
    return shown || sent;
  }
}
