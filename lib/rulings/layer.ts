// Under `rulings: merge`, updates a snapshot from the files that say which rulings count.

import { filer } from '../project/filing.js';
import type { ProjectLog } from '../project/ruling-store.js';
import type { Workspace } from '../project/workspace.js';
import type { FilesHead } from '../store/cache/format.js';
import { refold } from '../store/cache/refresh.js';
import type { Snapshot } from '../store/cache/snapshot.js';
import type { Log } from '../store/log.js';
import { sha256 } from '../system/hash.js';
import { distinctBy } from '../system/lists.js';
import { type Memo, openMemo } from '../system/memo.js';
import type { ReadDocuments } from './adrs/at-commit.js';
import { carriedOf, isSoundFile, type RulingFile, type UnsoundFile } from './files/file.js';
import { type FolderFiles, objectsUnder, rulingFilesAt } from './files/folder.js';
import { fileGap, type Laid, laidBy, lay } from './files/lay.js';
import { inCommit, type RulingPlaces } from './files/places.js';
import { filesStampOf } from './files/stamp.js';

/** Consumes `old`: do not use it afterwards. */
export async function withRulingFiles(
  workspace: Workspace,
  log: ProjectLog,
  places: RulingPlaces,
  old: Snapshot,
): Promise<Snapshot> {
  const { repo } = log;
  const { folder, base, own, adr } = places;
  // The stamp is taken before anything is read, so that the next reader notices a change meanwhile.
  const stamp = filesStampOf(repo, places, old.manifest.tips, true);
  const purges = `${await log.rulings.listCountingPurges()}`;
  const known = old.manifest.files;
  let snapshot = known && known.purges !== purges ? await refold(log, filer, old) : old;
  const documents = [objectsUnder(repo, base, adr), snapshot.manifest.tips.tracking === null];
  const ours = own.kind === 'commit' ? objectsUnder(repo, own.commit, [folder]) : stamp.disk;
  const content = sha256(`${[folder, objectsUnder(repo, base, [folder]), ours, ...documents]}`);
  if (snapshot === old && known?.content === content)
    return lay(log, filer, old, null, { ...known, ...stamp });
  const inBase = await rulingFilesAt(repo, inCommit(base), folder);
  const inOwn = await rulingFilesAt(repo, own, folder);
  const merged = inBase.filter(isSoundFile);
  const keys = new Set(merged.map(({ key }) => key));
  const added = inOwn.filter(isSoundFile).filter(({ key }) => !keys.has(key));
  const gaps = faultsOf(inBase, inOwn).map(fileGap);
  const head: FilesHead = { ...stamp, content, count: keys.size + added.length, gaps, purges };
  // With reviewers, an ADR waits for a signature, which comes in a file.
  let read: ReadDocuments = { events: [], broken: [] };
  if (base !== null && documents[0] !== '' && log.trust.reviewers.length === 0) {
    const key = sha256(
      `${[...documents, ...merged.filter(bearsOnDocuments).map((file) => file.key)]}`,
    );
    read = await openDocumentsMemo(log, places).getOrCompute(key, async () => {
      const { readMergedDocuments } = await import('./adrs/at-commit.js');
      const partial = { ...head, place: '', content: '' };
      snapshot = lay(log, filer, snapshot, laidBy(merged, 'merged'), partial);
      return readMergedDocuments(workspace, log, snapshot, base, adr);
    });
  }
  // An import on this branch replaces the base's reading of the same ADR, because there is no order
  // between the two.
  const imported = added.filter(isOnlyAnImport);
  const fromDocuments = read.events
    .map((text): Laid => ({ ...carriedOf(text), backing: 'document' }))
    .filter(({ value }) => !imported.some(({ decision }) => decision === value.decision));
  const layerEvents = [...laidBy(merged, 'merged'), ...fromDocuments, ...laidBy(added, 'branch')];
  return lay(log, filer, snapshot, layerEvents, { ...head, broken: read.broken });
}

/** Returns the files that do not count, leaving out a merged file that this branch has repaired. */
function faultsOf(inBase: FolderFiles, inOwn: FolderFiles): UnsoundFile[] {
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

function bearsOnDocuments({ rulings, context }: RulingFile): boolean {
  return [...rulings, ...context].some(({ value }) =>
    /^(?:imported|purged)$/.test(`${value.type}`),
  );
}

/** The default branch has one memo, which every worktree shares, and any other base has a second. */
function openDocumentsMemo(
  { repo, trust }: Log,
  { base, defaultBranch }: RulingPlaces,
): Memo<ReadDocuments> {
  return openMemo(repo, 'cache/documents', { variant: [base === defaultBranch?.commit, trust] });
}
