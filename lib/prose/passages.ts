import { blocksOf } from './blocks.js';
import { plain } from './inline.js';
import { markupOf } from './markups.js';
import { sentencesOf } from './sentences.js';

/** A sentence of a document, in plain text. */
export interface DocumentSentence {
  text: string;
  /** The headings that the sentence is under, the nearest last. */
  trail: string[];
}

const LONGEST_BODY = 64_000;
const LONGEST_PARAGRAPH = 4000;

/**
 * Returns the sentences of a document, without markup, code or tables. `path` determines the
 * markup.
 */
export function passagesIn(body: string, path = ''): DocumentSentence[] {
  const text = body.slice(0, LONGEST_BODY);
  const headings: string[] = [];
  return blocksOf(markupOf(path).toMarkdown(text)).flatMap((block) => {
    if (block.type === 'row') return [];
    const words = plain(block.text.slice(0, LONGEST_PARAGRAPH));
    if (block.type === 'heading') {
      headings.length = block.depth;
      headings[block.depth - 1] = words;
      return [];
    }
    const trail = headings.filter(Boolean);
    return sentencesOf(words).map((sentence) => ({ text: sentence, trail }));
  });
}
