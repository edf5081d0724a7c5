// The types that each linter's reader returns.
import type { Evidence } from '../../domain/decision.js';
import type { Level, Rule } from '../../domain/rule.js';
import type { Configs } from './configs.js';

export interface Linter {
  name: string;
  /** Matches the path of a file that may configure the linter. */
  configs: RegExp;
  /**
   * The extensions of the files that the linter reads. The `usual` extensions count even if the
   * repository has no such file yet.
   */
  extensions: { usual: string[]; rare?: string[] };
  /** The comment that turns the linter off for a line. Such a comment has no effect on a rule. */
  comment?: string;
  readLayers(path: string, configs: Configs): Promise<LintLayer[]>;
}

export interface LintBan {
  /** What is banned, as the config names it. */
  name: string;
  /** The text that follows the name if only one use of it is banned, such as ` at module level`. */
  manner?: string;
  verb: 'import' | 'use' | 'depend on';
  /** The config's message, or '' if the config has none. */
  why: string;
  /** The rule for the ban, without its paths and level. */
  rule: Rule;
  evidence: Evidence;
  caveats?: string[];
  /** Set if the rule only approximates the ban. */
  rough?: boolean;
  /** Bans with no message share a lead if they have the same family. */
  family?: string;
  /**
   * The config's own name for the ban. Bans with the same title share a lead, whatever their paths.
   */
  title?: string;
}

/** A set of files, described by globs from the repository root. */
export interface FileSet {
  include: string[];
  exclude: string[];
  /** How the globs differ from what the config says. */
  caveats?: string[];
}

/**
 * The setting that one block of a config gives one check. If several layers cover a file, the last
 * layer wins.
 */
export interface LintLayer extends FileSet {
  /**
   * Absent if the layer applies to every check. `a b` names a part of the check `a` that has its
   * own files.
   */
  check?: string;
  level: Level | 'off';
  /** Absent if the block sets only the level, and leaves the bans as they were. */
  bans?: LintBan[];
  /** Set if the files that the block covers are not known. */
  hasUnknownFiles?: boolean;
}

/**
 * A Go linter's ban, the files that it covers, and the text of its report, which an exclusion may
 * match.
 */
export interface GoBan extends Partial<FileSet> {
  ban: LintBan;
  report: string;
}

/**
 * Returns a layer that clears all earlier bans, for a config that replaces the configs above its
 * folder. `everything` is that folder's glob.
 */
export function createResetLayer(everything: string): LintLayer {
  return { include: [everything], exclude: [], level: 'off', bans: [] };
}
