import type { Block } from '../../prose/blocks.js';
import { plain } from '../../prose/inline.js';
import { sentencesOf } from '../../prose/sentences.js';
import { excerpt } from '../../prose/text.js';
import { subtree } from '../outline.js';
import { phrase } from '../vocabulary/phrase.js';
import type { Mark, Option } from './option.js';

const DRAWBACK = phrase('^(?:<drawback>(?:,? <because>|,| ?:|\\.?$)|[-−–👎❌]\\ude4e? |\\(-\\)) ?');
const MERIT = phrase('^(?:(?:<pros>|neutral)(?:,| ?:| <because>|$)|\\+ )');
const VERDICT = phrase(
  '^(?:(?:<status>|<decision>): |why |reason |(?:this|it)(?: \\w+)? (?:is|was) |we )?(?:(<rejected>)|(<deferred>))|^why not:',
);
const LONGEST_REASON = 600;

function blocksAbout({ blocks, sections }: Option): Block[] {
  const parts = sections.flatMap((section) => subtree(section, ({ role }) => role === 'pros'));
  return [...blocks, ...parts.flatMap((part) => part.blocks)].slice(0, 100);
}

/** Returns what the document says about an option, leaving out its merits. */
export function remarksOn(option: Option): string[] {
  const texts = [option.remark, ...blocksAbout(option).map(textOf)];
  return texts.filter((text) => text !== '' && !MERIT().test(text));
}

/**
 * Returns an option's mark, or else the verdict that opens one of its sentences, as in "Rejected
 * because it is slow."
 */
export function verdictOn(option: Option): Mark | null {
  const sentences = option.mark ? [] : remarksOn(option).flatMap(sentencesOf);
  const found = sentences.map((sentence) => VERDICT().exec(sentence)).find(Boolean);
  if (!found) return option.mark;
  return found[2] ? 'deferred' : 'rejected';
}

/**
 * Returns an option's "Bad, because" bullets, and the text under a label or a heading such as
 * "Cons".
 */
export function drawbacksOf(option: Option): string[] {
  const headed = option.sections
    .flatMap((section) => subtree(section))
    .filter(({ role }) => role === 'cons');
  let label: Block | null = null;
  const listed = blocksAbout(option).flatMap((block) => {
    const text = textOf(block);
    const marker = DRAWBACK().exec(text)?.[0];
    const isUnderLabel = label !== null && block.depth > label.depth && !MERIT().test(text);
    if (!isUnderLabel) label = marker === text ? block : null;
    return marker !== undefined || isUnderLabel ? [text.slice(marker?.length)] : [];
  });
  return [...listed, ...headed.flatMap(({ blocks }) => blocks.slice(0, 20).map(textOf))].filter(
    Boolean,
  );
}

/** Joins several reasons into one short text. */
export function reasonText(reasons: string[]): string {
  const parts = [...new Set(reasons)];
  const ended = parts.map((part, index) =>
    index === parts.length - 1 || /[.!?;:]$/.test(part) ? part : `${part};`,
  );
  return excerpt(ended.join(' '), LONGEST_REASON);
}

function textOf({ text }: Block): string {
  return plain(text.slice(0, 2000));
}
