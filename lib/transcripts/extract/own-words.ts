import { fencesApart, splitCode } from '../../prose/fences.js';
import { plain } from '../../prose/inline.js';
import { sentencesOf } from '../../prose/sentences.js';

// Few people type more than this. The rest of a longer message is treated as a paste or a template.
const TYPED_LENGTH = 1500;
const LONGEST_SENTENCE = 300;
const SET_APART = /^(?: {4}|\t| {0,3}[>|])/;
// A heading, a horizontal rule, a tag or an open quotation starts a pasted document, which has no
// visible end.
const DOCUMENT = /^\s*(?:#{1,6} |-{3,}$|[<{"“])/;
// A phrase like "the ticket says:" or "what about this?" also starts a paste. A single word before
// a colon, as in "Decision: …", is only a label.
const INTRODUCES = /:$| \S+: |\bthis[.?]$|\b(?:the following|below)\b/i;
const QUOTED = /"[^"]{0,2000}"|“[^“”]{0,2000}”/g;
const HARD_WRAP = / {0,2}\n(?<=[^\n]{50}[^\s.!?:] {0,2}\n) {0,3}(?=[a-z])/g;
// Not everyone starts a sentence with a capital.
const LOWER_CASE_START = /(?<=\w{3}[.!?]) (?=[a-z])/g;
const LIST_MARK = /^\s*(?:[-*•]|\d{1,2}[.)]) /;

/** Returns the sentences that a person typed themselves, without code, quotations or pastes. */
export function typedSentences(message: string): string[] {
  return upTo(openingOf(message), INTRODUCES).filter(isOneSentence);
}

/**
 * Like `listTypedSentences`, but also returns the words that introduce the rest of the message:
 * "never use X" in "never use X: it is slow".
 */
export function typedWithLeadIn(message: string): string[] {
  const sentences = openingOf(message);
  const own = upTo(sentences, INTRODUCES);
  const leadIn = sentences[own.length]?.replace(/(?<= \S+): .*/s, '') ?? [];
  return own.concat(leadIn).filter(isOneSentence);
}

function openingOf(message: string): string[] {
  const lines = proseOf(message.slice(0, 20 * TYPED_LENGTH)).split('\n');
  const own = isShort(lines.join('')) ? lines : lines.slice(0, 1).filter(isShort);
  return sentencesIn(upTo(own, DOCUMENT));
}

function isOneSentence({ length }: string): boolean {
  return length <= LONGEST_SENTENCE;
}

/** Returns the sentences of an agent's answer, without its code and quotations. */
export function writtenSentences(message: string): string[] {
  return sentencesIn(proseOf(message).split('\n'));
}

function proseOf(message: string): string {
  // A colon before a code block introduces only that block.
  const { prose } = splitCode(fencesApart(message.replace(/:(?=\s{0,9}```)/g, '.')));
  return prose
    .replace(QUOTED, (span) => (span.split(/\s/, 4).length > 3 ? '“…”' : span))
    .replace(HARD_WRAP, ' ');
}

function sentencesIn(lines: string[]): string[] {
  return lines
    .filter((line) => !SET_APART.test(line))
    .flatMap((line) => plain(line.replace(LIST_MARK, '')).split(LOWER_CASE_START))
    .flatMap(sentencesOf);
}

function isShort(text: string): boolean {
  return text.length <= TYPED_LENGTH;
}

function upTo(texts: string[], end: RegExp): string[] {
  const index = texts.findIndex((text) => end.test(text));
  return index < 0 ? texts : texts.slice(0, index);
}
