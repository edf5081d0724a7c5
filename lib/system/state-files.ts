// Every file and folder under `.git/decide`. None of them is ever pushed.
import path from 'node:path';
import { checksumOfText } from './checked-file.js';

export const STATE_FOLDER = 'decide';

interface StateFile {
  /**
   * A `clone` file is shared by all worktrees, and a `worktree` file is under that worktree's own
   * git directory. A `build` file is shared too, and has the build's key added to its name. Only
   * a `build` file may change its format, since other releases read the rest.
   */
  per: 'clone' | 'worktree' | 'build';
  /** The module under `lib` that writes it. */
  owner: string;
  lifetime: string;
}

/** The cache is emptied by a purge, and what has not changed for 14 days is tidied away. */
const CACHED = 'as the cache';

// biome-ignore format: one row for each file
const STATE_FILES = {
  'cache':               { per: 'clone',    owner: 'store/cache/save',              lifetime: 'may be deleted at any time' },
  'cache/cards':         { per: 'build',    owner: 'store/cards/merge',             lifetime: CACHED },
  'cache/checkout-2':    { per: 'worktree', owner: 'git/checkout-memo',             lifetime: "until git's config changes" },
  'cache/documents':     { per: 'build',    owner: 'rulings/layer',                 lifetime: CACHED },
  'cache/index':         { per: 'build',    owner: 'store/cache/save',              lifetime: CACHED },
  'cache/kept':          { per: 'build',    owner: 'store/kept',                    lifetime: CACHED },
  'cache/merged':        { per: 'build',    owner: 'app/import/pulled',             lifetime: CACHED },
  'cache/merged-purges': { per: 'build',    owner: 'rulings/files/folder',          lifetime: CACHED },
  'cache/purges':        { per: 'build',    owner: 'store/purges',                  lifetime: CACHED },
  'cache/removals':      { per: 'build',    owner: 'app/discover/scan',             lifetime: CACHED },
  'cache/searches':      { per: 'build',    owner: 'git/changes/search-memo',       lifetime: CACHED },
  'cache/settings':      { per: 'build',    owner: 'store/settings',                lifetime: CACHED },
  'cache/settled':       { per: 'build',    owner: 'app/share/share',               lifetime: CACHED },
  'calls':               { per: 'clone',    owner: 'app/agent/calls',               lifetime: 'kept' },
  'caveats':             { per: 'clone',    owner: 'app/record/review/caveats',     lifetime: 'while their proposals wait' },
  'corrupt':             { per: 'clone',    owner: 'git/damage',                    lifetime: 'kept' },
  'discovery-due':       { per: 'clone',    owner: 'app/discover/unfinished',       lifetime: 'until all history is read' },
  'edit':                { per: 'clone',    owner: 'app/record/editor',             lifetime: 'until the edit is saved' },
  'follow':              { per: 'clone',    owner: 'store/mirror',                  lifetime: 'while a log is followed' },
  'idle':                { per: 'worktree', owner: 'store/idle-mark',               lifetime: 'until a commit has work' },
  'init.txt':            { per: 'clone',    owner: 'app/setup/init',                lifetime: 'until init changes something' },
  'made':                { per: 'worktree', owner: 'project/made',                  lifetime: '30 days after the commit' },
  'message-rules':       { per: 'worktree', owner: 'store/message-mark',            lifetime: 'while such a rule is in force' },
  'mirror':              { per: 'worktree', owner: 'store/mirror',                  lifetime: 'as the mirror that holds it' },
  'off':                 { per: 'clone',    owner: 'app/setup/uninstall',           lifetime: 'until init' },
  'originals.json':      { per: 'clone',    owner: 'app/setup/removal',             lifetime: 'until uninstall' },
  'reverts':             { per: 'clone',    owner: 'app/tracker/revert-index',      lifetime: 'may be deleted at any time' },
  'review':              { per: 'clone',    owner: 'app/record/review/saved-draft', lifetime: 'until the answers are saved' },
  'rulings':             { per: 'clone',    owner: 'project/own-rulings',           lifetime: 'for the last 20 ruling commands' },
  'runs':                { per: 'clone',    owner: 'agents/runs/run',               lifetime: '14 days' },
  'told':                { per: 'clone',    owner: 'app/share/news',                lifetime: 'kept' },
  'told-at-push':        { per: 'clone',    owner: 'app/share/told',                lifetime: 'kept' },
  'told-lapses':         { per: 'clone',    owner: 'app/share/lapsed',              lifetime: 'kept' },
  'traces':              { per: 'clone',    owner: 'transcripts/archive',           lifetime: 'kept' },
  'tracker':             { per: 'clone',    owner: 'tracker/copy-writer',           lifetime: 'until forgotten, or uninstall' },
  'tracker.lock':        { per: 'clone',    owner: 'tracker/copy-lock',             lifetime: 'while the copy is changed' },
  'unfetched':           { per: 'clone',    owner: 'store/unfetched',               lifetime: 'until the log is fetched' },
} as const satisfies Record<string, StateFile>;

type Table = typeof STATE_FILES;

export type StateName<Per extends StateFile['per']> = {
  [Name in keyof Table]: Table[Name]['per'] extends Per ? Name : never;
}[keyof Table];

/** Returns the path of a file that all worktrees share, or of something `inside` such a folder. */
export function statePath(
  { stateDir }: { stateDir: string },
  name: StateName<'clone'>,
  ...inside: string[]
): string {
  return path.join(stateDir, name, ...inside);
}

export function worktreeStatePath(
  { gitDir }: { gitDir: string },
  name: StateName<'worktree'>,
): string {
  return path.join(gitDir, STATE_FOLDER, name);
}

/** Returns the path of one of this build's caches. Each `variant` has a path of its own. */
export function cachePath(
  { stateDir }: { stateDir: string },
  name: StateName<'build'>,
  variant: unknown = null,
): string {
  return path.join(stateDir, `${name}-${cacheKey(variant)}`);
}

// The build replaces this constant with a digest of the source.
declare const BUILD_ID: string | undefined;

/** Returns a name for what this build derives from `inputs`. Other builds get a different name. */
export function cacheKey(inputs: unknown): string {
  const build = typeof BUILD_ID === 'undefined' ? 'source' : BUILD_ID;
  return checksumOfText(JSON.stringify([build, inputs]));
}
