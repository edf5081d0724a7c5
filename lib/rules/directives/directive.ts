import type { AgentCommand, CommitMessage, FileChange, Tree } from '../../domain/change.js';
import type { Level, Rule, RuleField } from '../../domain/rule.js';
import type { FileVersion } from '../engine/file-version.js';
import type { NamedOption } from '../options.js';
import type { Unchecked } from '../unchecked.js';

/** A field that only some directives take. `in` is given with its value. */
export type DirectiveField =
  | Exclude<RuleField, 'include_paths' | 'exclude_paths' | 'level' | 'examples' | 'in'>
  | 'in: code'
  | 'in: manifest';

/**
 * The behaviour of one kind of rule. A hook loads directives, so anything heavy is behind
 * `import()`.
 */
export interface Directive {
  /** The fields that this directive accepts, besides the fields of every rule. */
  fields: DirectiveField[];
  /**
   * Returns the value in its stored form. Throws a UserError for a value that could never match.
   */
  readValue(given: string): string | Promise<string>;
  /**
   * Returns the rule in its stored form, when its fields must be validated together. Throws a
   * UserError.
   */
  readRule?(rule: Rule): Rule | Promise<Rule>;
  /**
   * Returns words of which a file must contain at least one to break the rule, or null if unknown.
   */
  listTriggerWords(value: string): string[] | null;
  /** Returns the extension of a path or a glob, if the rule cannot be checked in such files. */
  findUncheckedExtension: ((path: string) => string | undefined) | null;
  /**
   * Returns changes to the file at `path`, which the rule covers. At least one of them should break
   * the rule. Throws a UserError, whose message is the cause, if it finds that no change could.
   */
  buildWitnesses(rule: Rule, path: string): Witnesses | Promise<Witnesses>;
  /** Returns the offences that a change introduces against the rule, waived or not. */
  findOffences(applied: AppliedRule): Promise<Offence[]>;
}

/**
 * Each witness is a change to a file, a command line that runs in the given folder, or the message
 * of a commit that changes the file. The list is null if no such file could break the rule, and
 * empty if one could but it is not known how.
 */
export type Witnesses = (FileChange | string)[] | null;

export function toNewFileChange(path: string, text = ''): FileChange {
  return { path, before: null, after: `${text}\n` };
}

/**
 * What is being judged: one step of an agent, one commit, finished work (a range, a push or an
 * agent's turn), or files that nobody changed.
 */
export type Occasion = 'edit' | 'commit' | 'finished' | 'standing';

/** One rule of one decision, and the change that it is applied to. */
export interface AppliedRule {
  rule: Rule;
  /** Set when nobody wrote the rule, and it was derived from this rejected option. */
  named?: NamedOption;
  /** The globs that the rule is confined to. An empty list means everywhere. */
  included: string[];
  files: ChangedFile[];
  /** The commands that an agent's shell line would run. Empty on any other occasion. */
  commands: AgentCommand[];
  /** Returns the messages of the commits that are judged. */
  messages(): CommitMessage[];
  occasion: Occasion;
  /** Returns the paths that earlier steps of the same work changed. */
  alongside(): string[];
  tree: Tree;
  /** If true, the whole tree is checked as it is, whatever changed. */
  whole: boolean;
  covers(path: string): Promise<boolean>;
  isWaived(path: string): Promise<boolean>;
  skip(unchecked: Unchecked): void;
}

export interface ChangedFile {
  change: FileChange;
  after: FileVersion | null;
  /** The file before the change, followed by its versions in the other parents of a merge. */
  earlier: FileVersion[];
  isDocument: boolean;
}

export interface Offence {
  path: string;
  /** The line number, or 0 for a command or a commit message. */
  line: number;
  text: string;
  /** Set where a commit's message is at fault. Null for the commit that is being made. */
  commit?: string | null;
  /** The whole of that message. */
  message?: string;
  /** Set when the offence is only a warning, whatever the rule's level. */
  level?: Level;
}
