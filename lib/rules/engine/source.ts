import { COMPONENT_FILE, detectDialect } from '../code/dialects.js';
import type { Import, SourceFile, SourceLanguage } from '../languages/language.js';
import { detectLanguage } from '../languages.js';
import { findManifestFormat, type ManifestReading, readManifest } from '../manifests.js';
import { blankComments } from '../syntax/comments.js';
import {
  type Anchors,
  type CodeFinder,
  cutExcerpt,
  type Excerpt,
  findInCode,
  touchesProse,
} from '../syntax/excerpt.js';
import {
  blankExtents,
  type Extent,
  findNodes,
  hasSyntaxError,
  type SyntaxNode,
} from '../syntax/nodes.js';
import type { Outline } from '../syntax/outline.js';
import { createWordTest } from '../words.js';
import type { FileVersion } from './file-version.js';

interface Imports {
  imports: Import[];
  /** The lines that the parser gave up on, where an import could hide. */
  garbled: string[];
}

/** A piece of a file, which is read as a file of its own. */
export interface FileExcerpt extends Pick<Excerpt, 'locate'> {
  file: FileVersion;
}

/** A shorter file is parsed whole, once for all rules. */
const MIN_LENGTH_TO_CUT = 3000;

const sources = new WeakMap<FileVersion, Source>();

/**
 * Returns the cached `Source` of a file. This module loads every language and manifest reader, so
 * rules about plain text avoid it.
 */
export function getSource(file: FileVersion): Source {
  const source = sources.get(file) ?? new Source(file);
  sources.set(file, source);
  return source;
}

/**
 * A version of a file, read as code or as a manifest. Each reading is made when a rule first asks
 * for it.
 */
class Source {
  readonly path: string;
  readonly text: string;
  readonly language: SourceLanguage | undefined;
  readonly #file: FileVersion;
  #hasImportWord?: (word: string) => boolean;
  #excerptedLength = 0;
  #outline?: Outline | null;
  #parsed: { grammar: string; text: string; root: SyntaxNode }[] = [];
  #code?: Promise<string>;
  #imports?: Promise<Imports>;
  #manifest?: Promise<ManifestReading>;

  constructor(file: FileVersion) {
    const { path, text } = file;
    this.path = path;
    this.text = text;
    this.language = detectLanguage(path, text);
    this.#file = file;
  }

  /** Returns false only if no import or dependency of the file can contain any of `words`. */
  mayImportOrDeclare(words: string[] | null): boolean {
    if (words === null) return true;
    const present = words.filter((word) => this.#file.hasAllWords([word]));
    if (present.length === 0) return false;
    const sites = !findManifestFormat(this.path, this.text) && this.language?.importSites;
    if (!sites) return true;
    this.#hasImportWord ??= createWordTest(this.text.match(sites)?.join(' ') ?? '');
    return present.some(this.#hasImportWord);
  }

  /** Returns false only if the global `pattern` matches nowhere but in comments and strings. */
  async mayHaveInCode(pattern: RegExp): Promise<boolean> {
    const outline = await this.#readOutline();
    return !outline || findInCode(this.text, outline, pattern).length > 0;
  }

  /**
   * Returns the statements that hold the anchors, inside the statements that enclose them.
   * Returns null if the whole file must be read, as when the excerpt has a syntax error.
   */
  async excerpt(findAnchors: (find: CodeFinder) => Anchors | null): Promise<FileExcerpt | null> {
    const { path, text, excerpts } = this.#file;
    const outline = await this.#readOutline();
    const anchors = outline && findAnchors((pattern) => findInCode(text, outline, pattern));
    if (!anchors) return null;
    const { text: kept, locate } = cutExcerpt(text, outline, anchors);
    const key = `${path}\n${kept}`;
    if (!excerpts.has(key)) {
      // Once many rules have had their own excerpts, one tree of the whole file serves the rest.
      this.#excerptedLength += kept.length;
      if (this.#excerptedLength > 2 * text.length) return null;
      const piece = this.#file.withText(kept);
      excerpts.set(
        key,
        hasSyntaxError(await getSource(piece).syntax(outline.grammar)) ? null : piece,
      );
    }
    const file = excerpts.get(key);
    return file ? { file, locate } : null;
  }

  /** Returns the syntax tree of the file, or of `text` if it is given. */
  async syntax(grammar: string, text?: string): Promise<SyntaxNode> {
    const file = await this.#toSourceFile([]);
    return file.parse(grammar, text);
  }

  /** Returns the text with its comments and docstrings blanked. */
  code(): Promise<string> {
    this.#code ??= this.#readCode();
    return this.#code;
  }

  /** Like `code`, but blanks only the comments and docstrings that touch one of `extents`. */
  async codeAround(extents: Extent[]): Promise<string> {
    const prose = (await this.#readOutline())?.prose;
    const doubtful = prose ? extents.filter((extent) => touchesProse(prose, extent)) : extents;
    if (doubtful.length === 0) return this.text;
    const excerpt = await this.excerpt(() => ({ shallow: doubtful.flat() }));
    if (!excerpt) return this.code();
    const { file, locate } = excerpt;
    const code = await getSource(file).code();
    const blanked = Array.from(code.matchAll(/ +/g))
      .filter(({ 0: spaces, index }) => !file.text.startsWith(spaces, index))
      .map(({ 0: spaces, index }): Extent => [locate(index), locate(index) + spaces.length]);
    return blankExtents(this.text, blanked);
  }

  imports(language: SourceLanguage): Promise<Imports> {
    this.#imports ??= this.#readImports(language);
    return this.#imports;
  }

  manifest(): Promise<ManifestReading> {
    this.#manifest ??= readManifest(this.path, this.text);
    return this.#manifest;
  }

  async #readOutline(): Promise<Outline | null> {
    if (this.#outline !== undefined) return this.#outline;
    const { path, text } = this;
    const grammar = text.length >= MIN_LENGTH_TO_CUT && detectDialect(path, text)?.grammar;
    if (!grammar || COMPONENT_FILE.test(path)) return null;
    const { readOutline } = await import('../syntax/outline.js');
    this.#outline = readOutline(text, grammar);
    return this.#outline;
  }

  async #readCode(): Promise<string> {
    const { language, path, text } = this;
    return language ? language.code(await this.#toSourceFile([])) : blankComments(path, text);
  }

  async #readImports(language: SourceLanguage): Promise<Imports> {
    const roots: SyntaxNode[] = [];
    const imports = await language.imports(await this.#toSourceFile(roots));
    const garbled = roots.flatMap((root) => {
      const errors = findNodes(root, 'ERROR').map((node) => node.range());
      const parsed = errors.length > 0 && this.#parsed.find((entry) => entry.root === root);
      const lines = parsed ? parsed.text.split('\n') : [];
      return errors.flatMap(({ start, end }) => lines.slice(start.line, end.line + 1));
    });
    return { imports: imports.sort((a, b) => a.start - b.start), garbled: [...new Set(garbled)] };
  }

  /**
   * Builds the `SourceFile` that a language reads. Each tree that the language parses is added to
   * `roots`.
   */
  async #toSourceFile(roots: SyntaxNode[]): Promise<SourceFile> {
    const { parseSource } = await import('../syntax/parser.js');
    const parse = (grammar: string, text = this.text): SyntaxNode => {
      const known = this.#parsed.find((entry) => entry.grammar === grammar && entry.text === text);
      const root = known?.root ?? parseSource(grammar, text, this.path);
      if (!known) this.#parsed.push({ grammar, text, root });
      roots.push(root);
      return root;
    };
    return { path: this.path, text: this.text, tree: this.#file.tree, parse };
  }
}
