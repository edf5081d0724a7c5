// Checks whether a quote really appears in a text. White space is always ignored.
import { plain } from './inline.js';

/** How many characters of a quote are kept as evidence. */
export const QUOTE_LENGTH = 300;

const SHORTEST_LONE_WORD = 8;

/** True for a quote that nearly any text would contain. */
export function isTooShortToQuote(quote: string): boolean {
  return !/\S\s+\S/.test(quote) && quote.trim().length < SHORTEST_LONE_WORD;
}

/** Returns the offset in `text` at which `quote` starts, or -1. */
export function offsetOfQuote(text: string, quote: string): number {
  const offset = unspaced(text).indexOf(unspaced(quote));
  return offset < 0 ? offset : offsetOf(text, offset);
}

/** True if `text` contains a stored quote, which may have been cut short. */
export function holdsQuote(text: string, quote: string): boolean {
  return quote.trim() !== '' && offsetOfQuote(text, quote.replace(/…$/, '')) >= 0;
}

/**
 * True if Markdown `text` has the words, as someone would type or paste them. An ellipsis in the
 * quote may stand for words that were left out.
 */
export function isQuotedFrom(text: string, quote: string): boolean {
  const bareText = dropFormatting(text);
  const bareQuote = dropFormatting(quote);
  if (isTooShortToQuote(bareQuote)) return false;
  if (offsetOfQuote(text, quote) >= 0 || offsetOfQuote(bareText, bareQuote) >= 0) return true;
  const parts = bareQuote.split(/\[?\.{3}\]?/).filter((part) => part.trim() !== '');
  let rest = unspaced(bareText);
  for (const part of parts) {
    const offset = isTooShortToQuote(part) ? -1 : rest.indexOf(unspaced(part));
    if (offset < 0) return false;
    rest = rest.slice(offset + unspaced(part).length);
  }
  return parts.length > 0;
}

/** Drops what people change as they quote: markup, capitals, quotation marks and a full stop. */
export function dropFormatting(text: string): string {
  return plain(text.replace(/^[ \t>]*(?:(?:[-*+]|#{1,6}) |```\w*$)?/gm, ''))
    .toLowerCase()
    .replaceAll('…', '...')
    .replace(/[–—]|--+/g, '-')
    .replace(/["“”'‘’`,:]|(?<![.!])[.!]+["”'’]?$/g, '');
}

/**
 * Returns the longest start of a quote that `text` contains, and how the text continues from there.
 */
export function partingOf(text: string, quote: string): { same: string; next: string } {
  const all = unspaced(text);
  const words = quote.trim().split(/\s+/, 200);
  let count = 0;
  while (count < words.length && all.includes(words.slice(0, count + 1).join(''))) count++;
  const same = words.slice(0, count);
  const end = all.indexOf(same.join('')) + same.join('').length;
  return { same: same.join(' '), next: text.slice(offsetOf(text, end)) };
}

function unspaced(text: string): string {
  return text.replace(/\s+/g, '');
}

/** Converts an offset that ignores white space into an offset in `text`. */
function offsetOf(text: string, count: number): number {
  let seen = 0;
  for (const { 0: word, index } of text.matchAll(/\S+/g)) {
    if (seen + word.length > count) return index + count - seen;
    seen += word.length;
  }
  return text.length;
}
