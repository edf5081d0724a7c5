// This is the only place that picks the way of ruling, and decides whose ruling files count.
import type { Settings } from '../domain/settings.js';
import type { Repository } from '../git/repository.js';
import type { Env } from '../git/run.js';
import type { ProjectLog, RulingStore } from '../project/ruling-store.js';
import { type MirrorState, openMirrorRepository } from '../store/mirror.js';
import { commitSource, NO_FILES, ON_DISK, type RulingPlaces } from './files/places.js';
import { LOG_RULINGS } from './in-log.js';

export interface RulingContext {
  /** The settings of the working tree, or of the range's base. */
  settings: Settings;
  /** Null where the remote's default branch is not known, or has no settings. */
  defaultBranch: { tip: string; settings: Settings } | null;
  /** Set when a range of commits is checked. The files at `tip` count beside those at `base`. */
  range: { base: string; tip: string | null } | null;
}

export async function chooseRulings(
  repo: Repository,
  context: RulingContext,
): Promise<{ rulings: RulingStore; rulingFolders: string[] }> {
  const places = findPlaces(repo, context);
  const { settings } = context;
  return {
    rulings: await openRulings(repo, places),
    rulingFolders: [
      ...(places ? [places.folder] : []),
      ...(settings.rulings === 'merge' ? [settings.published] : []),
    ],
  };
}

/** Opens the log of a mirror of a followed repository or an upstream project. */
export async function openMirrorLog(
  folder: string,
  env: Env,
  { sha256, trust, files }: Pick<MirrorState, 'sha256' | 'trust' | 'files'>,
): Promise<ProjectLog> {
  const repo = openMirrorRepository(folder, env, sha256);
  const places = files && {
    ...files,
    own: NO_FILES,
    defaultBranch: { commit: files.base, folder: files.folder },
  };
  return {
    repo,
    remote: null,
    branch: null,
    trust,
    rulings: await openRulings(repo, places ?? null),
  };
}

/** Returns null if rulings are kept in the log. */
function findPlaces(
  repo: Repository,
  { settings, defaultBranch, range }: RulingContext,
): RulingPlaces | null {
  const onDefault = defaultBranch?.settings.rulings === 'merge' ? defaultBranch : null;
  const here = settings.rulings === 'merge' ? { tip: range?.base ?? null, settings } : null;
  // A range is judged by the settings of its base. Otherwise the default branch wins, so that an
  // edit in the working tree cannot turn the mode off or move the folder.
  const chosen = range ? (here ?? onDefault) : (onDefault ?? here);
  if (!chosen) return null;
  const inWorkingTree = repo.root === null ? NO_FILES : ON_DISK;
  return {
    folder: chosen.settings.published,
    base: chosen.tip,
    own: range ? commitSource(range.tip) : inWorkingTree,
    adr: chosen.settings.adr,
    defaultBranch: onDefault && { commit: onDefault.tip, folder: onDefault.settings.published },
  };
}

async function openRulings(repo: Repository, places: RulingPlaces | null): Promise<RulingStore> {
  if (!places) return LOG_RULINGS;
  const { FileRulings } = await import('./in-files.js');
  return new FileRulings(repo, places);
}
