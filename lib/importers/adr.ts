import {
  type Content,
  completeContent,
  KINDS,
  type Status,
  type Waiver,
} from '../domain/decision.js';
import type { JsonObject } from '../domain/json.js';
import { isDirectiveLine } from '../domain/rule.js';
import { splitFrontMatter } from '../prose/front-matter.js';
import { toPlainText } from '../prose/inline.js';
import { detectMarkup } from '../prose/markups.js';
import { dropHtmlComments, excerpt } from '../prose/text.js';
import { normalizeText } from '../prose/words.js';
import { collectFields, type Field, findFieldValues } from './fields.js';
import {
  documentName,
  isNeverRecord,
  isNumberedOrDated,
  readRecordNumber,
  readRecordPrefix,
  readRecordTitle,
} from './identity.js';
import { hasDecisionHeading, readChoice } from './options/choice.js';
import { findSections, type Outline, parseOutline, type Section } from './outline.js';
import { findLinkedUrls, findReferences, type Reference } from './references.js';
import type { Role } from './roles.js';
import { readStatedDate } from './stated-date.js';
import { readStatedStatus, splitStatusTag } from './stated-status.js';
import { definePhrase } from './vocabulary/phrase.js';

/** One decision as its document states it. */
export interface ParsedRecord {
  number: number | null;
  /** The letters before the number, unless they are "ADR". */
  prefix?: string | undefined;
  /** Null if the document states no status. */
  status: Status | null;
  /** True if the document states a status that cannot be read. `status` is then `proposed`. */
  hasUnreadStatus?: boolean;
  /**
   * Has no rules or edges yet. Those are built later from `constraintsSection` and `references`.
   */
  content: Content;
  references: Reference[];
  /** The Markdown under `## Constraints`, or the empty string. */
  constraintsSection: string;
  /** True for a proposal that was turned down. Unlike a rejected ADR, it binds nobody. */
  declined?: boolean;
  waivers?: Pick<Waiver, 'paths' | 'reason' | 'until'>[];
  warnings: string[];
}

/**
 * The edition of the ADR reader. Raise it with any change that reads a document better, so that
 * each record is read again at the next import.
 */
export const READER_EDITION = 3;

const BROKEN_FRONT_MATTER = 'The front matter is not valid YAML, so it was read a line at a time.';
const MENTIONS_DECISION = definePhrase('^[#=*\\d. ]{0,12}<decision>[*: ]*$', 'm');

/**
 * Reads a Markdown, reStructuredText or AsciiDoc record. Returns null for a template, an index or
 * notes.
 */
export function readAdr(path: string, text: string): ParsedRecord | null {
  if (isNeverRecord(path)) return null;
  const { data, body, broken } = splitFrontMatter(text);
  const markdown = detectMarkup(path).toMarkdown(body);
  const outline = parseOutline(markdown);
  const stated = collectFields(data, outline);
  const name = documentName(path);
  const number = readRecordNumber(name, stated, outline);
  const { title, tag } = splitStatusTag(readRecordTitle(name, stated, outline));
  const fields = tag ? [{ name: 'status', value: tag }, ...stated] : stated;
  const { status, warnings: statusWarnings } = readStatedStatus(fields, outline);
  const statesDecision =
    findSections(outline, 'decision', 'options').length > 0 || /\bwe decided\b/i.test(body);
  if (
    text.trim() === '' ||
    !(isNumberedOrDated(name) || number !== null || status || statesDecision)
  )
    return null;

  const { date, warnings: dateWarnings } = readStatedDate(name, fields, outline);
  const constraintsSection = sectionSourceText(
    findSections(outline, 'constraints')[0],
    outline,
    markdown,
  );
  const rest = text.slice(0, text.length - body.length) + markdown.replace(constraintsSection, '');
  return {
    number,
    prefix: readRecordPrefix(number, name, stated, outline),
    status,
    hasUnreadStatus: statusWarnings.length > 0,
    content: completeContent({
      title,
      date,
      body: body.trim(),
      ...readChoice(outline, title),
      ...readScopeAndPaths(data),
      ...readLists(outline),
      kind: readKind(fields),
    }),
    references: findReferences(fields, outline, status),
    constraintsSection,
    warnings: [
      ...(broken ? [BROKEN_FRONT_MATTER] : []),
      ...statusWarnings,
      ...dateWarnings,
      ...warnOfStrayRules(rest),
    ],
  };
}

