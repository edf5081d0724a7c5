import { parseBlocks } from './blocks.js';
import { toPlainText } from './inline.js';
import { detectMarkup } from './markups.js';
import { splitSentences } from './sentences.js';

/** A sentence of a document, in plain text. */
export interface DocumentSentence {
  text: string;
  /** The headings that the sentence is under, the nearest last. */
  trail: string[];
}

const MAX_BODY_LENGTH = 64_000;
const MAX_PARAGRAPH_LENGTH = 4000;

/**
 * Returns the sentences of a document, without markup, code or tables. `path` determines the
 * markup.
 */
export function listDocumentSentences(body: string, path = ''): DocumentSentence[] {
  const text = body.slice(0, MAX_BODY_LENGTH);
  const headings: string[] = [];
  return parseBlocks(detectMarkup(path).toMarkdown(text)).flatMap((block) => {
    if (block.type === 'row') return [];
    const words = toPlainText(block.text.slice(0, MAX_PARAGRAPH_LENGTH));
    if (block.type === 'heading') {
      headings.length = block.depth;
      headings[block.depth - 1] = words;
      return [];
    }
    const trail = headings.filter(Boolean);
    return splitSentences(words).map((sentence) => ({ text: sentence, trail }));
  });
}
