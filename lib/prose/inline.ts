const LINK = /!?\[([^[\]]*)\]\(((?:[^()]|\([^()]*\)){0,500})\)/g;
/** A footnote's mark follows a word or punctuation. So `[^a]` alone, as in a regular expression, is kept. */
const FOOTNOTE_MARK = /(?<=[\p{L}\d.,;)])\[\^[\w-]{1,30}\](?![*+?{(])/gu;
const HTML_TAG =
  /<\/?(?:a|b|i|p|br|em|strong|span|div|code|img|sup|sub|u|details|summary|ul|ol|li|kbd)(?: [^<>]*)?\/?>/g;
const CODE = /(`{1,2})([^`]+)\1/;
// A private-use character holds the place of a code span while markup is taken out around it.
const CODE_PLACEHOLDER = '\ue000';

/**
 * Converts inline Markdown to one line of plain text. The contents of code spans are kept as they
 * are.
 */
export function toPlainText(markdown: string): string {
  const line = markdown.replace(/\s{2,}|[^\S ]/g, ' ');
  if (!/[`*_[<~\\&]/.test(line)) return line.trim();
  const spans: string[] = [];
  const masked = line.replace(
    new RegExp(`${CODE_PLACEHOLDER}|${CODE.source}`, 'g'),
    (all, _, code) => {
      spans.push(code?.trim() ?? all);
      return CODE_PLACEHOLDER;
    },
  );
  let next = 0;
  const restored = stripMarkup(masked).replaceAll(CODE_PLACEHOLDER, () => spans[next++] ?? '');
  return restored.replace(/ {2,}/g, ' ').trim();
}

function stripMarkup(text: string): string {
  return text
    .replace(LINK, '$1')
    .replace(FOOTNOTE_MARK, '')
    .replace(/\[([^[\]]+)\]\[[^[\]]*\]/g, '$1')
    .replace(/<(https?:[^<> ]+)>/g, '$1')
    .replace(/(?<=\w)<sup>(-?\w{1,20})<\/sup>/g, '^$1')
    .replace(HTML_TAG, ' ')
    .replace(/(?<![\\/])\*{2,3}(?!\/)|~~/g, '')
    .replace(/(?<![\w\\])(\*|_{1,2})(?! )([^*_]+)(?<![ \\])\1(?!\w)/g, '$2')
    .replace(/\\([!-/:-@[-`{-~])/g, '$1')
    .replace(/&(amp|lt|gt|quot|nbsp|#x20);/g, (all, name) => ENTITIES[name] ?? all);
}

const ENTITIES: Record<string, string> = {
  amp: '&',
  lt: '<',
  gt: '>',
  quot: '"',
  nbsp: ' ',
  '#x20': ' ',
};

export interface InlineLink {
  text: string;
  target: string;
}

export function findInlineLinks(markdown: string): InlineLink[] {
  return [...markdown.matchAll(LINK)].map(([, text = '', target = '']) => ({
    text,
    target: /^<([^>]*)>/.exec(target)?.[1] ?? target.trim().split(/ ["']/)[0] ?? '',
  }));
}

export function stripLinks(markdown: string): string {
  return markdown.replace(LINK, ' ');
}

/**
 * Returns the bold text that a paragraph starts with and the text after it, or null if it does not
 * start in bold.
 */
export function splitBoldOpening(markdown: string): { lead: string; rest: string } | null {
  const [, , lead, rest = ''] = /^(\*\*|__)(?!\s)(.{1,300}?)\1(.*)$/s.exec(markdown) ?? [];
  return lead === undefined ? null : { lead: toPlainText(lead), rest: toPlainText(rest) };
}
