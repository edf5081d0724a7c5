// These functions use plain descriptors, because creating process.stdin or process.stdout costs a
// hook several milliseconds.
import fs from 'node:fs';

export function isTerminal(descriptor: number): boolean {
  try {
    return (
      fs.fstatSync(descriptor).isCharacterDevice() &&
      process.getBuiltinModule('node:tty').isatty(descriptor)
    );
  } catch {
    return false;
  }
}

/** It is not an error if the reader has closed the pipe, as `head` does. */
export function writeAll(descriptor: number, text: string): void {
  const bytes = Buffer.from(text);
  for (let offset = 0; offset < bytes.length; ) {
    try {
      offset += fs.writeSync(descriptor, bytes, offset);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === 'EPIPE' || code === 'ECONNRESET') return;
      if (code !== 'EAGAIN') throw error;
      pause();
    }
  }
}

/**
 * Reads all of stdin. Returns an empty buffer if stdin is a terminal, from which no input will
 * come.
 */
export function readStdin(): Buffer {
  const chunks: Buffer[] = [];
  for (let done = isTerminal(0); !done; ) {
    const chunk = Buffer.allocUnsafe(65_536);
    try {
      const length = fs.readSync(0, chunk);
      chunks.push(chunk.subarray(0, length));
      done = length === 0;
    } catch (error) {
      done = (error as NodeJS.ErrnoException).code !== 'EAGAIN';
      if (!done) pause();
    }
  }
  return Buffer.concat(chunks);
}

export function pause(ms = 1): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
}
