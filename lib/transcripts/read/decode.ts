import { UserError } from '../../domain/errors.js';
import { LIMITS, overLimitError, sizeText } from '../../domain/limits.js';
import { detectUtf16 } from '../../system/encoding.js';

export type Bytes = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

const PIECE_BYTES = 64 * 1024;

export function requireTranscriptSize(bytes: number): void {
  if (bytes <= LIMITS.transcriptBytes) return;
  const hint = 'Split it, and submit the parts.';
  throw overLimitError('The transcript', sizeText(LIMITS.transcriptBytes), hint);
}

/** Yields the text in pieces. The first piece is long enough to detect the format from. */
export async function* decode(source: Bytes): AsyncGenerator<string> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  for await (const bytes of splitIntoEvenPieces(source)) {
    if (!decoder) requireUnpacked(bytes);
    decoder ??= new TextDecoder(detectUtf16(bytes) ?? 'utf-8');
    yield decoder.decode(bytes, { stream: true });
  }
}

async function* splitIntoEvenPieces(source: Bytes): AsyncGenerator<Uint8Array> {
  let total = 0;
  let rest: Uint8Array = new Uint8Array();
  for await (const bytes of source) {
    total += bytes.length;
    requireTranscriptSize(total);
    rest = rest.length === 0 ? bytes : Buffer.concat([rest, bytes]);
    for (; rest.length >= PIECE_BYTES; rest = rest.subarray(PIECE_BYTES)) {
      yield rest.subarray(0, PIECE_BYTES);
    }
  }
  if (rest.length > 0) yield rest;
}

function requireUnpacked(bytes: Uint8Array): void {
  if (detectUtf16(bytes) || !bytes.subarray(0, 64).some(isBinary)) return;
  throw new UserError('bad-input', 'The transcript is not text, so it has no messages.', {
    hint: 'If it is compressed, unpack it first: `zstdcat FILE | git decide trace submit -`.',
  });
}

// Tests for the control characters below backspace, which gzip, zip and zstd headers all contain.
function isBinary(byte: number): boolean {
  return byte < 7;
}
