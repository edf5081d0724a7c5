import type { Tree } from '../../domain/change.js';
import type { Import, SourceFile, SourceLanguage } from '../languages/language.js';
import { detectLanguage } from '../languages.js';
import { findManifestFormat, type ManifestReading, readManifest } from '../manifests.js';
import { blankComments } from '../syntax/comments.js';
import { findNodes, type SyntaxNode } from '../syntax/nodes.js';
import { splitKeyWords } from '../words.js';
import type { FileVersion } from './file-version.js';

interface Imports {
  imports: Import[];
  /** The lines that the parser gave up on, where an import could hide. */
  garbled: string[];
}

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
  readonly #tree: Tree;
  #words?: Set<string>;
  #parsed: { grammar: string; text: string; root: SyntaxNode }[] = [];
  #code?: Promise<string>;
  #imports?: Promise<Imports>;
  #manifest?: Promise<ManifestReading>;

  constructor({ path, text, tree }: FileVersion) {
    this.path = path;
    this.text = text;
    this.language = detectLanguage(path, text);
    this.#tree = tree;
  }

  /** Returns false only if no import or dependency of the file can contain any of `words`. */
  mayImportOrDeclare(words: string[] | null): boolean {
    const sites = !findManifestFormat(this.path, this.text) && this.language?.importSites;
    this.#words ??= new Set(
      splitKeyWords(sites ? (this.text.match(sites)?.join(' ') ?? '') : this.text),
    );
    return words === null || words.some((word) => this.#words?.has(word));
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

  imports(language: SourceLanguage): Promise<Imports> {
    this.#imports ??= this.#readImports(language);
    return this.#imports;
  }

  manifest(): Promise<ManifestReading> {
    this.#manifest ??= readManifest(this.path, this.text);
    return this.#manifest;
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
    return { path: this.path, text: this.text, tree: this.#tree, parse };
  }
}
