import type { Block } from '../../prose/blocks.js';
import { splitBoldOpening, toPlainText } from '../../prose/inline.js';
import { toNormalizedWords } from '../../prose/words.js';
import type { Section } from '../outline.js';
import { isPlaceholder } from '../placeholder.js';
import { definePhrase } from '../vocabulary/phrase.js';
import { findByExactWords, findClosestOption } from './naming.js';
import { hasLabel, isOnlyLabel, type Mark, type Option, parseOption } from './option.js';

/** Options are compared with one another, so their number is bounded. */
export const MAX_OPTIONS = 60;

const ARGUMENT = definePhrase('^(?:<pros>|<cons>|neutral)(?:[,:]|$)');
const ASIDE = definePhrase('^<aside>(?! \\w+ \\w+ \\w+)');
const HEADS_LIST = definePhrase('^(?:<options>|<alternatives>) ');
const CRITERIA = definePhrase('^<criterion>?$');
const VERDICT = definePhrase('^(?:<decision>|<status>|<chose>)\\??$');
const NOTHING = /^(?:none|n\/a|tbd)$/i;

/**
 * Returns the options in a section, whether they are a list, paragraphs, sub-headings or a table.
 */
export function readOptions(section: Section): Option[] {
  const headings = readSubheadingOptions(section);
  const own = parseBlockOptions(section.blocks);
  if (own.length === 0) return headings.length > 0 ? headings : parseTableOptions(section.blocks);
  const paired = headings.filter((heading) => findMatchingOption(heading, own)).length;
  const isOtherList = paired < headings.length / 2 && own.length !== headings.length;
  if (headings.length > 1 && isOtherList) return headings;
  mergeIntoOptions(own, headings);
  return own;
}

export function readSubheadingOptions({ children }: Section): Option[] {
  const all = parseHeadingOptions(children.filter(isOptionHeading));
  const labelled = all.filter(({ isLabelled }) => isLabelled);
  return labelled.length > 1 ? labelled : all;
}

// "Let users set the options" contains the name of a section, but is too long to be a section's
// heading.
function isOptionHeading({ role, heading }: Section): boolean {
  const soundsLikeSection = role === 'options' || role === 'alternatives';
  const isOption =
    role === null ||
    (soundsLikeSection && toNormalizedWords(heading).length > 3 && !HEADS_LIST().test(heading));
  return isOption && !ASIDE().test(heading);
}

export function parseHeadingOptions(sections: Section[]): Option[] {
  return sections.slice(0, MAX_OPTIONS).map((section, index) => {
    const option = { ...parseOption(section.heading, index + 1), sections: [section] };
    const first = section.blocks[0]?.text;
    return first && isOnlyLabel(option) ? { ...option, name: parseOption(first, 0).name } : option;
  });
}

export function parseBlockOptions(blocks: Block[]): Option[] {
  const entries = findOptionEntries(blocks).slice(0, MAX_OPTIONS);
  const starts = entries.map((entry) => blocks.indexOf(entry));
  const options = entries.map((entry, index) => {
    const below = blocks.slice((starts[index] ?? 0) + 1, starts[index + 1]);
    const isLastItem = entry.type === 'item' && index === entries.length - 1;
    const own = isLastItem ? below.filter(({ depth }) => depth > 0) : below;
    return { ...parseOption(entry.text, index + 1), line: entry.line, blocks: own };
  });
  return options.filter(
    ({ name, text }) =>
      toNormalizedWords(name).length > 0 && !NOTHING.test(name) && !isPlaceholder(text),
  );
}

/**
 * Returns the paragraphs that start with a label or with bold text, or else the items of a list.
 */
