import { putFencesOnOwnLines, splitCode } from '../prose/fences.js';
import type { Message } from './message.js';

type Batches = AsyncIterable<Message[]> | Iterable<Message[]>;

/**
 * Groups what the person said, and what they answered, into chunks of about `length` characters. An
 * agent's offer stays in the same chunk as the person's answer. When a transcript grows, only its last chunk changes.
 */
export function splitIntoChunks(batches: Batches, length: number): AsyncGenerator<Message[]> {
  const exchanges = keepExchanges(batches, Math.floor(length / 8));
  return groupMessages(exchanges, length, (full) =>
    full.splice(full.findLastIndex(({ role }) => role === 'user') + 1),
  );
}

/** Cuts as release 2733221 does, with every message and an overlap. Its task ids depend on this. */
export function splitAsReleased(batches: Batches, length: number): AsyncGenerator<Message[]> {
  return groupMessages(batches, length, (full) => full.slice(-1));
}

/** Yields each of the person's messages, after the end of the prose that the agent wrote before it. */
async function* keepExchanges(batches: Batches, endLength: number): AsyncGenerator<Message[]> {
  let answered: Message[] = [];
  for await (const batch of batches) {
    for (const message of batch) {
      if (message.role === 'user') {
        yield [...answered.splice(0), message];
        continue;
      }
      const { prose } = splitCode(putFencesOnOwnLines(message.text));
      const text = prose.replace(/^\s*\n/gm, '').trim();
      answered = takeEnd([...answered, { ...message, text }], endLength);
    }
  }
}

/** Keeps the last `length` characters of the messages. A message that is cut starts with "…". */
function takeEnd(messages: Message[], length: number): Message[] {
  let room = length;
  const kept = messages.toReversed().flatMap((message) => {
    const { text } = message;
    if (room <= 0 || text === '') return [];
    // The cut may fall inside a surrogate pair.
    const end = text.length > room ? text.slice(-room).replace(/^[\udc00-\udfff]?/, '…') : text;
    room -= text.length;
    return { ...message, text: end };
  });
  return kept.reverse();
}

/** `carryOver` returns what the next chunk starts with, and may take it out of the full chunk. */
async function* groupMessages(
  batches: Batches,
  length: number,
  carryOver: (full: Message[]) => Message[],
): AsyncGenerator<Message[]> {
  let chunk: Message[] = [];
  let size = 0;
  for await (const batch of batches) {
    for (const part of batch.flatMap((message) => [
      ...splitMessage(message, Math.floor(length / 4)),
    ])) {
      if (size + measureMessage(part) > length) {
        const carried = carryOver(chunk);
        yield chunk;
        chunk = carried;
        size = chunk.reduce((sum, message) => sum + measureMessage(message), 0);
      }
      chunk.push(part);
      size += measureMessage(part);
    }
  }
  if (chunk.length > 0) yield chunk;
}

function measureMessage(message: Message): number {
  return JSON.stringify(message).length;
}

function* splitMessage(message: Message, length: number): Generator<Message> {
  for (let rest = message.text; rest !== ''; ) {
    const head = rest.slice(0, length);
    const boundary = Math.max(head.lastIndexOf('\n'), head.lastIndexOf('. ')) + 1;
    const end = rest.length > length && boundary > length / 2 ? boundary : length;
    yield { ...message, text: rest.slice(0, end) };
    rest = rest.slice(end);
  }
}
