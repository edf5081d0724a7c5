import { Transform } from 'node:stream';
import { parseJsonObject } from '../domain/json.js';

export type RequestId = string | number;

const NEWLINE = 0x0a;
const EDGE_BYTES = 256;

/**
 * Returns a stream that emits whole lines, and calls `refuse` for each line over `limit` bytes. If
 * the SDK is given raw chunks, it copies a long message once for each chunk, and closes the
 * connection on a message that is too long.
 */
export function createLineSplitter(limit: number, refuse: (id?: RequestId) => void): Transform {
  const line = new PartialLine(limit);
  return new Transform({
    readableObjectMode: true,
    transform(chunk: Buffer, _encoding, done) {
      for (let start = 0; start < chunk.length; ) {
        const end = chunk.indexOf(NEWLINE, start) + 1 || chunk.length;
        line.add(chunk.subarray(start, end));
        start = end;
        if (chunk[end - 1] !== NEWLINE) break;
        const { bytes, whole } = line.take();
        if (!whole) refuse(findIdInEnds(bytes.toString()));
        else if (bytes.length > 2) this.push(bytes);
      }
      done();
    },
  });
}

/**
 * Returns the id of an invalid request, or undefined if the line is a reply. A reply has the id of
 * one of the server's requests, and the client would mistake an error with that id for the answer
 * to a request of its own.
 */
export function parseRequestId(line: string): RequestId | undefined {
  const message = parseJsonObject(line);
  if (!message || 'result' in message || 'error' in message) return undefined;
  const { id } = message;
  return typeof id === 'string' || typeof id === 'number' ? id : undefined;
}

/**
 * Collects the chunks of one line. Once the line is over the limit, only its start and its end are
 * kept, because that is where a request's id is.
 */
class PartialLine {
  #parts: Buffer[] = [];
  #size = 0;

  constructor(private readonly limit: number) {}

  add(part: Buffer): void {
    this.#parts.push(part);
    this.#size += part.length;
    if (this.#size <= this.limit) return;
    const all = Buffer.concat(this.#parts);
    this.#parts = [all.subarray(0, EDGE_BYTES), all.subarray(-EDGE_BYTES)];
  }

  take(): { bytes: Buffer; whole: boolean } {
    const line = { bytes: Buffer.concat(this.#parts), whole: this.#size <= this.limit };
    this.#parts = [];
    this.#size = 0;
    return line;
  }
}

// Finds the request's id in the two ends of a line that was too long. Only a key before the first
// nested object or after the last nested object belongs to the request itself.
function findIdInEnds(ends: string): RequestId | undefined {
  const outer = `${/^\s*\{[^{]*/.exec(ends)?.[0]}${/\}[^}]*\}\s*$/.exec(ends)?.[0]}`;
  const [, number, word] = /"id"\s*:\s*(?:(\d{1,15})|"([^"\\]*)")/.exec(outer) ?? [];
  return number === undefined ? word : Number(number);
}
