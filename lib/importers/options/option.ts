import type { Fate } from '../../domain/decision.js';
import type { Block } from '../../prose/blocks.js';
import { splitBoldOpening, toPlainText } from '../../prose/inline.js';
import { splitSentences } from '../../prose/sentences.js';
import { normalizeText } from '../../prose/words.js';
import type { Section } from '../outline.js';
import { stripBrackets } from '../placeholder.js';
import { definePhrase } from '../vocabulary/phrase.js';

export type Mark = 'chosen' | Fate;

/** One entry in a document's list of options. */
export interface Option {
  name: string;
  /**
   * The whole entry as plain text, without its label. A choice may quote more of the entry than the
   * name.
   */
  text: string;
  /** How the document cites the option: the "2b" of "Option 2b", or its position in the list. */
  label: string;
  isLabelled: boolean;
  /** The outcome that the entry itself states, as in "(rejected)". */
  mark: Mark | null;
  /** What follows the name in the entry. */
  remark: string;
  /** The line of the entry, if it is an item or a paragraph. */
  line: number | null;
  /** The blocks and sections that discuss the option. */
  blocks: Block[];
  sections: Section[];
}

const LABEL = definePhrase(
  '^(?:(?:\\w+ )?<optionLabel> ?(?:#|n° ?)?(\\d{1,2}(?:\\.\\d{1,2})?[a-z]?|[a-z](?=[ .:)]|$)(?! [a-z]{2}))(?!\\w)|[#(]?(\\d{1,2}(?:\\.\\d{1,2})?[a-z]?|[a-z])(?:[.):](?= )| [–—-](?= ))|(?:<rejected> )?<optionLabel>(?=: )|alternatively(?=,)|#(\\d{1,2})\\b|(\\d\\.\\d)(?= ))[ .,:)–—-]*',
);
const MARKS = '(<chose>|<accepted>)|(<deferred>)|(<rejected>)|(considered(?=\\)))';
const MARK = definePhrase(
  `[([](?:the )?(?:${MARKS})(?: <optionLabel>)?[)\\]]|(?:^| [–—-] )(?:${MARKS})(?: <optionLabel>)?(?::|[.]?$)`,
);
const NAME_END = definePhrase(
  ': | [–—-]{1,2} |—|; |, (?:which|but|so|as|i\\.e|e\\.g|mais|aber|pero)\\b|,? <because>(?= \\S+ )| \\((?=(?:[^ ()]+ ){7})| (?:but|mais|aber|pero) | \\((?:e\\.?g|i\\.?e|see)\\b',
  'g',
);
const MAX_NAME_WORDS = 24;

/** Parses an entry that is given as inline Markdown. `place` counts from 1. */
export function parseOption(markdown: string, place: number): Option {
  const entry = markdown.slice(0, 2000);
  const { mark, text: unmarked } = extractMark(toPlainText(entry), entry);
  const label = LABEL().exec(unmarked);
  const text = unmarked.slice(label?.[0].length) || unmarked;
  const bold = extractMark(splitBoldOpening(entry)?.lead ?? '', '').text.replace(LABEL(), '');
  const name = bold && text.startsWith(bold) && isWholeName(bold, text) ? bold : extractName(text);
  return {
    name: stripBrackets(trimName(name)),
    text,
    label: label?.slice(1).find(Boolean)?.toLowerCase() ?? String(place),
    isLabelled: label !== null,
    mark,
    remark: text.slice(name.length).replace(/^[ .,:;–—-]+/, ''),
    line: null,
    blocks: [],
    sections: [],
  };
}

/**
 * Returns the option with its whole entry as its name. That is for where the document shows that
 * what follows a colon is part of the name, and is no remark.
 */
export function nameByWholeEntry(option: Option): Option {
  const isShort = option.text.split(' ').length <= MAX_NAME_WORDS;
  const hasColon = option.text.startsWith(`${option.name}: `);
  return isShort && hasColon ? { ...option, name: trimName(option.text), remark: '' } : option;
}

/**
 * True for an entry that is only a label, such as "Option 1", so that its name must come from other
 * text.
 */
export function isOnlyLabel({ text }: Option): boolean {
  return LABEL().exec(text)?.[0] === text;
}

export function hasLabel(markdown: string): boolean {
  return LABEL().test(toPlainText(markdown.slice(0, 200)));
}

// Bold text at the start may only emphasise the first word, as in "**Never** retry".
function isWholeName(bold: string, text: string): boolean {
  return (
    /[.:]$/.test(bold) || !/^ [a-z]/.test(text.slice(bold.length)) || text.split(' ').length > 12
  );
}

function extractMark(text: string, markdown: string): { mark: Mark | null; text: string } {
  const found =
    MARK().exec(text.length === normalizeText(text).length ? normalizeText(text) : text) ??
    MARK().exec(text);
  const rest = found
    ? `${text.slice(0, found.index)} ${text.slice(found.index + found[0].length)}`
    : text;
  const marks: Mark[] = ['chosen', 'deferred', 'rejected', 'considered'];
  const written = found ? marks[found.slice(1).findIndex(Boolean) % marks.length] : undefined;
  let drawn: Mark | null = null;
  if (/^\[x\]|[✅✔✓]/i.test(text)) drawn = 'chosen';
  else if (/^~~|❌/.test(markdown)) drawn = 'rejected';
  return {
    mark: written ?? drawn,
    text: rest
      .replace(/^\[[x ]\]|[✅✔✓❌]\ufe0f?/gi, '')
      .replace(/ +/g, ' ')
      .trim(),
  };
}

/** Returns the start of an entry, up to where its explanation begins. */
function extractName(text: string): string {
  const [sentence = ''] = splitSentences(text);
  const ends = [...sentence.matchAll(NAME_END())].map(({ index }) => index);
  const end = ends
    .slice(0, 20)
    .find((offset) => offset > 0 && isBalanced(sentence.slice(0, offset)));
  const words = sentence.slice(0, end).split(' ');
  return words.slice(0, MAX_NAME_WORDS).join(' ').slice(0, 300);
}

function isBalanced(text: string): boolean {
  const count = (mark: string): number => text.split(mark).length;
  return count('(') <= count(')') && count('"') % 2 === 1;
}

/** Drops the punctuation after a name, and the quotes around it. */
function trimName(name: string): string {
  return name
    .replace(/[ .,:;]{1,5}$/, '')
    .replace(/^["“'«] ?([^"“”]*?)[ ,]?["”'»]$/, '$1')
    .trim();
}
