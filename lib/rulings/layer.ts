// Under `rulings: merge`, updates a snapshot from the files that say which rulings count.

import { chooseCacheKeys } from '../project/cache-keys.js';
import type { ProjectLog } from '../project/ruling-store.js';
import type { Workspace } from '../project/workspace.js';
import type { FilesHead } from '../store/cache/format.js';
import { refold } from '../store/cache/refresh.js';
import type { Snapshot } from '../store/cache/snapshot.js';
import type { Log } from '../store/log.js';
import { sha256 } from '../system/hash.js';
import { distinctBy } from '../system/lists.js';
import { type Memo, openMemo } from '../system/memo.js';
import type { MergedDocuments } from './adrs/at-commit.js';
import {
  applyLayers,
  type LayerEvent,
  toLayerEvents,
  unsoundFileGap,
} from './files/apply-layers.js';
import { isSoundFile, parseHeldEvent, type RulingFile, type UnsoundFile } from './files/file.js';
import {
  type FolderFiles,
  fingerprintPaths,
  listSparseFiles,
  readRulingFiles,
} from './files/folder.js';
import { commitSource, type RulingPlaces } from './files/places.js';
import { takeFilesStamp } from './files/stamp.js';

/** Consumes `old`: do not use it afterwards. */
export async function layerRulingFiles(
  workspace: Workspace,
  log: ProjectLog,
  places: RulingPlaces,
  old: Snapshot,
): Promise<Snapshot> {
  const { repo } = log;
  const { folder, base, own, adr } = places;
  // The stamp is taken before anything is read, so that the next reader notices a change meanwhile.
  const stamp = takeFilesStamp(repo, places, old.manifest.tips, true);
  const purges = `${await log.rulings.listCountingPurges()}`;
  const known = old.manifest.files;
  let snapshot = known && known.purges !== purges ? await refold(log, chooseCacheKeys, old) : old;
  const documents = [fingerprintPaths(repo, base, adr), snapshot.manifest.tips.tracking === null];
  const sparse = own.kind === 'disk' ? listSparseFiles(repo, folder) : [];
  const ours =
    own.kind === 'commit'
      ? fingerprintPaths(repo, own.commit, [folder])
      : JSON.stringify([stamp.disk, sparse]);
  const content = sha256(`${[folder, fingerprintPaths(repo, base, [folder]), ours, ...documents]}`);
  if (snapshot === old && known?.content === content)
    return applyLayers(log, chooseCacheKeys, old, null, { ...known, ...stamp });
  const inBase = await readRulingFiles(repo, commitSource(base), folder);
  const inOwn = await readRulingFiles(repo, own, folder);
  const merged = inBase.filter(isSoundFile);
  const keys = new Set(merged.map(({ key }) => key));
  const added = inOwn.filter(isSoundFile).filter(({ key }) => !keys.has(key));
  const gaps = listUnsoundFiles(inBase, inOwn).map(unsoundFileGap);
  const head: FilesHead = { ...stamp, content, count: keys.size + added.length, gaps, purges };
  // With reviewers, an ADR waits for a signature, which comes in a file.
  let read: MergedDocuments = { events: [], broken: [] };
  if (base !== null && documents[0] !== '' && log.trust.reviewers.length === 0) {
    const key = sha256(
      `${[...documents, ...merged.filter(affectsDocuments).map((file) => file.key)]}`,
    );
    read = await openDocumentsMemo(log, places).getOrCompute(key, async () => {
      const { readMergedDocuments } = await import('./adrs/at-commit.js');
      const partial = { ...head, place: '', content: '' };
      snapshot = applyLayers(
        log,
        chooseCacheKeys,
        snapshot,
        toLayerEvents(merged, 'merged'),
        partial,
      );
      return readMergedDocuments(workspace, log, snapshot, base, adr);
    });
  }
  // An import on this branch replaces the base's reading of the same ADR, because there is no order
  // between the two.
  const imported = added.filter(isOnlyAnImport);
  const fromDocuments = read.events
    .map((text): LayerEvent => ({ ...parseHeldEvent(text), backing: 'document' }))
    .filter(({ value }) => !imported.some(({ decision }) => decision === value.decision));
  const layerEvents = [
    ...toLayerEvents(merged, 'merged'),
    ...fromDocuments,
    ...toLayerEvents(added, 'branch'),
  ];
  return applyLayers(log, chooseCacheKeys, snapshot, layerEvents, { ...head, broken: read.broken });
}

/** Returns the files that do not count, leaving out a merged file that this branch has repaired. */
function listUnsoundFiles(inBase: FolderFiles, inOwn: FolderFiles): UnsoundFile[] {
  const broken = (files: FolderFiles): UnsoundFile[] =>
    files.flatMap((file) => (isSoundFile(file) ? [] : [file]));
  const repaired = new Set(inOwn.filter(isSoundFile).map(({ path }) => path));
  const all = [...broken(inBase).filter(({ path }) => !repaired.has(path)), ...broken(inOwn)];
  return distinctBy(all, (file) => file.path);
}

function isOnlyAnImport({ rulings }: RulingFile): boolean {
  const events = rulings.map(({ value }) => value);
  return events.every(({ by }) => !by) && events.some(({ type }) => type === 'imported');
}

function affectsDocuments({ rulings, context }: RulingFile): boolean {
  return [...rulings, ...context].some(({ value }) =>
    /^(?:imported|purged)$/.test(`${value.type}`),
  );
}

/** The default branch has one memo, which every worktree shares, and any other base has a second. */
function openDocumentsMemo(
  { repo, trust }: Log,
  { base, defaultBranch }: RulingPlaces,
): Memo<MergedDocuments> {
  return openMemo(repo, 'cache/documents', { variant: [base === defaultBranch?.commit, trust] });
}
