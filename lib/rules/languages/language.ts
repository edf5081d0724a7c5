import type { Tree } from '../../domain/change.js';
import type { Allowance } from '../../domain/rule.js';
import { isUnder } from '../paths.js';
import type { SyntaxNode } from '../syntax/nodes.js';

/** A language whose imports can be read. */
export interface SourceLanguage {
  files: RegExp;
  /** The programs that a script in this language names in its `#!` line. */
  interpreters: string[];
  /** The `@ast-grep/lang-` package that parses this language. Null if none is needed. */
  pack: string | null;
  /**
   * Matches text that includes every import, and is far cheaper to find than the imports. Null if
   * imports can be anywhere.
   */
  importSites: RegExp | null;
  /**
   * Returns a global pattern that matches in each statement of `text` that declares an import or changes
   * what one means. Without one, the whole file is read.
   */
  findImportAnchor?(text: string): RegExp | undefined;
  imports(file: SourceFile): Import[] | Promise<Import[]>;
  /** Returns the text with its comments blanked. */
  code(file: SourceFile): string;
  /**
   * The parts of a module's file name that an import omits: the extension, and the name of a
   * folder's index file.
   */
  omittedInImports: { extension: RegExp | null; index: string | null };
  /** Converts a module's name, as people write it, to a name with `/` between its parts. */
  toSlashed(module: string): string;
  /** The name by which a package's imports refer to its own `src` folder. */
  ownRoot: string | null;
  /**
   * Returns the modules that a package provides, in lower case. `found` is the import being
   * checked.
   */
  listModules(name: string, found?: Import): string[];
  /**
   * Returns false for an import of the standard library, or of the repository's own files. Returns
   * the reason for doubt where the repository does not show whose the module is.
   */
  isPackage(found: Import, file: FileInTree): boolean | Promise<boolean | { doubt: string }>;
  /**
   * Returns the reason why `found` may be an alias for `place`, a path in the repository, if it may
   * be.
   */
  explainUnreadAlias?(found: Import, place: string, file: FileInTree): Promise<string | undefined>;
  /**
   * Returns the name that people commonly use for a module's package, if it differs from the real
   * name.
   */
  nickname: ((module: string) => string) | null;
}

export interface FileInTree {
  path: string;
  text: string;
  tree: Tree;
}

export interface SourceFile extends FileInTree {
  /**
   * Returns the syntax tree of the file, or of `text` if it is given. Throws if the grammar is
   * missing.
   */
  parse(grammar: string, text?: string): SyntaxNode;
}

/** One thing that a file imports. Names and paths alike have `/` between their parts. */
export interface Import {
  /** The offset of the import in the file. */
  start: number;
  statement: string;
  /**
   * The absolute names of the imported module, the least specific first. Empty for a relative
   * import.
   */
  names: string[];
  /** The paths where the module could be in the repository, with no extension. */
  paths: string[];
  /** The module's name without its major version, if the name has a version. */
  unversioned?: string;
  /** How many of a name's last parts may be a member, such as a class, and not a module. */
  members?: number;
  /** Set if the import is only for types, or is deferred until its code runs. */
  ways?: Allowance[];
  /** True for what the runtime provides, even if a package has the same name. */
  builtin?: boolean;
  /**
   * True for a name in the code that could equally be one of the project's own classes or
   * variables.
   */
  maybeOwn?: boolean;
  /** True for a module that every file imports implicitly. Only its uses count. */
  implicit?: boolean;
  /** The reason why this may not be an import at all. */
  doubt?: string;
  /** Returns what the file uses through this import: `uuid.uuid4`, after `import uuid`. */
  uses?: () => Import[];
  /** Set on a use: the import, or the imported member, that it goes through. */
  through?: Import;
}

export function locateStatement(node: SyntaxNode): Pick<Import, 'start' | 'statement'> {
  return { start: node.range().start.index, statement: node.text() };
}

/** Converts `a.b`, `a::b` and `a\b` to `a/b`. */
export function toSlashedName(name: string): string {
  return name.replace(/\.|::|\\/g, '/');
}

export function getFirstSegment(name = ''): string {
  return name.split('/', 1)[0] ?? '';
}

/**
 * Counts the parts of a name from the first part that starts with a capital, as a class name does.
 */
export function countClassParts(name: string): number {
  return /(?:^|\/)([A-Z].*)/.exec(name)?.[1]?.split('/').length ?? 0;
}

/**
 * Returns true if `name` is, or is under, an entry of a space-separated list. The list is split
 * only here, so that a hook does not pay for that at start-up.
 */
export function isUnderAny(name: string, list: string): boolean {
  return list.split(/\s+/).some((entry) => isUnder(name, entry));
}
