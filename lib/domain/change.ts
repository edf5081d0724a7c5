/** Why a file has no text to read. A link is a symlink or a submodule. */
export type Opaque = 'binary' | 'link' | 'too-large';

/** One file before and after a change. Null means that the file does not exist on that side. */
export interface FileChange {
  /** Relative to the repository root, with forward slashes. */
  path: string;
  before: string | null;
  after: string | null;
  /** The file's old path, if it was renamed. */
  from?: string;
  /** Set where `after` is empty only because the file could not be read as text. */
  opaque?: Opaque;
  /** The id of an opaque file's new content, if git has it. */
  blob?: string;
  /** Set where the file's bytes or mode changed in a way that its text does not show. */
  rewritten?: boolean;
  /**
   * Set where `after` may not be what the bytes say. Under `guessed`, its ASCII characters are
   * right.
   */
  encoding?: 'guessed' | 'doubtful';
  /**
   * The file's text in the other parents of a merge. The merge is not blamed for what they already
   * held.
   */
  merged?: string[];
  /** Set where `after` is only the part of the file that an agent's edit shows. */
  partial?: boolean;
}

/** Returns false where only the file's mode, line ends or encoding changed. */
export function isChange({ before, after, from, opaque }: FileChange): boolean {
  return before !== after || from !== undefined || opaque !== undefined;
}

/** One program that an agent's shell line would start. */
export interface AgentCommand {
  /** The program's name, without its folder, extension or version. */
  program: string;
  args: string[];
  /** True if a runner such as `uv run` takes the program from the project's own packages. */
  isManaged?: boolean;
  /**
   * The folder in which the program runs. Rules expect it relative to the repository root, which is
   * `.`.
   */
  folder: string;
  /** The files whose text the program edits, as `sed -i` does. They are written as `folder` is. */
  edited?: string[];
  /** The absolute path of the repository root. */
  root?: string;
}

/** The message of one commit. Its functions may start git, so they are called only if needed. */
export interface CommitMessage {
  /** Null for the commit that is being made. */
  commit: string | null;
  /** The message as git records it, without a final newline. */
  text: string;
  /** True while a `fixup!` commit has time to be folded in: at the commit, and in a push. */
  mayBeFixup?: boolean;
  /** True for a merge, and for a revert that names a commit of its own history. */
  isMergeOrRevert(): boolean;
  /** Returns the files that the commit changes. A merge changes none. */
  listPaths(): string[];
}

/** The repository as it stands after a change. */
export interface Tree {
  /** Returns null if there is no such text file. */
  read(path: string): Promise<string | null>;
  paths(): Promise<string[]>;
  /** Returns the path that a symlink leads to, or null if that is outside the repository. */
  followLink?(path: string): string | null;
}

/** Lists the path of each changed file, followed by its old path if it was renamed. */
export function listNewAndOldPaths(changes: Pick<FileChange, 'path' | 'from'>[]): string[] {
  return changes.flatMap(({ path, from }) => (from ? [path, from] : [path]));
}
