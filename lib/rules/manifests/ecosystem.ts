import { matchesNameOrChild } from '../paths.js';

/**
 * A package registry, with the manifests that list a project's packages and the commands that
 * install them.
 */
export interface Ecosystem {
  name: string;
  manifests: ManifestFormat[];
  /** The programs that change this ecosystem's manifests. */
  managers: string[];
  installers: Installer[];
  /** Returns the same text for every spelling that the registry treats as one package. */
  identity(name: string): string;
  /**
   * Returns true if `value`, the value of a FORBID_DEPENDENCY rule, names the package. If this is
   * null, normalised names are compared.
   */
  isNamed: ((value: string, name: string, exact: boolean) => boolean) | null;
  /** Returns the name that people commonly use for a package, if it differs from the real name. */
  nickname: ((name: string) => string) | null;
}

export interface ManifestFormat {
  files: RegExp;
  /**
   * For a script that lists its own packages. Such a file is a manifest only if it contains this
   * text.
   */
  mark?: string;
  /** Throws if the text is not valid. */
  read(text: string): Declaration[] | Promise<Declaration[]>;
}

export type Declaration = NamedDeclaration | ComputedDeclaration;

export interface NamedDeclaration {
  name: string;
  /** The offset of the declaration. If it is absent, the name is looked for in the text. */
  start?: number;
  /**
   * Set if the package is not from the manifest's ecosystem, as in the `pip:` list of a conda
   * environment.
   */
  ecosystem?: Ecosystem;
  /** The list of the `ManifestReading` that it belongs in, if that is not `direct`. */
  role?: 'indirect' | 'pinned' | undefined;
  version?: string | undefined;
}

/** Stands for a version that a workspace or a catalog gives, and that is checked there. */
export const VERSION_IS_ELSEWHERE = 'elsewhere';

/** A declaration whose package is not written out. */
export interface ComputedDeclaration {
  start: number;
  /** The text that the package's name may come from. */
  clues: string;
}

/** A command that installs packages. Each list of options is separated by spaces. */
export interface Installer {
  /** Matches the first words of the command, and the space after them. */
  program: RegExp;
  /**
   * The operands that come before the packages. A `*` stands for an operand that picks a workspace
   * member.
   */
  verbs: string[];
  /** The usual name of the manifest that the packages belong in. */
  manifest: string;
  /** True if the command installs into an environment, and writes to no manifest. */
  declaresNothing?: true;
  /** Options whose value is the folder to work in, or its manifest. */
  folders?: string;
  /** Options whose value picks a member of the workspace, by name or by path. */
  members?: string;
  /** Options that pick the root of the workspace. */
  outermost?: string;
  /** Options whose value is a package, as an operand is. */
  packages?: string;
  /** The other options that take a value. */
  valued?: string;
  /** Options with which the command adds nothing to the project. */
  harmless?: string;
  /**
   * Returns the package that an operand names, or undefined for a version, a path or anything else.
   */
  parseOperand(operand: string): string | undefined;
}

/**
 * Returns a declaration for each match of `pattern`, named by the first group. A match without that
 * group is a computed declaration.
 */
export function matchDeclarations(pattern: RegExp, code: string): Declaration[] {
  return Array.from(code.matchAll(pattern), ({ 1: name, index: start }) =>
    name ? { name, start } : { start, clues: code },
  );
}

/**
 * Returns a function that reads a package's name from an operand, as the first group of `pattern`.
 */
export function createOperandParser(pattern: RegExp): (operand: string) => string | undefined {
  return (operand) => pattern.exec(operand)?.[1];
}

/** Returns the version in `react@20`, `dates@npm:moment@2`, `django[a]>=5; marker` or `rails:7`. */
export function extractVersion(requirement: string, name: string): string {
  const start = Math.max(requirement.indexOf(`:${name}@`) + 1, requirement.indexOf(name));
  return requirement
    .slice(start + name.length)
    .replace(/^\s*(?:\[[\w, .-]*\]|\/\.{3})?[\s(@:]*/, '')
    .replace(/(?:[);\\]| --).*/s, '')
    .trim();
}

export function lowerCaseName(name: string): string {
  return name.toLowerCase();
}

/**
 * Returns true if `name` is `wanted` or, unless `exact`, is under it. A final `*` in `wanted`
 * matches any ending.
 */
export function matchesName(name: string, wanted: string, exact: boolean): boolean {
  return exact && !wanted.endsWith('*') ? name === wanted : matchesNameOrChild(name, wanted);
}
