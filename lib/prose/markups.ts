import { asciiDoc } from './markups/asciidoc.js';
import { markdown } from './markups/markdown.js';
import type { Markup } from './markups/markup.js';
import { restructuredText } from './markups/restructured-text.js';

const MARKUPS: Markup[] = [markdown, restructuredText, asciiDoc];

export const DOCUMENT_EXTENSIONS: string[] = MARKUPS.flatMap(({ extensions }) => extensions);

/** True for a file in one of the markups. */
export function isDocumentFile(path: string): boolean {
  return DOCUMENT_EXTENSIONS.includes(getExtension(path));
}

/**
 * Returns the markup for a file's extension. A file with any other extension is read as Markdown.
 */
export function detectMarkup(path: string): Markup {
  const extension = getExtension(path);
  return MARKUPS.find(({ extensions }) => extensions.includes(extension)) ?? markdown;
}

function getExtension(path: string): string {
  return /\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? '';
}
