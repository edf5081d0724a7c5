import { parseBlocks } from './blocks.js';
import { splitFrontMatter } from './front-matter.js';
import { toPlainText } from './inline.js';
import type { Heading } from './markups/markup.js';
import { detectMarkup } from './markups.js';
import { excerpt } from './text.js';

/** The text from one heading to the next heading of any level. */
export interface DocSection {
  /** 0 for the text above the first heading. */
  level: number;
  /** The headings above the section, followed by its own. */
  trail: string[];
  /** The text as written. The texts of all sections add up to the document. */
  text: string;
  /** The text without its heading. */
  prose: string;
}

export interface Document {
  title: string;
  sections: DocSection[];
}

const UNDERLINE = /^([=\-~^"'#*+])\1+\s*$/;

/** Splits any Markdown, reStructuredText or AsciiDoc at its headings, and keeps its own markup. */
export function splitIntoSections(path: string, text: string): Document {
  const { data, body } = splitFrontMatter(text);
  const lines = body.split(/(?<=\n)/);
  const headings = [
    { text: '', depth: 0, line: 0 },
    ...detectMarkup(path).headings(body, findMarkdownHeadings),
  ];
  let above: Heading[] = [];
  const sections = headings.map((heading, index): DocSection => {
    above = [...above.filter(({ depth }) => depth < heading.depth), heading];
    const own = lines.slice(heading.line, headings[index + 1]?.line);
    const trail = above
      .slice(1)
      .map((ancestor) => excerpt(toPlainText(ancestor.text.slice(0, 1000)), 200));
    return {
      level: heading.depth,
      trail,
      text: own.join(''),
      prose: own
        .slice(index === 0 ? 0 : countHeadingLines(own))
        .join('')
        .trim(),
    };
  });
  const stated = typeof data.title === 'string' ? data.title : '';
  return { title: stated || sections[1]?.trail[0] || path, sections };
}

/** Returns how many of a section's lines belong to its heading. */
function countHeadingLines([first = '', second = '']: string[]): number {
  if (UNDERLINE.test(first)) return 3;
  return UNDERLINE.test(second) && !/^[#=]+ /.test(first) ? 2 : 1;
}

function findMarkdownHeadings(markdown: string): Heading[] {
  return parseBlocks(markdown).filter(({ type }) => type === 'heading');
}
