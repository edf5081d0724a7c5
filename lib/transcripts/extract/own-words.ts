import { putFencesOnOwnLines, splitCode } from '../../prose/fences.js';
import { toPlainText } from '../../prose/inline.js';
import { splitSentences } from '../../prose/sentences.js';

// Few people type more than this. The rest of a longer message is treated as a paste or a template.
const MAX_TYPED_LENGTH = 1500;
const MAX_SENTENCE_LENGTH = 300;
const INDENTED_OR_QUOTED = /^(?: {4}|\t| {0,3}[>|])/;
// A heading, a horizontal rule, a tag or an open quotation starts a pasted document, which has no
// visible end.
const DOCUMENT_START = /^\s*(?:#{1,6} |-{3,}$|[<{"“])/;
// A phrase like "the ticket says:" or "what about this?" also starts a paste. A single word before
// a colon, as in "Decision: …", is only a label.
const INTRODUCES_PASTE = /:$| \S+: |\bthis[.?]$|\b(?:the following|below)\b/i;
const QUOTED = /"[^"]{0,2000}"|“[^“”]{0,2000}”/g;
const HARD_WRAP = / {0,2}\n(?<=[^\n]{50}[^\s.!?:] {0,2}\n) {0,3}(?=[a-z])/g;
// Not everyone starts a sentence with a capital.
const LOWER_CASE_START = /(?<=\w{3}[.!?]) (?=[a-z])/g;
const LIST_MARK = /^\s*(?:[-*•]|\d{1,2}[.)]) /;

/** Returns the sentences that a person typed themselves, without code, quotations or pastes. */
export function listTypedSentences(message: string): string[] {
  return takeUntil(listOpeningSentences(message), INTRODUCES_PASTE).filter(isOneSentence);
}

/**
 * Like `listTypedSentences`, but also returns the words that introduce the rest of the message:
 * "never use X" in "never use X: it is slow".
 */
export function listTypedSentencesWithLeadIn(message: string): string[] {
  const sentences = listOpeningSentences(message);
  const own = takeUntil(sentences, INTRODUCES_PASTE);
  const leadIn = sentences[own.length]?.replace(/: (?<= \S+: ).*/s, '') ?? [];
  return own.concat(leadIn).filter(isOneSentence);
}

function listOpeningSentences(message: string): string[] {
  const lines = extractProse(message.slice(0, 20 * MAX_TYPED_LENGTH)).split('\n');
  const own = isShort(lines.join('')) ? lines : lines.slice(0, 1).filter(isShort);
  return splitLinesIntoSentences(takeUntil(own, DOCUMENT_START));
}

function isOneSentence({ length }: string): boolean {
  return length <= MAX_SENTENCE_LENGTH;
}

/** Returns the sentences of an agent's answer, without its code and quotations. */
export function listAgentSentences(message: string): string[] {
  return splitLinesIntoSentences(extractProse(message).split('\n'));
}

function extractProse(message: string): string {
  // A colon before a code block introduces only that block.
  const { prose } = splitCode(putFencesOnOwnLines(message.replace(/:(?=\s{0,9}```)/g, '.')));
  return prose
    .replace(QUOTED, (span) => (span.split(/\s/, 4).length > 3 ? '“…”' : span))
    .replace(HARD_WRAP, ' ');
}

function splitLinesIntoSentences(lines: string[]): string[] {
  return lines
    .filter((line) => !INDENTED_OR_QUOTED.test(line))
    .flatMap((line) => toPlainText(line.replace(LIST_MARK, '')).split(LOWER_CASE_START))
    .flatMap(splitSentences);
}

function isShort(text: string): boolean {
  return text.length <= MAX_TYPED_LENGTH;
}

function takeUntil(texts: string[], end: RegExp): string[] {
  const index = texts.findIndex((text) => end.test(text));
  return index < 0 ? texts : texts.slice(0, index);
}
