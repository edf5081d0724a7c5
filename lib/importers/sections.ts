import { excerpt } from '../domain/text.js';
import { splitFrontMatter } from './front-matter.js';
import { withoutLiterals } from './outline/asciidoc.js';
import { blocksOf } from './outline/blocks.js';
import { plain } from './outline/inline.js';
import { fromRestructuredText } from './outline/restructured-text.js';

/** From a heading to the next one of any level. */
export interface DocSection {
  /** 0 for what stands above the first heading. */
  level: number;
  /** The headings above it, and its own. */
  trail: string[];
  /** As written. The texts of all sections add up to the document. */
  text: string;
  /** The text without its heading. */
  prose: string;
}

export interface Document {
  title: string;
  sections: DocSection[];
}

interface Heading {
  text: string;
  depth: number;
  line: number;
}

const UNDERLINE = /^([=\-~^"'#*+])\1+\s*$/;

/** Splits any Markdown, reStructuredText or AsciiDoc at its headings, and keeps its own markup. */
export function documentOf(path: string, text: string): Document {
  const { data, body } = splitFrontMatter(text);
  const lines = body.split(/(?<=\n)/);
  const headings = [{ text: '', depth: 0, line: 0 }, ...headingsOf(path, body)];
  let above: Heading[] = [];
  const sections = headings.map((heading, at): DocSection => {
    above = [...above.filter(({ depth }) => depth < heading.depth), heading];
    const own = lines.slice(heading.line, headings[at + 1]?.line);
    const trail = above.slice(1).map((one) => excerpt(plain(one.text.slice(0, 1000)), 200));
    return {
      level: heading.depth,
      trail,
      text: own.join(''),
      prose: own
        .slice(at === 0 ? 0 : headingLength(own))
        .join('')
        .trim(),
    };
  });
  const stated = typeof data.title === 'string' ? data.title : '';
  return { title: stated || sections[1]?.trail[0] || path, sections };
}

/** How many of a section's lines are its heading. */
function headingLength([first = '', second = '']: string[]): number {
  if (UNDERLINE.test(first)) return 3;
  return UNDERLINE.test(second) && !/^[#=]+ /.test(first) ? 2 : 1;
}

function headingsOf(path: string, body: string): Heading[] {
  if (/\.(?:adoc|asciidoc)$/i.test(path)) return asciiDocHeadings(body);
  return /\.rst$/i.test(path) ? restructuredHeadings(body) : markdownHeadings(body);
}

function markdownHeadings(body: string): Heading[] {
  return blocksOf(body).filter(({ type }) => type === 'heading');
}

/** A heading with a line above it as well as below starts at that line. */
function restructuredHeadings(body: string): Heading[] {
  const lines = body.split('\n');
  return markdownHeadings(fromRestructuredText(body)).map(({ line, ...heading }) => {
    const isOverlined = lines[line - 1] === lines[line + 1] && !lines[line - 2];
    return { ...heading, line: isOverlined && line > 0 ? line - 1 : line };
  });
}

// Its conversion to Markdown moves lines, so a heading could not be found again in the source.
function asciiDocHeadings(body: string): Heading[] {
  return withoutLiterals(body.split('\n')).flatMap((source, line) => {
    const [, marks, text = ''] = /^(={1,6}) (.+)/.exec(source) ?? [];
    return marks ? { text, depth: marks.length, line } : [];
  });
}
