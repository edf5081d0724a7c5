import { isIsoDate } from '../prose/text.js';
import { normalizeText } from '../prose/words.js';
import { findPosition } from './vocabulary/phrase.js';

/**
 * Returns the date in a text as YYYY-MM-DD, `ambiguous` for a date such as 03/04/2019, or null if
 * the text has no date.
 */
export function readDate(written: string): string | 'ambiguous' | null {
  const text = normalizeText(written.slice(0, 200)).replace(/\s+/g, ' ');
  return parseYearFirst(text) ?? parseYearLast(text) ?? parseWithMonthName(text);
}

function parseYearFirst(text: string): string | null {
  const [, year, month, day] =
    /(?<!\d)(\d{4}) ?[-‐–/.年] ?(\d\d?) ?[-‐–/.月] ?(\d\d?)(?!\d)/.exec(text) ??
    /(?<!\d)((?:19|20)\d\d)(\d\d)(\d\d)(?!\d)/.exec(text) ??
    [];
  return toIsoDate(year, month, day);
}

function parseYearLast(text: string): string | null {
  const [, a, separator, b, year] =
    /(?<![\d.])(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4})(?!\d)/.exec(text) ?? [];
  const dayFirst = toIsoDate(year, b, a);
  const monthFirst = toIsoDate(year, a, b);
  // A date that is written with dots has the day first.
  if (separator === '.' || !dayFirst || !monthFirst) return dayFirst ?? monthFirst;
  return dayFirst === monthFirst ? dayFirst : 'ambiguous';
}

function parseWithMonthName(text: string): string | null {
  const bare = text
    .replace(/(?<=\d)(?:st|nd|rd|th|er)\b|\b(?:of|del?)\b|[-,./]/g, ' ')
    .replace(/ +/g, ' ');
  const forms = [
    /(?<!\d)(?<day>\d\d?) (?<month>[a-z]{3,10}) (?<year>\d{4})/,
    /\b(?<month>[a-z]{3,10}) (?<day>\d\d?) (?<year>\d{4})/,
    /(?<year>\d{4}) (?<month>[a-z]{3,10}) (?<day>\d\d?)(?!\d)/,
  ];
  const {
    year,
    month = '',
    day,
  } = forms.map((form) => form.exec(bare)).find(Boolean)?.groups ?? {};
  return year ? toIsoDate(year, String(findPosition('months', month)), day) : null;
}

function toIsoDate(year = '', month = '', day = ''): string | null {
  const date = `${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`;
  return isIsoDate(date) ? date : null;
}
