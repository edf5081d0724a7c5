import { UserError } from '../domain/errors.js';
import type { Gap } from '../domain/gap.js';
import type { Followed } from '../domain/settings.js';
import { NotIndexed } from '../store/cache/format.js';
import { loadSnapshot, type Snapshot } from '../store/cache/snapshot.js';
import { areCardTipsEqual, readCardTips } from '../store/cards/refs.js';
import { areTipsEqual, type Log, readTips } from '../store/log.js';
import { leaveMessageMark } from '../store/message-mark.js';
import { followedMirrorPath, readFollowedState } from '../store/mirror.js';
import { CacheDamaged } from '../system/paged-file/layout.js';
import { Catalog, type CatalogSource } from './catalog.js';
import type { Project } from './project.js';
import type { ProjectLog } from './ruling-store.js';
import { notify, type Workspace } from './workspace.js';

export interface ReadOptions {
  /**
   * Read only these followed names, with `OWN_SOURCE` for our own log. This never adds a source.
   */
  sources?: string[] | undefined;
  /** Add what could not be read to the workspace's notices. */
  reportGaps?: boolean;
  /** Fold the whole log again, whatever the cache holds. */
  rebuild?: boolean;
  /**
   * Whether to prepare for search, with current search terms. In a hook the default is false: no
   * card is read, and the search index is built only if the reader asks for it.
   */
  terms?: boolean;
  /** Pass false with `terms`, for a reader that wants the terms and does not search. */
  index?: boolean;
}

export const OWN_SOURCE = 'local';
const MAX_GAP_NOTICES = 5;
const MAX_KEPT_SNAPSHOTS = 8;

interface SnapshotNeeds {
  rebuild: boolean;
  terms: boolean;
  index: boolean;
  mergedTip: string | null;
}

/** A server reads the same log on every call, so a snapshot stays open until the refs move. */
const keptSnapshots = new Map<string, Snapshot>();

/**
 * Runs `read` on the current decisions. If the cache proves damaged, or lacks the search index that
 * `read` asks for, the cache is repaired and `read` runs again. No ref is written. `mergedTip` is
 * the fetched tip that the log is known to hold.
 */
export async function readCatalog<T>(
  project: Project,
  mergedTip: string | null,
  read: (catalog: Catalog) => T | Promise<T>,
  options: ReadOptions,
): Promise<T> {
  const { terms = project.workspace.via !== 'hook', index = terms, rebuild = false } = options;
  const needs: SnapshotNeeds = { rebuild, terms, index, mergedTip };
  for (;;) {
    const opened: Snapshot[] = [];
    const open = async (log: ProjectLog): Promise<Snapshot> => {
      const snapshot = await loadCurrentSnapshot(project.workspace, log, needs);
      opened.push(snapshot);
      return snapshot;
    };
    try {
      const catalog = await assembleCatalog(project, open, options.sources);
      if (catalog.count('message-rules') > 0) leaveMessageMark(project.repo);
      const result = await read(catalog);
      if (options.reportGaps) reportGaps(project, catalog.gaps);
      return result;
    } catch (error) {
      if (error instanceof NotIndexed && !needs.index) needs.index = true;
      else if (error instanceof CacheDamaged && !needs.rebuild) needs.rebuild = true;
      else throw error;
    } finally {
      for (const snapshot of opened) snapshot.close();
    }
  }
}

async function loadCurrentSnapshot(
  workspace: Workspace,
  log: ProjectLog,
  { rebuild, terms, index, mergedTip }: SnapshotNeeds,
): Promise<Snapshot> {
  const tips = readTips(log);
  // Without a log, there is nothing that search terms could find.
  const cardTips = terms && (tips.log ?? tips.tracking ?? tips.local) ? readCardTips(log) : null;
  const hasEvents = ({ manifest }: Snapshot): boolean => areTipsEqual(manifest.tips, tips);
  const hasTerms = ({ manifest }: Snapshot): boolean =>
    cardTips === null || areCardTipsEqual(manifest.cardTips, cardTips);
  const hasFiles = log.rulings.createLayerTest(tips, workspace.via !== 'hook');
  const isCurrent = (snapshot: Snapshot): boolean =>
    hasEvents(snapshot) && hasTerms(snapshot) && hasFiles(snapshot);
  const open = rebuild ? null : keptSnapshots.get(snapshotKey(log));
  const hasIndex = ({ segments }: Snapshot): boolean =>
    !index || segments.every((segment) => segment.index);
  if (open && isCurrent(open) && hasIndex(open)) return open.share();
  const indexAndKeep = async (snapshot: Snapshot): Promise<Snapshot> => {
    if (hasIndex(snapshot)) return keepSnapshot(log, snapshot);
    const { withSearchIndex } = await import('./indexing.js');
    return keepSnapshot(log, withSearchIndex(log, snapshot));
  };
  const saved = rebuild ? null : loadSnapshot(log);
  if (saved && isCurrent(saved)) return indexAndKeep(saved);
  const { refresh, refreshTerms } = await import('../store/cache/refresh.js');
  const { chooseCacheKeys } = await import('./cache-keys.js');
  const withFiles = async (snapshot: Snapshot): Promise<Snapshot> =>
    hasFiles(snapshot) ? snapshot : log.rulings.layer(workspace, log, snapshot);
  const folded = await withFiles(
    saved && hasEvents(saved) ? saved : await refresh(log, chooseCacheKeys, saved, { mergedTip }),
  );
  if (hasTerms(folded)) return indexAndKeep(folded);
  // Refreshing the terms may fold the whole log again, which drops the layer of ruling files.
  const withTerms = await refreshTerms(log, chooseCacheKeys, folded);
  return indexAndKeep(withTerms.manifest.files ? withTerms : await withFiles(withTerms));
}

