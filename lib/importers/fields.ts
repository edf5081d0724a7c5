import { isObject, type JsonObject } from '../domain/json.js';
import type { Block } from '../prose/blocks.js';
import { findInlineLinks, toPlainText } from '../prose/inline.js';
import { toNormalizedWords } from '../prose/words.js';
import { findSections, findStatusSection, type Outline } from './outline.js';

/** A piece of metadata, wherever the document keeps it. */
export interface Field {
  /** Words in lower case and without accents, separated by spaces. */
  name: string;
  /** Inline Markdown. */
  value: string;
}

/**
 * Returns the fields of the front matter, followed by those in the lines, bullets, tables and
 * badges at the top of the document.
 */
export function collectFields(frontMatter: JsonObject, outline: Outline): Field[] {
  const stated = Object.entries(frontMatter).flatMap(([key, value]) =>
    flattenYamlValue(value).map((text) => toField(key, text)),
  );
  const sections = [findStatusSection(outline), ...findSections(outline, 'summary')];
  const head = [outline.preamble, ...sections.map((section) => section?.blocks ?? [])].flat();
  const headings = outline.sections.slice(0, 4).flatMap(({ heading }) => parseLineFields(heading));
  return [
    ...stated,
    ...head.flatMap((block, index) => parseBlockFields(block, head[index - 1])),
    ...headings,
  ].filter(({ value }) => value !== '');
}

export function findFieldValues(fields: Field[], name: RegExp): string[] {
  return fields.filter((field) => name.test(field.name)).map(({ value }) => value);
}

function toField(name: string, value: string): Field {
  return {
    name: toNormalizedWords(name.replace(/([a-z])([A-Z][a-z])/g, '$1 $2')).join(' '),
    value: value.trim(),
  };
}

// YAML parses `status: { accepted }`, which is left over from a template, as a mapping.
function flattenYamlValue(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(flattenYamlValue);
  if (isObject(value)) return Object.keys(value).slice(0, 1);
  return typeof value === 'string' ? [value] : [];
}

function parseBlockFields(block: Block, previous: Block | undefined): Field[] {
  if (block.type === 'row') return parseRowFields(block, previous);
  // A name in bold may have its value on the next line.
  const text = block.text.replace(/^\*\*([^*:\n]{2,40}):?\*\*:? {0,9}\n(?!\*\*)/gm, '$1: ');
  const lines = text.split(/\n|<br ?\/?>| [·•|] (?=\**\w+\**:)/);
  return [...parseBadgeFields(block.text), ...lines.flatMap(parseLineFields)];
}

function parseLineFields(line: string): Field[] {
  const [, name, value = ''] = /^([^:：[\]]{2,40})[:：](?:[*_]{1,2}(?=\s))?(.*)$/.exec(line) ?? [];
  return name ? [toField(name, value)] : [];
}

/** A table has its field names either down the first column or along the first row. */
function parseRowFields({ cells, place }: Block, previous: Block | undefined): Field[] {
  const [name = '', value = ''] = cells;
  const header = place === 2 ? (previous?.cells ?? []) : [];
  const across = header.map((heading, index) => toField(toPlainText(heading), cells[index] ?? ''));
  return cells.length === 2 ? [toField(toPlainText(name), value), ...across] : across;
}

function parseBadgeFields(text: string): Field[] {
  if (!text.includes('![')) return [];
  return findInlineLinks(text).flatMap(({ text: alternative, target }) => {
    const [, name, value = ''] = /\/badge\/(\w+)-([^-?]+)/.exec(target) ?? [];
    return name ? [toField(name, value.replace(/_|%20/g, ' '))] : parseLineFields(alternative);
  });
}
