import MarkdownIt from 'markdown-it';
import { decodePercentEscapes, dropHtmlComments } from './text.js';

/** A piece of a Markdown text that may be the path of a file. */
export interface FileMention {
  /** The path as it is written, without an anchor or escapes. */
  target: string;
  /** True for `@path` outside code, with which an instruction file has its host load another. */
  isImport: boolean;
}

const IMPORT = /(?<=^|[\s(])@((?:\\ |\S)+)/g;

/** Finds the imports, links and code spans of a text, in order. Code blocks and comments have none. */
export function findFileMentions(markdown: string): FileMention[] {
  const blocks = new MarkdownIt().parse(dropHtmlComments(markdown), {});
  return blocks
    .flatMap(({ children }) => children ?? [])
    .flatMap((token): FileMention[] => {
      if (token.type === 'text') return findImports(token.content);
      const written = token.type === 'code_inline' ? token.content : token.attrGet('href');
      // Cursor writes its links to files as `mdc:path`.
      const target = String(written ?? '').replace(/^(?:@|mdc:)|[#?].*/g, '');
      return target ? [{ target: decodePercentEscapes(target), isImport: false }] : [];
    });
}

function findImports(text: string): FileMention[] {
  return [...text.matchAll(IMPORT)].map(([, written = '']) => ({
    target: written.replaceAll('\\ ', ' ').replace(/#.*|[.,;:!?)]{1,3}$/, ''),
    isImport: true,
  }));
}
