// Checks whether a quote really appears in a text. White space is always ignored.
import { toPlainText } from './inline.js';

/** How many characters of a quote are kept as evidence. */
export const QUOTE_LENGTH = 300;

const MIN_LONE_WORD_LENGTH = 8;

/** True for a quote that nearly any text would contain. */
export function isTooShortToQuote(quote: string): boolean {
  return !/\S\s+\S/.test(quote) && quote.trim().length < MIN_LONE_WORD_LENGTH;
}

/** Returns the offset in `text` at which `quote` starts, or -1. */
export function findQuoteOffset(text: string, quote: string): number {
  const offset = stripWhitespace(text).indexOf(stripWhitespace(quote));
  return offset < 0 ? offset : toOriginalOffset(text, offset);
}

/** True if `text` contains a stored quote, which may have been cut short. */
export function containsQuote(text: string, quote: string): boolean {
  return quote.trim() !== '' && findQuoteOffset(text, quote.replace(/…$/, '')) >= 0;
}

/**
 * True if Markdown `text` has the words, as someone would type or paste them. An ellipsis in the
 * quote may stand for words that were left out.
 */
export function isQuotedFrom(text: string, quote: string): boolean {
  const bareText = dropFormatting(text);
  const bareQuote = dropFormatting(quote);
  if (isTooShortToQuote(bareQuote)) return false;
  if (findQuoteOffset(text, quote) >= 0 || findQuoteOffset(bareText, bareQuote) >= 0) return true;
  const parts = bareQuote.split(/\[?\.{3}\]?/).filter((part) => part.trim() !== '');
  let rest = stripWhitespace(bareText);
  for (const part of parts) {
    const offset = isTooShortToQuote(part) ? -1 : rest.indexOf(stripWhitespace(part));
    if (offset < 0) return false;
    rest = rest.slice(offset + stripWhitespace(part).length);
  }
  return parts.length > 0;
}

/** Drops what people change as they quote: markup, capitals, quotation marks and a full stop. */
export function dropFormatting(text: string): string {
  return toPlainText(text.replace(/^[ \t>]*(?:(?:[-*+]|#{1,6}) |```\w*$)?/gm, ''))
    .toLowerCase()
    .replaceAll('…', '...')
    .replace(/[–—]|--+/g, '-')
    .replace(/["“”'‘’`,:]|(?<![.!])[.!]+["”'’]?$/g, '');
}

/**
 * Returns the longest start of a quote that `text` contains, and how the text continues from there.
 */
export function findDivergence(text: string, quote: string): { same: string; next: string } {
  const all = stripWhitespace(text);
  const words = quote.trim().split(/\s+/, 200);
  let count = 0;
  while (count < words.length && all.includes(words.slice(0, count + 1).join(''))) count++;
  const same = words.slice(0, count);
  const end = all.indexOf(same.join('')) + same.join('').length;
  return { same: same.join(' '), next: text.slice(toOriginalOffset(text, end)) };
}

function stripWhitespace(text: string): string {
  return text.replace(/\s+/g, '');
}

/** Converts an offset that ignores white space into an offset in `text`. */
function toOriginalOffset(text: string, count: number): number {
  let seen = 0;
  for (const { 0: word, index } of text.matchAll(/\S+/g)) {
    if (seen + word.length > count) return index + count - seen;
    seen += word.length;
  }
  return text.length;
}