/** True for a document that has the parts of an ADR, whatever its folder and its name. */
export function looksLikeAdr(path: string, text: string): boolean {
  if (isNeverRecord(path) || !MENTIONS_DECISION().test(normalizeText(text))) return false;
  const { data, body } = splitFrontMatter(text);
  const outline = parseOutline(detectMarkup(path).toMarkdown(body));
  const has = (...roles: Role[]): boolean => findSections(outline, ...roles).length > 0;
  const { status, warnings } = readStatedStatus(collectFields(data, outline), outline);
  const isArgued = has('context') && has('consequences', 'options', 'alternatives');
  return hasDecisionHeading(outline) && (isArgued || (status !== null && warnings.length === 0));
}

/**
 * Returns a warning for each rule outside the Constraints section. Only that section is read for
 * rules, so that a rejected option can show the rules that it would have had.
 */
function warnOfStrayRules(text: string): string[] {
  if (!/FORBID|REQUIRE/.test(text)) return [];
  const lines = dropHtmlComments(text).split('\n');
  return lines
    .filter(isDirectiveLine)
    .map(
      (line) =>
        `"${excerpt(line, 80)}" is not read as a rule. Rules are bullets under one "## Constraints" heading.`,
    );
}

function readKind(fields: Field[]): Content['kind'] | undefined {
  const stated = findFieldValues(fields, /^kind$/)[0]?.toLowerCase();
  return KINDS.find((kind) => kind === stated);
}

/**
 * Only front matter can limit where a record applies. A "Scope:" line in the text is treated as
 * prose.
 */
function readScopeAndPaths(frontMatter: JsonObject): Pick<Content, 'scope' | 'paths'> {
  const readList = (name: RegExp, separator: RegExp): string[] =>
    Object.entries(frontMatter)
      .flatMap(([key, value]) => (name.test(key) ? [value].flat() : []))
      .flatMap((value) => (typeof value === 'string' ? value.split(separator) : []))
      .map((value) => value.trim())
      .filter(Boolean);
  return {
    scope: readList(/^(?:scope|tags)$/i, /,/),
    paths: readList(/^(?:paths|files|globs|applies[-_]?to)$/i, /, /),
  };
}

function readLists(outline: Outline): Pick<Content, 'constraints' | 'consequences' | 'refs'> {
  const consequences = findSections(outline, 'consequences').flatMap((section) => [
    section,
    ...section.children.filter(({ role }) => role !== 'consequences'),
  ]);
  return {
    constraints: listPoints(findSections(outline, 'drivers'), true),
    consequences: listPoints(consequences, false),
    refs: findLinkedUrls(outline),
  };
}

function listPoints(sections: Section[], itemsOnly: boolean): string[] {
  const blocks = sections.flatMap((section) => section.blocks);
  const points = blocks.filter(
    ({ type, depth }) => (type === 'item' && depth === 1) || (type === 'paragraph' && !itemsOnly),
  );
  return points
    .map(({ text }) => toPlainText(text))
    .filter((text) => text !== '' && !text.endsWith(':'));
}

function sectionSourceText(
  section: Section | undefined,
  { sections }: Outline,
  markdown: string,
): string {
  if (!section) return '';
  const next = sections.find(({ line, level }) => line > section.line && level <= section.level);
  return markdown
    .split('\n')
    .slice(section.line + 1, next?.line)
    .join('\n')
    .trim();
}