function findOptionEntries(all: Block[]): Block[] {
  const blocks = all.filter(({ text }) => !isArgument(text));
  const paragraphs = blocks.filter(({ type, depth }) => type === 'paragraph' && depth === 0);
  const labelled = paragraphs.filter(({ text }) => hasLabel(text));
  const titled =
    labelled.length > 1 ? labelled : paragraphs.filter(({ text }) => splitBoldOpening(text));
  const items = findFirstList(blocks);
  if (!items[0] || !titled[0]) return items[0] ? items : titled;
  const isListOfOptions = items[0].line < titled[0].line && items.length >= titled.length;
  return titled.length > 1 && !isListOfOptions ? titled : items;
}

function isArgument(markdown: string): boolean {
  return ARGUMENT().test(toPlainText(markdown.slice(0, 80)));
}

/**
 * Returns the items of the first list. A list that prose interrupts still counts as one if it is
 * numbered, or if its first part has a single item.
 */
function findFirstList(blocks: Block[]): Block[] {
  const items = blocks.filter(({ type, depth }) => type === 'item' && depth === 1);
  const alike = items.filter(({ numbered }) => numbered === items[0]?.numbered);
  const second = alike.findIndex(({ place }, index) => index > 0 && place === 1);
  return second > 1 && !alike[0]?.numbered ? alike.slice(0, second) : alike;
}

/** A table has one option in each row or, if its rows are criteria, one in each column. */
function parseTableOptions(blocks: Block[]): Option[] {
  const [header, ...rest] = blocks.filter(({ type }) => type === 'row').slice(0, MAX_OPTIONS);
  const [corner = '', ...headings] = header?.cells.slice(0, MAX_OPTIONS) ?? [];
  if (CRITERIA().test(toPlainText(corner)) && !headings.some(isArgument)) {
    return headings.map((heading, index) => parseOption(heading, index + 1));
  }
  const rows = rest.filter(({ place }, index) => place === index + 2);
  const isFirstColumnIndex = rows.every(
    ({ cells }) => toNormalizedWords(cells[0] ?? '').join('').length < 2,
  );
  const column = isFirstColumnIndex ? 1 : 0;
  const verdictColumn = headings.findIndex((heading) => VERDICT().test(toPlainText(heading)));
  return rows.map((row, index) => {
    const remarks = headings.map((heading, cell) => `${heading}: ${row.cells[cell + 1]}`);
    const about = remarks.slice(column).map((text) => ({ ...row, text }));
    const option = parseOption(row.cells[column] ?? '', index + 1);
    const verdict = verdictColumn < 0 ? null : parseVerdictCell(row.cells[verdictColumn + 1] ?? '');
    return { ...option, mark: option.mark ?? verdict, blocks: about };
  });
}

/** Returns the mark that a cell under a heading such as "Verdict" gives its row. */
function parseVerdictCell(cell: string): Mark | null {
  const text = toPlainText(cell);
  if (/^yes\b/i.test(text)) return 'chosen';
  return /^no\b/i.test(text) ? 'rejected' : parseOption(text.replace(/[.,;(].*/, ''), 0).mark;
}

/**
 * Finds the listed option that an entry discusses. A wrong guess can lose a reason, but never
 * changes a verdict.
 */
function findMatchingOption(entry: Option, options: Option[]): Option | undefined {
  return (
    findByExactWords(entry.text, options)[0] ??
    options.find(({ label }) => entry.isLabelled && label === entry.label) ??
    findClosestOption(entry.text, options)
  );
}

/**
 * Adds the sections, blocks and mark of each entry to the option that it discusses. Modifies
 * `options`.
 */
export function mergeIntoOptions(options: Option[], entries: Option[]): void {
  entries.forEach((entry, index) => {
    const inSamePlace = entries.length === options.length ? options[index] : undefined;
    const option = findMatchingOption(entry, options) ?? inSamePlace;
    if (!option) return;
    option.sections.push(...entry.sections);
    option.blocks = option.blocks.concat(entry.blocks);
    option.mark ??= entry.mark;
    if (isOnlyLabel(option)) Object.assign(option, { name: entry.name, text: entry.text });
  });
}
