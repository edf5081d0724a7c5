// A file's name is bytes, and need not be UTF-8. Each stray byte is written as U+FFFD and two hex
// digits, which keeps two such names apart, lets the file be opened again, and is valid in JSON.

const MARK = '\ufffd';
const MARK_BYTES = '\xef\xbf\xbd';

export function decodeNames(bytes: Buffer): string {
  const text = bytes.toString();
  if (!text.includes(MARK)) return text;
  const { isUtf8 } = process.getBuiltinModule('node:buffer');
  const escapeStrayBytes = (run: string): string =>
    isUtf8(Buffer.from(run, 'latin1')) && !run.includes(MARK_BYTES)
      ? run
      : run.replace(/./g, (byte) => MARK_BYTES + byte.charCodeAt(0).toString(16).toUpperCase());
  return Buffer.from(
    bytes.toString('latin1').replace(/[\x80-\xff]+/g, escapeStrayBytes),
    'latin1',
  ).toString();
}

/** The inverse of `decodeNames`, in a form that `fs` and a program's input both take. */
export function encodeNames(text: string): string | Buffer {
  if (!text.includes(MARK)) return text;
  const parts = text.split(/\ufffd([89A-F][0-9A-F])/);
  return Buffer.concat(parts.map((part, index) => Buffer.from(part, index % 2 ? 'hex' : 'utf8')));
}
