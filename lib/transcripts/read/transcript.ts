import { UserError } from '../../domain/errors.js';
import { pluralise } from '../../prose/text.js';
import type { TextFormat } from '../formats/format.js';
import { labelledText } from '../formats/labelled.js';
import { TEXT_FORMATS } from '../formats.js';
import { withoutInjected } from '../injected.js';
import type { Message } from '../message.js';
import { type Bytes, decode } from './decode.js';
import { JsonReader } from './json-reader.js';
import { TextReader } from './text-reader.js';

export interface TranscriptSummary {
  /** The conversation's own id, if the transcript gives one. */
  session: string | null;
  messages: number;
  /** How many characters each side said. */
  said: Record<Message['role'], number>;
  /** The number of lines or records that could not be read. */
  skipped: number;
  /** The number of texts that were so long that only their start and end were read. */
  clipped: number;
}

const MAX_DETECTION_LINES = 200;

/** Streams a transcript in any format, and passes its messages to `onBatch` a batch at a time. */
export async function readTranscript(
  source: Bytes,
  onBatch: (batch: Message[]) => void | Promise<void>,
): Promise<TranscriptSummary> {
  let reader: JsonReader | TextReader | undefined;
  let messages = 0;
  const said = { user: 0, assistant: 0 };
  const emit = async (read: Message[]): Promise<void> => {
    const batch = read.map(cleanMessage).filter(({ text }) => text !== '');
    messages += batch.length;
    for (const { role, text } of batch) said[role] += text.length;
    if (batch.length > 0) await onBatch(batch);
  };
  for await (const piece of decode(source)) {
    reader ??= isJson(piece) ? new JsonReader() : new TextReader(detectTextFormat(piece));
    await emit(reader.push(piece));
  }
  await emit(reader?.end() ?? []);
  if (!reader || messages === 0) throw noMessagesError(reader?.skipped ?? 0);
  const { session, skipped, clipped } = reader;
  return { session, messages, said, skipped, clipped };
}

function isJson(head: string): boolean {
  const text = head.trimStart();
  if (/^(?:\{\s*(?:["}]|$)|\[\s*(?:[[\]{"]|$))/.test(text)) return true;
  const lines = text.split('\n', 20).filter((line) => line.trim() !== '');
  if (lines.some((line) => TEXT_FORMATS.some((format) => format.recognises(line, head))))
    return false;
  // The text may still be JSONL whose first lines are damaged, or JSON that holds no conversation.
  const records = lines.filter((line) => line.startsWith('{"')).length;
  return records * 3 >= lines.length ? records > 0 : /^(?:null|\[[\d\s,]*\])\s*$/.test(text);
}

function detectTextFormat(head: string): TextFormat {
  for (const line of head.split(/\r?\n/, MAX_DETECTION_LINES)) {
    const format = TEXT_FORMATS.find((candidate) => candidate.recognises(line, head));
    if (format) return format;
  }
  return labelledText;
}

function cleanMessage({ role, text, line }: Message): Message {
  return { role, text: withoutInjected(text).replace(/\r\n?/g, '\n'), line };
}

function noMessagesError(skipped: number): UserError {
  const unread = skipped > 0 ? ` ${pluralise(skipped, 'record')} could not be read.` : '';
  return new UserError('bad-input', `The transcript has no messages.${unread}`, {
    hint: 'Give JSONL or JSON whose messages have a role and content, or text with "user:" and "assistant:" lines.',
  });
}
