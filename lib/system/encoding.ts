import { isUtf8 } from 'node:buffer';

// The characters 0x80 to 0x9F of Windows-1252. Some Node versions decode that encoding as Latin-1.
const WINDOWS_1252 = '€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ';

// A line of single bytes, as `echo >>` adds to a UTF-16 file. In UTF-16 a line feed has a zero byte.
const SINGLE_BYTE_LINE = /[ -~]{3}\r?\n(?!\0)/;
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are the bytes that text lacks
const CONTROL = /[\x01-\x08\x0e-\x19\x1c-\x1f]/;
const UTF_32_OR_SCRIPT = /^(?:\0\0\xfe\xff|#!)/;

/**
 * Decodes a text file as people save it (BOM, CRLF, UTF-16, Windows-1252) to a string with LF
 * endings.
 */
export function decodeText(bytes: Uint8Array): string {
  return decodeBytes(bytes).replace(/\r\n?/g, '\n');
}

export function detectUtf16(bytes: Uint8Array): 'utf-16le' | 'utf-16be' | null {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  // Without a byte order mark, ASCII text at the start shows as every other byte being zero.
  const head = [...bytes.subarray(0, 8)].map((byte) => (byte === 0 ? '0' : 'x')).join('');
  if (head === 'x0x0x0x0') return 'utf-16le';
  return head === '0x0x0x0x' ? 'utf-16be' : null;
}

/**
 * Says how far `decodeText` can be trusted. Returns `guessed` for bytes that it takes for
 * Windows-1252, and `doubtful` for what may be text that it cannot read.
 */
export function rateDecoding(bytes: Buffer): 'guessed' | 'doubtful' | undefined {
  const order = detectUtf16(bytes);
  if (order) return isPlainlyUtf16(bytes, order) ? undefined : 'doubtful';
  const start = bytes.subarray(0, 8000);
  if (!start.includes(0)) return isUtf8(bytes) ? undefined : 'guessed';
  const head = start.toString('latin1');
  const mayBeText = UTF_32_OR_SCRIPT.test(head) || (head.includes('\n') && !CONTROL.test(head));
  return mayBeText ? 'doubtful' : undefined;
}

/** Almost any bytes decode as UTF-16, even those of UTF-32 or of ASCII behind a byte order mark. */
function isPlainlyUtf16(bytes: Buffer, order: string): boolean {
  const text = new TextDecoder(order).decode(bytes);
  if (/[\0\ufffd]/.test(text)) return false;
  return text === '' || (bytes.includes(0) && !SINGLE_BYTE_LINE.test(bytes.toString('latin1')));
}

function decodeBytes(bytes: Uint8Array): string {
  const order = detectUtf16(bytes);
  if (order) return new TextDecoder(order).decode(bytes);
  return isUtf8(bytes) ? new TextDecoder().decode(bytes) : decodeWindows1252(bytes);
}

function decodeWindows1252(bytes: Uint8Array): string {
  return new TextDecoder('latin1')
    .decode(bytes)
    .replace(/^ï»¿/, '')
    .replace(/[\u0080-\u009f]/g, (char) => WINDOWS_1252.charAt(char.charCodeAt(0) - 0x80));
}
