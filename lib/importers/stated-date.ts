import { plain } from '../prose/inline.js';
import { excerpt } from '../prose/text.js';
import { readDate } from './dates.js';
import { type Field, fieldValues } from './fields.js';
import { type Outline, withRole } from './outline.js';
import { phrase } from './vocabulary/phrase.js';

const DATE_FIELD = phrase('^<date>$');
const OTHER_FIELD = phrase('^(?:<status>|<accepted>|<proposed>)$');
const REVISED_FIELD = /^(?:revised|(?:last )?(?:updated|modified))$/;
const LONGEST_DATE_LINE = 32;

/**
 * Returns the date that a document states. An ambiguous date gives a warning rather than a guess.
 */
export function statedDate(
  name: string,
  fields: Field[],
  outline: Outline,
): { date: string | null; warnings: string[] } {
  const labelled = [...fieldValues(fields, DATE_FIELD()), ...textsUnder(outline, 'date')];
  const [first] = labelled.filter((text) => /\d/.test(text));
  if (first !== undefined) return dateFrom(plain(first));
  const candidates = [
    ...fieldValues(fields, OTHER_FIELD()),
    ...textsUnder(outline, 'status').slice(0, 1),
    ...outline.preamble
      .map(({ text }) => text)
      .filter((text) => text.length <= LONGEST_DATE_LINE && !text.includes(':')),
    /^\d{4}-?\d\d-?\d\d/.exec(name)?.[0] ?? '',
    ...fieldValues(fields, REVISED_FIELD),
    outline.sections.find(({ heading }) => /^change ?log$/i.test(heading))?.blocks[0]?.text ?? '',
  ];
  const found = candidates
    .filter((text) => /\d{4}/.test(text))
    .map(plain)
    .find(readDate);
  return found ? dateFrom(found) : { date: null, warnings: [] };
}

function textsUnder(outline: Outline, role: 'date' | 'status'): string[] {
  return withRole(outline, role)[0]?.blocks.map(({ text }) => text) ?? [];
}

function dateFrom(text: string): { date: string | null; warnings: string[] } {
  const date = readDate(text);
  if (date !== null && date !== 'ambiguous') return { date, warnings: [] };
  const fault = date ? 'is ambiguous: day or month could come first' : 'cannot be read';
  return {
    date: null,
    warnings: [`The date "${excerpt(text, 40)}" ${fault}. Write it as YYYY-MM-DD.`],
  };
}
