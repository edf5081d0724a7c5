import type { Message } from './message.js';

/**
 * Groups messages into chunks of about `length` characters. Each chunk repeats the end of the
 * previous chunk, so that an offer and its answer are seen together. When a transcript grows, only
 * its last chunk changes.
 */
export async function* splitIntoChunks(
  batches: AsyncIterable<Message[]> | Iterable<Message[]>,
  length: number,
): AsyncGenerator<Message[]> {
  let chunk: Message[] = [];
  let size = 0;
  for await (const batch of batches) {
    for (const part of batch.flatMap((message) => [
      ...splitMessage(message, Math.floor(length / 4)),
    ])) {
      if (size + measureMessage(part) > length) {
        yield chunk;
        chunk = chunk.slice(-1);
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
