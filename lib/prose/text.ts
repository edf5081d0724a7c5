// Control characters other than tab and newline, and the marks that reorder text on screen.
const UNPRINTABLE = /[^\t\n -~\u00a0-\u2027\u202f-\u2065\u206a-\uffff]/g;

/** Replaces every character in a user's text that a terminal would act on. */
export function toPrintable(text: string): string {
  return text.replaceAll('\r\n', '\n').replace(UNPRINTABLE, '\ufffd');
}

/**
 * For text that will be stored: drops the unprintable characters rather than replacing them, and
 * drops Unicode's invisible tags too.
 */
export function dropUnprintable(text: string): string {
  return text.replace(UNPRINTABLE, '').replace(/[\u{e0000}-\u{e007f}]/gu, '');
}

/** A comment that is never closed hides the rest of the text, as it does in a browser. */
export function dropHtmlComments(text: string): string {
  return text.replace(/<!--[\s\S]*?(?:-->|$)/g, '');
}

export function toOneLine(text: string): string {
  return toPrintable(text.replace(/\s{2,}|[^\S ]/g, ' ')).trim();
}

/** Returns one line of at most `length` characters, cut at a word boundary if one is near. */
export function excerpt(text: string, length: number): string {
  const line = toOneLine(text.slice(0, length * 8));
  // Only a surrogate pair makes a character longer than one unit, and splitting is slow.
  const characters = /[\ud800-\udbff]/.test(line) ? [...line] : line;
  if (characters.length <= length) return line;
  const head = [characters.slice(0, length - 1)].flat().join('');
  return `${head.replace(/\s\S{0,20}$/, '')}…`;
}

export function pluralise(count: number, noun: string, nouns = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : nouns}`;
}

/** True for a real calendar day written as YYYY-MM-DD. */
export function isIsoDate(text: string): boolean {
  const [year = 0, month = 0, day = 0] = text.split('-').map(Number);
  const leap = year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
  const days = [31, leap ? 29 : 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month - 1] ?? 0;
  return /^\d{4}-\d\d-\d\d$/.test(text) && day >= 1 && day <= days;
}

export function capitalise(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Returns the first `max` lines, followed by a line that counts the rest. */
export function limitLines(lines: string[], max: number): string[] {
  return lines.length > max ? [...lines.slice(0, max), `and ${lines.length - max} more`] : lines;
}

/** Formats names as "a, b, c and 4 more". */
export function formatNameList(names: string[], max = 8): string {
  const rest = names.length > max ? ` and ${names.length - max} more` : '';
  return names.slice(0, max).join(', ') + rest;
}

/** Returns the number, counted from 1, of the line that contains `offset`. */
export function findLineNumber(text: string, offset: number): number {
  return text.slice(0, offset).split('\n').length;
}

/** Returns the source of a regular expression that matches `text` literally. */
export function escapeRegex(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

/**
 * Decodes the percent escapes in a link's path. Returns the path unchanged if an escape is
 * malformed.
 */
export function decodePercentEscapes(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

export function isSameText(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}
