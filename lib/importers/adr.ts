import { type Content, contentOf, KINDS, type Status, type Waiver } from '../domain/decision.js';
import type { JsonObject } from '../domain/json.js';
import { spellsDirective } from '../domain/rule.js';
import { splitFrontMatter } from '../prose/front-matter.js';
import { plain } from '../prose/inline.js';
import { markupOf } from '../prose/markups.js';
import { dropHtmlComments, excerpt } from '../prose/text.js';
import { folded } from '../prose/words.js';
import { type Field, fieldsOf, fieldValues } from './fields.js';
import { isNeverRecord, isSerial, nameOf, numberOf, prefixOf, titleOf } from './identity.js';
import { choiceOf, hasDecisionHeading } from './options/choice.js';
import { type Outline, outlineOf, type Section, withRole } from './outline.js';
import { addressesOf, type Reference, referencesOf } from './references.js';
import type { Role } from './roles.js';
import { statedDate } from './stated-date.js';
import { splitStatusTag, statedStatus } from './stated-status.js';
import { phrase } from './vocabulary/phrase.js';

/** One decision as its document states it. */
export interface ParsedRecord {
  number: number | null;
  /** The letters before the number, unless they are "ADR". */
  prefix?: string | undefined;
  /** Null if the document states no status. */
  status: Status | null;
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
export const READER = 2;

const BROKEN_FRONT_MATTER = 'The front matter is not valid YAML, so it was read a line at a time.';
const MENTIONS_DECISION = phrase('^[#=*\\d. ]{0,12}<decision>[*: ]*$', 'm');

/**
 * Reads a Markdown, reStructuredText or AsciiDoc record. Returns null for a template, an index or
 * notes.
 */
export function readAdr(path: string, text: string): ParsedRecord | null {
  if (isNeverRecord(path)) return null;
  const { data, body, broken } = splitFrontMatter(text);
  const markdown = markupOf(path).toMarkdown(body);
  const outline = outlineOf(markdown);
  const stated = fieldsOf(data, outline);
  const name = nameOf(path);
  const number = numberOf(name, stated, outline);
  const { title, tag } = splitStatusTag(titleOf(name, stated, outline));
  const fields = tag ? [{ name: 'status', value: tag }, ...stated] : stated;
  const { status, warnings: statusWarnings } = statedStatus(fields, outline);
  const statesDecision =
    withRole(outline, 'decision', 'options').length > 0 || /\bwe decided\b/i.test(body);
  if (text.trim() === '' || !(isSerial(name) || number !== null || status || statesDecision))
    return null;

  const { date, warnings: dateWarnings } = statedDate(name, fields, outline);
  const constraintsSection = sourceOf(withRole(outline, 'constraints')[0], outline, markdown);
  const rest = text.slice(0, text.length - body.length) + markdown.replace(constraintsSection, '');
  return {
    number,
    prefix: prefixOf(number, name, stated, outline),
    status,
    content: contentOf({
      title,
      date,
      body: body.trim(),
      ...choiceOf(outline, title),
      ...reachOf(data),
      ...listsOf(outline),
      kind: kindOf(fields),
    }),
    references: referencesOf(fields, outline, status),
    constraintsSection,
    warnings: [
      ...(broken ? [BROKEN_FRONT_MATTER] : []),
      ...statusWarnings,
      ...dateWarnings,
      ...strayRules(rest),
    ],
  };
}

/** True for a document that has the parts of an ADR, whatever its folder and its name. */
export function looksLikeAdr(path: string, text: string): boolean {
  if (isNeverRecord(path) || !MENTIONS_DECISION().test(folded(text))) return false;
  const { data, body } = splitFrontMatter(text);
  const outline = outlineOf(markupOf(path).toMarkdown(body));
  const has = (...roles: Role[]): boolean => withRole(outline, ...roles).length > 0;
  const { status, warnings } = statedStatus(fieldsOf(data, outline), outline);
  const isArgued = has('context') && has('consequences', 'options', 'alternatives');
  return hasDecisionHeading(outline) && (isArgued || (status !== null && warnings.length === 0));
}

/**
 * Returns a warning for each rule outside the Constraints section. Only that section is read for
 * rules, so that a rejected option can show the rules that it would have had.
 */
function strayRules(text: string): string[] {
  if (!/FORBID|REQUIRE/.test(text)) return [];
  const lines = dropHtmlComments(text).split('\n');
  return lines
    .filter(spellsDirective)
    .map(
      (line) =>
        `"${excerpt(line, 80)}" is not read as a rule. Rules are bullets under one "## Constraints" heading.`,
    );
}

function kindOf(fields: Field[]): Content['kind'] | undefined {
  const stated = fieldValues(fields, /^kind$/)[0]?.toLowerCase();
  return KINDS.find((kind) => kind === stated);
}

/**
 * Only front matter can limit where a record applies. A "Scope:" line in the text is treated as
 * prose.
 */
function reachOf(frontMatter: JsonObject): Pick<Content, 'scope' | 'paths'> {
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

function listsOf(outline: Outline): Pick<Content, 'constraints' | 'consequences' | 'refs'> {
  const consequences = withRole(outline, 'consequences').flatMap((section) => [
    section,
    ...section.children.filter(({ role }) => role !== 'consequences'),
  ]);
  return {
    constraints: pointsOf(withRole(outline, 'drivers'), true),
    consequences: pointsOf(consequences, false),
    refs: addressesOf(outline),
  };
}

function pointsOf(sections: Section[], itemsOnly: boolean): string[] {
  const blocks = sections.flatMap((section) => section.blocks);
  const points = blocks.filter(
    ({ type, depth }) => (type === 'item' && depth === 1) || (type === 'paragraph' && !itemsOnly),
  );
  return points.map(({ text }) => plain(text)).filter((text) => text !== '' && !text.endsWith(':'));
}

function sourceOf(section: Section | undefined, { sections }: Outline, markdown: string): string {
  if (!section) return '';
  const next = sections.find(({ line, level }) => line > section.line && level <= section.level);
  return markdown
    .split('\n')
    .slice(section.line + 1, next?.line)
    .join('\n')
    .trim();
}
