import { parseBlocks } from './blocks.js';
import { toPlainText } from './inline.js';
import { DRAWBACK, SELF_REFUSED } from './lexicon.js';
import { detectMarkup } from './markups.js';
import { splitSentences } from './sentences.js';
import { excerpt } from './text.js';

/** A sentence of a document, in plain text. */
export interface DocumentSentence {
  text: string;
  /** The headings that the sentence is under, the nearest last. */
  trail: string[];
}

/** A paragraph, a list item or a row of a table, in plain text. */
export interface DocumentParagraph extends DocumentSentence {
  isRow: boolean;
}

const MAX_BODY_LENGTH = 64_000;
const MAX_PARAGRAPH_LENGTH = 4000;

/** Returns the paragraphs of a document, without markup or code. `path` determines the markup. */
export function listDocumentParagraphs(body: string, path = ''): DocumentParagraph[] {
  const headings: string[] = [];
  return parseBlocks(detectMarkup(path).toMarkdown(body)).flatMap((block) => {
    const text = toPlainText(block.text.slice(0, MAX_PARAGRAPH_LENGTH));
    if (block.type !== 'heading')
      return { text, trail: headings.filter(Boolean), isRow: block.type === 'row' };
    headings.length = block.depth;
    headings[block.depth - 1] = text;
    return [];
  });
}

/** Returns the sentences of a document's paragraphs, without its tables. */
export function listDocumentSentences(body: string, path = ''): DocumentSentence[] {
  return listDocumentParagraphs(body.slice(0, MAX_BODY_LENGTH), path).flatMap(
    ({ text, trail, isRow }) =>
      isRow ? [] : splitSentences(text).map((sentence) => ({ text: sentence, trail })),
  );
}

/**
 * Joins sentences into about `length` characters. A discussion names its subject first and gives
 * its verdict late, so whole sentences are dropped from the middle, and objections are dropped last.
 */
export function shortenPassage(given: string[], length: number): string {
  const whole = given.join(' ');
  if (whole.length <= length) return whole;
  const sentences = given.map((sentence) => excerpt(sentence, length / 2));
  const places = [...sentences.keys()];
  const findWithNext = (cue: RegExp): number[] =>
    places.filter((at) => cue.test(sentences[at] ?? '')).flatMap((at) => [at, at + 1]);
  const byWorth = [0, ...findWithNext(SELF_REFUSED), places.length - 1, ...findWithNext(DRAWBACK)];
  const kept = new Set<number>();
  let room = length;
  for (const at of new Set([...byWorth, ...places])) {
    const size = (sentences[at]?.length ?? length) + 3;
    if (size > room) continue;
    kept.add(at);
    room -= size;
  }
  return places
    .flatMap((at) => (kept.has(at) ? sentences[at] : kept.has(at - 1) ? '…' : []))
    .join(' ');
}
