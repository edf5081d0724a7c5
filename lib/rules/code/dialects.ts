import { detectLanguage, findUnparsedExtension } from '../languages.js';

/** The files that one grammar reads for a code pattern. */
export interface Dialect {
  /** The values of a rule's `language` that select this dialect. */
  languages: string[];
  files: RegExp;
  grammar: Grammar;
}

export type Grammar = 'Tsx' | 'TypeScript' | 'python' | 'go' | 'rust' | 'java';

/** The names of each language. The first name is the one that is stored. */
export const CODE_LANGUAGES = [
  ['javascript', 'js', 'jsx', 'node'],
  ['typescript', 'ts'],
  ['tsx'],
  ['python', 'py'],
  ['go', 'golang'],
  ['rust', 'rs'],
  ['java'],
];

export const COMPONENT_FILE = /\.(?:vue|svelte|astro)$/i;

/** Files that embed a language's code in other text. The code is not extracted from them. */
const EMBEDDING_FILES: Record<string, RegExp> = { python: /\.ipynb$/i, javascript: /\.html?$/i };

export const DIALECTS: Dialect[] = [
  { languages: ['javascript'], files: /\.(?:[cm]?js|jsx)$/i, grammar: 'Tsx' },
  { languages: ['typescript', 'tsx'], files: /\.tsx$/i, grammar: 'Tsx' },
  { languages: ['typescript'], files: /\.[cm]?ts$/i, grammar: 'TypeScript' },
  { languages: ['javascript', 'typescript'], files: COMPONENT_FILE, grammar: 'TypeScript' },
  { languages: ['python'], files: /\.py[iw]?$/, grammar: 'python' },
  { languages: ['go'], files: /\.go$/, grammar: 'go' },
  { languages: ['rust'], files: /\.rs$/, grammar: 'rust' },
  { languages: ['java'], files: /\.java$/, grammar: 'java' },
];

/**
 * Returns the dialect of a file. A script with no extension names its language in its `#!` line.
 */
export function detectDialect(path: string, text = ''): Dialect | undefined {
  const named = DIALECTS.find(({ files }) => files.test(path));
  if (named || detectLanguage(path)) return named;
  const script = detectLanguage(path, text)?.files;
  return (
    script &&
    DIALECTS.find(({ files }) =>
      ['.js', '.py'].some((extension) => files.test(extension) && script.test(extension)),
    )
  );
}

/** Returns the extension of a source file, or of a glob, that no available grammar reads. */
export function findExtensionWithoutGrammar(path: string): string | undefined {
  if (detectDialect(path)) return undefined;
  return detectLanguage(path) ? /\.\w+$/.exec(path)?.[0] : findUnparsedExtension(path);
}

/**
 * Returns the extension of a file that is not read but may hold code in `language`, or in any
 * language if none is given.
 */
export function findUnreadCodeExtension(path: string, language?: string): string | undefined {
  const patterns = language ? [EMBEDDING_FILES[language]] : Object.values(EMBEDDING_FILES);
  const embedding = patterns.map((files) => files?.exec(path)?.[0]).find(Boolean);
  return embedding ?? (language ? undefined : findExtensionWithoutGrammar(path));
}