async function assembleCatalog(
  project: Project,
  open: (log: ProjectLog) => Promise<Snapshot>,
  sources: string[] | undefined,
): Promise<Catalog> {
  const isWanted = createSourceFilter(project, sources);
  const own = await open(project.log);
  const catalogSources: CatalogSource[] = [];
  const gaps: Gap[] = [];
  if (isWanted(OWN_SOURCE)) {
    catalogSources.push({ name: null, binding: true, snapshot: own });
    const missing = project.rulings.findMissing(project, Catalog.of(own));
    if (missing) gaps.push(missing);
    gaps.push(...listGaps(own));
  }
  for (const followed of project.settings.follow.filter(({ name }) => isWanted(name))) {
    const folder = followedMirrorPath(project.repo, followed);
    const state = readFollowedState(project.repo, followed);
    const log = state && (await project.openFollowedLog?.(folder, state));
    const snapshot = log && (await open(log));
    if (snapshot?.manifest.tips.log) {
      catalogSources.push({ name: followed.name, binding: followed.binding, snapshot });
      gaps.push(...listGaps(snapshot).map((gap) => toFollowedGap(followed, gap)));
    } else gaps.push(missingSourceGap(followed));
  }
  return new Catalog(own, catalogSources, gaps);
}

function listGaps({ manifest }: Snapshot): Gap[] {
  return [...Object.values(manifest.gaps), ...(manifest.files?.gaps ?? [])];
}

function createSourceFilter(
  { settings }: Project,
  sources: string[] | undefined,
): (name: string) => boolean {
  const known = [OWN_SOURCE, ...settings.follow.map(({ name }) => name)];
  const unknownName = sources?.find((name) => !known.includes(name));
  if (unknownName === undefined) return (name) => !sources?.length || sources.includes(name);
  throw new UserError('bad-input', `"${unknownName}" is not a source of this repository.`, {
    hint: `Its sources are: ${known.join(', ')}. \`git decide follow\` adds one.`,
  });
}

function missingSourceGap({ name, binding }: Followed): Gap {
  const message = `The followed repository ${name} has not been fetched.`;
  return {
    kind: 'missing-source',
    message,
    hint: 'Run `git decide sync`.',
    decision: null,
    matters: binding,
  };
}

function toFollowedGap({ name, binding }: Followed, gap: Gap): Gap {
  return {
    ...gap,
    message: `${name}: ${gap.message}`,
    decision: gap.decision && `${name}:${gap.decision}`,
    matters: gap.matters && binding,
  };
}

function reportGaps({ workspace }: Project, gaps: Gap[]): void {
  for (const gap of gaps.slice(0, MAX_GAP_NOTICES)) notify(workspace, gap);
  const more = gaps.length - MAX_GAP_NOTICES;
  if (more > 0) notify(workspace, { message: `${more} more events could not be read.` });
}

function keepSnapshot(log: Log, snapshot: Snapshot): Snapshot {
  const key = snapshotKey(log);
  const evicted =
    keptSnapshots.has(key) || keptSnapshots.size < MAX_KEPT_SNAPSHOTS
      ? key
      : (keptSnapshots.keys().next().value ?? key);
  keptSnapshots.get(evicted)?.close();
  keptSnapshots.delete(evicted);
  keptSnapshots.set(key, snapshot.share());
  return snapshot;
}

function snapshotKey(log: Log): string {
  return log.repo.stateDir + JSON.stringify(log.trust) + log.rulings.view;
}
