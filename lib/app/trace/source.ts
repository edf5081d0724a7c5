import { createReadStream } from 'node:fs';
import fs from 'node:fs/promises';
import { UserError } from '../../domain/errors.js';
import { resolveGivenPath } from '../../project/given-path.js';
import { findSecrets, redact } from '../../store/secrets.js';
import type { Archive } from '../../transcripts/archive.js';
import type { Message } from '../../transcripts/message.js';
import { type Bytes, requireTranscriptSize } from '../../transcripts/read/decode.js';
import { readTranscript, type TranscriptSummary } from '../../transcripts/read/transcript.js';

export type TraceSource = { file: string } | { text: string } | { stream: Bytes };

export async function openTraceSource(cwd: string, source: TraceSource): Promise<Bytes> {
  if ('stream' in source) return source.stream;
  if ('text' in source) {
    requireTranscriptSize(Buffer.byteLength(source.text));
    return [Buffer.from(source.text)];
  }
  const file = resolveGivenPath(cwd, source.file);
  const stats = await fs.stat(file).catch(() => null);
  if (!stats || stats.isDirectory()) {
    throw new UserError('not-found', `There is no file ${source.file}.`, {
      hint: 'Give the path of a transcript, or - to read standard input.',
    });
  }
  requireTranscriptSize(stats.size);
  // The file is opened on the first read, so that a listener is in place if opening fails.
  return { [Symbol.asyncIterator]: () => createReadStream(file)[Symbol.asyncIterator]() };
}

/** Streams the messages into the archive. Nothing reaches the disk before it is redacted. */
export function saveRedacted(
  archive: Archive,
  bytes: Bytes,
  session: string | undefined,
): Promise<TranscriptSummary & { id: string }> {
  return archive.save(async (write) => {
    const reading = await readTranscript(bytes, async (batch) => write(await redactBatch(batch)));
    const name = session || reading.session;
    return { ...reading, session: name && (await redact(name)).slice(0, 200) };
  });
}

async function redactBatch(batch: Message[]): Promise<Message[]> {
  // Most batches hold no secret, and one scan of the whole batch is far quicker than a scan of each
  // message.
  const secrets = await findSecrets(batch.map(({ text }) => text).join('\n'));
  if (secrets.length === 0) return batch;
  return Promise.all(
    batch.map(async (message) => ({ ...message, text: await redact(message.text) })),
  );
}
