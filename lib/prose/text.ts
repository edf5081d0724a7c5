// Control characters other than tab and newline, and the marks that reorder text on screen.
const UNPRINTABLE = /[^\t\n -~\u00a0-\u2027\u202f-\u2065\u206a-\uffff]/g;

/** Users' text with nothing left in it that a terminal would act on. */
export function printable(text: string): string {
  return text.replaceAll('\r\n', '\n').replace(UNPRINTABLE, '\ufffd');
}

/** Like `printable`, for text that is kept: it drops those characters, and Unicode's invisible tags. */
export function dropUnprintable(text: string): string {
  return text.replace(UNPRINTABLE, '').replace(/[\u{e0000}-\u{e007f}]/gu, '');
}

/** A comment that is never closed hides the rest of the text, as it does in a browser. */
export function dropHtmlComments(text: string): string {
  return text.replace(/<!--[\s\S]*?(?:-->|$)/g, '');
}

export function oneLine(text: string): string {
  return printable(text.replace(/\s{2,}|[^\S ]/g, ' ')).trim();
}

/** One line of at most `length` characters, cut at a word where one is near. */
export function excerpt(text: string, length: number): string {
  const line = oneLine(text.slice(0, length * 8));
  // Only a surrogate pair makes a character longer than one unit, and splitting is slow.
  const characters = /[\ud800-\udbff]/.test(line) ? [...line] : line;
  if (characters.length <= length) return line;
  const head = [characters.slice(0, length - 1)].flat().join('');
  return `${head.replace(/\s\S{0,20}$/, '')}…`;
}

export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : nouns}`;
}

/** True for a real calendar day written as YYYY-MM-DD. */
export function isIsoDate(text: string): boolean {
  const [year = 0, month = 0, day = 0] = text.split('-').map(Number);
  const leap = year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
  const days = [31, leap ? 29 : 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month - 1] ?? 0;
  return /^\d{4}-\d\d-\d\d$/.test(text) && day >= 1 && day <= days;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** The first `most` lines, and then one that counts the rest. */
export function firstFew(lines: string[], most: number): string[] {
  return lines.length > most ? [...lines.slice(0, most), `and ${lines.length - most} more`] : lines;
}

/** As "a, b, c and 4 more". */
export function listed(names: string[], most = 8): string {
  const rest = names.length > most ? ` and ${names.length - most} more` : '';
  return names.slice(0, most).join(', ') + rest;
}

/** The number of the line that holds `offset`, from 1. */
export function lineNumberAt(text: string, offset: number): number {
  return text.slice(0, offset).split('\n').length;
}

/** The regex that matches only `text`. */
export function regexFor(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

/** A link's path without its percent escapes, or as it is if one of them is malformed. */
export function percentDecoded(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

export function isSameText(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}
