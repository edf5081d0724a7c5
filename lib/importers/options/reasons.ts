import type { Block } from '../../prose/blocks.js';
import { toPlainText } from '../../prose/inline.js';
import { splitSentences } from '../../prose/sentences.js';
import { excerpt } from '../../prose/text.js';
import { listSubtree } from '../outline.js';
import { definePhrase } from '../vocabulary/phrase.js';
import type { Mark, Option } from './option.js';

const DRAWBACK = definePhrase(
  '^(?:<drawback>(?:,? <because>|,| ?:|\\.?$)|[-−–👎❌]\\ude4e? |\\(-\\)) ?',
);
const MERIT = definePhrase('^(?:(?:<pros>|neutral)(?:,| ?:| <because>|$)|\\+ )');
const VERDICT = definePhrase(
  '^(?:(?:<status>|<decision>): |why |reason |(?:this|it)(?: \\w+)? (?:is|was) |we )?(?:(<rejected>)|(<deferred>))|^why not:',
);
const MAX_REASON_LENGTH = 600;

function listOptionBlocks({ blocks, sections }: Option): Block[] {
  const parts = sections.flatMap((section) => listSubtree(section, ({ role }) => role === 'pros'));
  return [...blocks, ...parts.flatMap((part) => part.blocks)].slice(0, 100);
}

/** Returns what the document says about an option, leaving out its merits. */
export function listRemarks(option: Option): string[] {
  const texts = [option.remark, ...listOptionBlocks(option).map(blockText)];
  return texts.filter((text) => text !== '' && !MERIT().test(text));
}

/**
 * Returns an option's mark, or else the verdict that opens one of its sentences, as in "Rejected
 * because it is slow."
 */
export function readOptionVerdict(option: Option): Mark | null {
  const sentences = option.mark ? [] : listRemarks(option).flatMap(splitSentences);
  const found = sentences.map((sentence) => VERDICT().exec(sentence)).find(Boolean);
  if (!found) return option.mark;
  return found[2] ? 'deferred' : 'rejected';
}

/**
 * Returns an option's "Bad, because" bullets, and the text under a label or a heading such as
 * "Cons".
 */
export function listDrawbacks(option: Option): string[] {
  const headed = option.sections
    .flatMap((section) => listSubtree(section))
    .filter(({ role }) => role === 'cons');
  let label: Block | null = null;
  const listed = listOptionBlocks(option).flatMap((block) => {
    const text = blockText(block);
    const marker = DRAWBACK().exec(text)?.[0];
    const isUnderLabel = label !== null && block.depth > label.depth && !MERIT().test(text);
    if (!isUnderLabel) label = marker === text ? block : null;
    return marker !== undefined || isUnderLabel ? [text.slice(marker?.length)] : [];
  });
  return [...listed, ...headed.flatMap(({ blocks }) => blocks.slice(0, 20).map(blockText))].filter(
    Boolean,
  );
}

/** Joins several reasons into one short text. */
export function reasonText(reasons: string[]): string {
  const parts = [...new Set(reasons)];
  const ended = parts.map((part, index) =>
    index === parts.length - 1 || /[.!?;:]$/.test(part) ? part : `${part};`,
  );
  return excerpt(ended.join(' '), MAX_REASON_LENGTH);
}

function blockText({ text }: Block): string {
  return toPlainText(text.slice(0, 2000));
}
