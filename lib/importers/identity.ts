import { toPlainText } from '../prose/inline.js';
import { capitalise } from '../prose/text.js';
import { toNormalizedWords } from '../prose/words.js';
import { type Field, findFieldValues } from './fields.js';
import { findSections, type Outline } from './outline.js';
import { isPlaceholder, stripBrackets } from './placeholder.js';
import { definePhrase } from './vocabulary/phrase.js';

const FOLDER_PAGE = /^_?(?:readme|index)$/i;
const HOUSEKEEPING =
  /^(?:licen[cs]e|contributing|changelog|summary|toc|_sidebar|nav|code_of_conduct|agents|claude|skill)$/i;
const TEMPLATE = /^(?:templates?|vorlage|modele|plantilla|gabarit|skeleton)$/;
const TEMPLATE_NAME_FILLER =
  /^(?:m?adrs?\d*|rfc|kep|\d+|n+|x+|y+|m+|d+|short|long|bare|minimal|full|simple|basic|architectur\w+|decisions?|records?|nygard|new|title|the|for|md)$/;
const DATED = /^(?:19|20)\d\d(?:[-_.]?\d\d[-_.]?\d\d|[-_.]\d)/;
const NUMBERED = [
  /^(\d{1,6})(?![\da-z]{2})/i,
  /^(?:[a-z]+[-_ ]){0,2}(?:m?adr|rfc|rfd|kep|dr|dec|decision)[-_ #]{0,2}(\d{1,6})(?!\d)/i,
  /^(?:[A-Za-z]+[-_ ]){0,3}[A-Za-z]*(0\d{2,5})(?!\d)/,
  /^[A-Z]{2,8}[-_]?(\d{3,6})(?!\d)/,
];
const TITLE_NUMBER =
  /^\[?(?:(?:[A-Z]{2,8}-){0,2}(?:m?adr|rfc|rfd|kep|decision(?: record)?|architectur\w+ decision record)[-_ #:]{0,3}(\d{1,6}|x+\b)\]?[ .:)–—-]*|[A-Z]{2,8}-(0\d+)\]?[ .:–—-]+|(\d{1,6})\]?(?:[.:)]| ?[–—-]) |(0\d{2,5}) |(?:ADR|Decision|Architectur\w+ Decision Record) ?[:–—-] )/i;
const PREFIXED = /^\[?((?:[A-Z]{2,10}-){1,2}[A-Z]{2,10}|[A-Za-z]{2,10})[-_]?(\d{1,6})(?!\d)/;
const ID_FIELD = /^(?:id|adr|number|adr (?:id|number))$/;
const TITLE_FIELD = definePhrase('^<title>$');
const GENERIC_TITLE = /^(?:title|adr|architectur\w+ decision record)?$/i;

/**
 * Returns a document's file name without its extension. For a README or index page in a numbered or
 * dated folder, returns the folder's name.
 */
export function documentName(path: string): string {
  const [file = '', folder = ''] = path.split('/').reverse();
  const stem = file.replace(/\.\w+$/, '');
  return FOLDER_PAGE.test(stem) && (parseNumberInName(folder) !== null || DATED.test(folder))
    ? folder
    : stem;
}

/** True for a template, an index, a licence and the like. */
export function isNeverRecord(path: string): boolean {
  const name = documentName(path);
  if (
    FOLDER_PAGE.test(name) ||
    HOUSEKEEPING.test(name) ||
    /(?:^|\/)[._]?templates?\/[^/]*$/i.test(path)
  )
    return true;
  const significant = toNormalizedWords(name).filter((word) => !TEMPLATE_NAME_FILLER.test(word));
  return significant.length > 0 && significant.every((word) => TEMPLATE.test(word));
}

export function isNumberedOrDated(name: string): boolean {
  return DATED.test(name) || parseNumberInName(name) !== null;
}

export function parseNumberInName(name: string): number | null {
  if (DATED.test(name.replace(/^adr[-_]?/i, ''))) return null;
  const digits = NUMBERED.map((form) => form.exec(name)?.[1]).find(Boolean);
  return digits === undefined ? null : Number(digits);
}

/**
 * The file name takes priority over the heading, which people forget to change when they copy a
 * record.
 */
export function readRecordNumber(name: string, fields: Field[], { title }: Outline): number | null {
  const id = findFieldValues(fields, ID_FIELD)[0] ?? '';
  const inTitle =
    TITLE_NUMBER.exec(title?.heading ?? '')
      ?.slice(1)
      .find(Boolean) ?? '';
  return (
    parseNumberInName(name) ?? parseNumberInName(toPlainText(id)) ?? parseNumberInName(inTitle)
  );
}

/**
 * Returns the letters before a record's number, such as `ARCH` in ARCH-001. Looks in the `id`
 * field, then the name, then the title.
 */
export function readRecordPrefix(
  number: number | null,
  name: string,
  fields: Field[],
  { title }: Outline,
): string | undefined {
  const found = [...findFieldValues(fields, ID_FIELD).map(toPlainText), name, title?.heading ?? '']
    .map((text) => PREFIXED.exec(text))
    .find((match) => match && Number(match[2]) === number);
  return found?.[1] && toCustomPrefix(found[1]);
}

/**
 * Returns the prefix in upper case, or undefined for a generic word such as "ADR" or "decision".
 */
export function toCustomPrefix(letters: string): string | undefined {
  return /^(?:m?adrs?|decisions?|record)$/i.test(letters) ? undefined : letters.toUpperCase();
}

export function readRecordTitle(name: string, fields: Field[], outline: Outline): string {
  const heading = outline.title?.heading ?? '';
  const stated = findFieldValues(fields, TITLE_FIELD()).slice(0, 1).map(toPlainText);
  const section = findSections(outline, 'title')[0]?.blocks[0]?.text ?? '';
  const candidates = outline.title?.level === 1 ? [heading, ...stated] : [...stated, heading];
  const titles = [...candidates, toPlainText(section)].map((title) =>
    title.replace(TITLE_NUMBER, '').replace(/^title: /i, ''),
  );
  const own = titles.find((title) => !GENERIC_TITLE.test(title) && !isPlaceholder(title));
  return stripBrackets(own ?? deriveTitleFromName(name));
}

export function deriveTitleFromName(name: string): string {
  const slug =
    name
      .replace(/^(?:adr[-_]?)?\d[\d._-]*/i, '')
      .replace(/[-_]+/g, ' ')
      .trim() || name;
  return capitalise(slug);
}
