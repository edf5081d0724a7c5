import type { Fate } from '../../domain/decision.js';
import type { Block } from '../../prose/blocks.js';
import { boldLead, plain } from '../../prose/inline.js';
import { sentencesOf } from '../../prose/sentences.js';
import { folded } from '../../prose/words.js';
import type { Section } from '../outline.js';
import { unbracketed } from '../placeholder.js';
import { phrase } from '../vocabulary/phrase.js';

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

const LABEL = phrase(
  '^(?:(?:\\w+ )?<optionLabel> ?(?:#|n° ?)?(\\d{1,2}(?:\\.\\d{1,2})?[a-z]?|[a-z](?=[ .:)]|$)(?! [a-z]{2}))(?!\\w)|[#(]?(\\d{1,2}(?:\\.\\d{1,2})?[a-z]?|[a-z])(?:[.):](?= )| [–—-](?= ))|(?:<rejected> )?<optionLabel>(?=: )|alternatively(?=,)|#(\\d{1,2})\\b|(\\d\\.\\d)(?= ))[ .,:)–—-]*',
);
const MARKS = '(<chose>|<accepted>)|(<deferred>)|(<rejected>)|(considered(?=\\)))';
const MARK = phrase(
  `[([](?:the )?(?:${MARKS})(?: <optionLabel>)?[)\\]]|(?:^| [–—-] )(?:${MARKS})(?: <optionLabel>)?(?::|[.]?$)`,
);
const NAME_END = phrase(
  ': | [–—-]{1,2} |—|; |, (?:which|but|so|as|i\\.e|e\\.g|mais|aber|pero)\\b|,? <because>(?= \\S+ )| \\((?=(?:[^ ()]+ ){7})| (?:but|mais|aber|pero) | \\((?:e\\.?g|i\\.?e|see)\\b',
  'g',
);
const LONGEST_NAME = 24;

/** Parses an entry that is given as inline Markdown. `place` counts from 1. */
export function optionOf(markdown: string, place: number): Option {
  const entry = markdown.slice(0, 2000);
  const { mark, text: unmarked } = takeMark(plain(entry), entry);
  const label = LABEL().exec(unmarked);
  const text = unmarked.slice(label?.[0].length) || unmarked;
  const bold = takeMark(boldLead(entry)?.lead ?? '', '').text.replace(LABEL(), '');
  const name = bold && text.startsWith(bold) && endsName(bold, text) ? bold : nameIn(text);
  return {
    name: unbracketed(tidy(name)),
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
 * True for an entry that is only a label, such as "Option 1", so that its name must come from other
 * text.
 */
export function isOnlyLabel({ text }: Option): boolean {
  return LABEL().exec(text)?.[0] === text;
}

export function hasLabel(markdown: string): boolean {
  return LABEL().test(plain(markdown.slice(0, 200)));
}

// Bold text at the start may only emphasise the first word, as in "**Never** retry".
function endsName(bold: string, text: string): boolean {
  return (
    /[.:]$/.test(bold) || !/^ [a-z]/.test(text.slice(bold.length)) || text.split(' ').length > 12
  );
}

function takeMark(text: string, markdown: string): { mark: Mark | null; text: string } {
  const found =
    MARK().exec(text.length === folded(text).length ? folded(text) : text) ?? MARK().exec(text);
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
function nameIn(text: string): string {
  const [sentence = ''] = sentencesOf(text);
  const ends = [...sentence.matchAll(NAME_END())].map(({ index }) => index);
  const end = ends
    .slice(0, 20)
    .find((offset) => offset > 0 && isBalanced(sentence.slice(0, offset)));
  const words = sentence.slice(0, end).split(' ');
  return words.slice(0, LONGEST_NAME).join(' ').slice(0, 300);
}

function isBalanced(text: string): boolean {
  const count = (mark: string): number => text.split(mark).length;
  return count('(') <= count(')') && count('"') % 2 === 1;
}

/** Drops the punctuation after a name, and the quotes around it. */
function tidy(name: string): string {
  return name
    .replace(/[ .,:;]{1,5}$/, '')
    .replace(/^["“'«] ?([^"“”]*?)[ ,]?["”'»]$/, '$1')
    .trim();
}
