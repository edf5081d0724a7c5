import { toPlainText } from '../prose/inline.js';
import { excerpt } from '../prose/text.js';
import { readDate } from './dates.js';
import { type Field, findFieldValues } from './fields.js';
import { findSections, type Outline } from './outline.js';
import { definePhrase } from './vocabulary/phrase.js';

const DATE_FIELD = definePhrase('^<date>$');
const OTHER_FIELD = definePhrase('^(?:<status>|<accepted>|<proposed>)$');
const REVISED_FIELD = /^(?:revised|(?:last )?(?:updated|modified))$/;
const MAX_DATE_LINE_LENGTH = 32;

/**
 * Returns the date that a document states. An ambiguous date gives a warning rather than a guess.
 */
export function readStatedDate(
  name: string,
  fields: Field[],
  outline: Outline,
): { date: string | null; warnings: string[] } {
  const labelled = [...findFieldValues(fields, DATE_FIELD()), ...listSectionTexts(outline, 'date')];
  const [first] = labelled.filter((text) => /\d/.test(text));
  if (first !== undefined) return parseDateOrWarn(toPlainText(first));
  const candidates = [
    ...findFieldValues(fields, OTHER_FIELD()),
    ...listSectionTexts(outline, 'status').slice(0, 1),
    ...outline.preamble
      .map(({ text }) => text)
      .filter((text) => text.length <= MAX_DATE_LINE_LENGTH && !text.includes(':')),
    /^\d{4}-?\d\d-?\d\d/.exec(name)?.[0] ?? '',
    ...findFieldValues(fields, REVISED_FIELD),
    outline.sections.find(({ heading }) => /^change ?log$/i.test(heading))?.blocks[0]?.text ?? '',
  ];
  const found = candidates
    .filter((text) => /\d{4}/.test(text))
    .map(toPlainText)
    .find(readDate);
  return found ? parseDateOrWarn(found) : { date: null, warnings: [] };
}

function listSectionTexts(outline: Outline, role: 'date' | 'status'): string[] {
  return findSections(outline, role)[0]?.blocks.map(({ text }) => text) ?? [];
}

function parseDateOrWarn(text: string): { date: string | null; warnings: string[] } {
  const date = readDate(text);
  if (date !== null && date !== 'ambiguous') return { date, warnings: [] };
  const fault = date ? 'is ambiguous: day or month could come first' : 'cannot be read';
  return {
    date: null,
    warnings: [`The date "${excerpt(text, 40)}" ${fault}. Write it as YYYY-MM-DD.`],
  };
}
