// Ruling under `rulings: merge`: a ruling is a tracked file, and counts for all once it is merged.
// Every hook loads this file in that mode, so whatever reads or writes the files is loaded on demand.
import { chooseAfterIds, findHeadIds } from '../domain/admission.js';
import type { FileChange } from '../domain/change.js';
import { type EventBody, isRuling, type Logged } from '../domain/event.js';
import type { Gap } from '../domain/gap.js';
import { SETTINGS_FILE } from '../domain/settings.js';
import { readHead } from '../git/refs.js';
import type { Repository } from '../git/repository.js';
import type { Catalog } from '../project/catalog.js';
import { findMissingLog } from '../project/missing-log.js';
import type { Project } from '../project/project.js';
import type {
  DeletedFiles,
  Placement,
  ProjectLog,
  RulingStore,
  Vetting,
} from '../project/ruling-store.js';
import type { Workspace } from '../project/workspace.js';
import type { Additions } from '../store/append.js';
import type { Snapshot } from '../store/cache/snapshot.js';
import type { Tips } from '../store/log.js';
import { commitSource, NO_FILES, type RulingPlaces } from './files/places.js';
import { isStampCurrent, takeFilesStamp } from './files/stamp.js';
import { LOG_RULINGS } from './in-log.js';
import { vetChange } from './vet-change.js';

const loadFolder = () => import('./files/folder.js');

export class FileRulings implements RulingStore {
  readonly usesFiles = true;

  constructor(
    readonly repo: Repository,
    readonly places: RulingPlaces,
  ) {}

  get view(): string {
    const { own } = this.places;
    return `${this.logRulingsCount} ${own.kind === 'disk' ? this.repo.gitDir : own.kind}`;
  }

  get key(): string {
    return JSON.stringify(this.places);
  }

  get logRulingsCount(): boolean {
    return this.places.base === null;
  }

  async listCountingPurges(): Promise<string[] | null> {
    const { defaultBranch } = this.places;
    if (!defaultBranch) return null;
    const { listMergedPurges } = await loadFolder();
    return listMergedPurges(this.repo, defaultBranch);
  }

  merged(): RulingStore {
    return this.logRulingsCount ? LOG_RULINGS : this.with({ own: NO_FILES });
  }

  async asOfCommit(commit: string): Promise<RulingStore> {
    const head = readHead(this.repo).commit;
    if (head === commit) return this;
    const { fingerprintPaths } = await loadFolder();
    const folders = [this.places.folder];
    const isSame =
      fingerprintPaths(this.repo, head, folders) === fingerprintPaths(this.repo, commit, folders);
    return isSame ? this : this.with({ own: commitSource(commit) });
  }

  with(changes: Partial<RulingPlaces>): FileRulings {
    return new FileRulings(this.repo, { ...this.places, ...changes });
  }

  createLayerTest(tips: Tips, thorough: boolean): (snapshot: Snapshot) => boolean {
    const stamp = takeFilesStamp(this.repo, this.places, tips, thorough);
    return ({ manifest }) => isStampCurrent(manifest.files, stamp);
  }

  async layer(workspace: Workspace, log: ProjectLog, snapshot: Snapshot): Promise<Snapshot> {
    const { layerRulingFiles } = await import('./layer.js');
    return layerRulingFiles(workspace, log, this.places, snapshot);
  }

  /** Once the mode is merged, the log adds only proposals and links, so a missing log is no gap. */
  findMissing(project: Project, catalog: Catalog): Gap | null {
    if (this.logRulingsCount) return findMissingLog(project, catalog);
    const wasNeverPublished = catalog.rulingFiles()?.count === 0 && catalog.count('unfiled') > 0;
    return wasNeverPublished ? NO_RULING_HAS_A_FILE : null;
  }

  chooseAfter(body: EventBody, seen: Logged[], isSigned: boolean): string[] {
    if (!isRuling(body)) return chooseAfterForLog(seen, isSigned);
    return chooseAfterForFile(seen, 'revision' in body ? body.revision : undefined);
  }

  async place(project: Project, catalog: Catalog, additions: Additions): Promise<Placement> {
    const { splitOutRulings } = await import('./place.js');
    return splitOutRulings(project, catalog, additions, this.places.folder);
  }

  vet(project: Project, changes: FileChange[], commit?: string): Promise<Vetting> {
    return vetChange(project, this.places, changes, commit);
  }

  async afterPull(project: Project): Promise<void> {
    if (this.logRulingsCount) return;
    const { copyMergedRulingsToLog } = await import('./copy-to-log.js');
    await copyMergedRulingsToLog(project);
  }

  async listBranchRulings(): Promise<string[]> {
    const { readSoundFiles } = await loadFolder();
    const { folder, base, own } = this.places;
    const inBase = await readSoundFiles(this.repo, commitSource(base), folder);
    const mergedIds = new Set(
      inBase.flatMap(({ rulings, context }) => [...rulings, ...context]).map(({ id }) => id),
    );
    return (await readSoundFiles(this.repo, own, folder))
      .flatMap(({ rulings }) => rulings.map(({ id }) => id))
      .filter((id) => !mergedIds.has(id));
  }

  async listRulingsAt(commit: string): Promise<string[]> {
    const { readSoundFiles } = await loadFolder();
    const files = await readSoundFiles(this.repo, commitSource(commit), this.places.folder);
    return files.flatMap(({ rulings }) => rulings.map(({ id }) => id));
  }

  async listUncommittedFiles(): Promise<string[]> {
    const { folder, own } = this.places;
    if (own.kind !== 'disk') return [];
    const { listUncommittedRulingFiles } = await loadFolder();
    return listUncommittedRulingFiles(this.repo, folder);
  }

  async listMergeOrder(): Promise<string[]> {
    const { readMergeOrder } = await loadFolder();
    return readMergeOrder(this.repo, this.places);
  }

  async deleteFiles(events: string[]): Promise<DeletedFiles> {
    const { deleteFilesHolding } = await loadFolder();
    return deleteFilesHolding(this.repo, this.places, events);
  }
}

/** Returns null if the project keeps its rulings in the log. */
export function findFileRulings({ rulings }: Project): FileRulings | null {
  return rulings instanceof FileRulings ? rulings : null;
}

const NO_RULING_HAS_A_FILE: Gap = {
  kind: 'ruling-file',
  message: `${SETTINGS_FILE} has \`rulings: merge\`, but no ruling in the log has a file, so none counts.`,
  hint: 'Run `git decide publish`, and merge the files that it writes.',
  decision: null,
  matters: true,
};

/**
 * Returns the `after` ids for an event that goes to a file. Earlier rulings are named directly, so
 * that their order is known in a clone that has the files and no log.
 */
function chooseAfterForFile(seen: Logged[], revision?: string): string[] {
  const unlinked = seen.filter(({ event }) => event.type !== 'linked');
  const rulings = seen.filter(({ event, counts }) => counts && isRuling(event));
  const heads = findHeadIds(rulings).filter((id) => id !== revision);
  return [...new Set([...chooseAfterIds(unlinked, revision), ...heads])].sort();
}

/**
 * Returns the `after` ids for an event that goes to the log. They include the log's own newest
 * events, so that the order does not depend on a file that may never be merged.
 */
function chooseAfterForLog(seen: Logged[], isSigned: boolean): string[] {
  const shared = chooseAfterIds(seen.filter(({ onlyInFile }) => !onlyInFile));
  // With reviewers, the fold skips an event that follows a missing one.
  return isSigned ? shared : [...new Set([...shared, ...chooseAfterIds(seen)])].sort();
}
