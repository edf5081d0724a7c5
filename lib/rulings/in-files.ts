// Ruling under `rulings: merge`: a ruling is a tracked file, and counts for all once it is merged.
// Every hook loads this file in that mode, so whatever reads or writes the files is loaded on demand.
import { headsOf, nextAfter } from '../domain/admission.js';
import type { FileChange } from '../domain/change.js';
import { type EventBody, isRuling, type Logged } from '../domain/event.js';
import type { Gap } from '../domain/gap.js';
import { SETTINGS_FILE } from '../domain/settings.js';
import { checkedOut } from '../git/refs.js';
import type { Repository } from '../git/repository.js';
import type { Catalog } from '../project/catalog.js';
import { missingLogOf } from '../project/missing-log.js';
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
import { inCommit, NO_FILES, type RulingPlaces } from './files/places.js';
import { filesStampOf, stampHolds } from './files/stamp.js';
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
    const { mergedPurges } = await loadFolder();
    return mergedPurges(this.repo, defaultBranch);
  }

  merged(): RulingStore {
    return this.logRulingsCount ? LOG_RULINGS : this.with({ own: NO_FILES });
  }

  async asOfCommit(commit: string): Promise<RulingStore> {
    const head = checkedOut(this.repo).commit;
    if (head === commit) return this;
    const { objectsUnder } = await loadFolder();
    const folders = [this.places.folder];
    const isSame =
      objectsUnder(this.repo, head, folders) === objectsUnder(this.repo, commit, folders);
    return isSame ? this : this.with({ own: inCommit(commit) });
  }

  with(changes: Partial<RulingPlaces>): FileRulings {
    return new FileRulings(this.repo, { ...this.places, ...changes });
  }

  createLayerTest(tips: Tips, thorough: boolean): (snapshot: Snapshot) => boolean {
    const stamp = filesStampOf(this.repo, this.places, tips, thorough);
    return ({ manifest }) => stampHolds(manifest.files, stamp);
  }

  async layer(workspace: Workspace, log: ProjectLog, snapshot: Snapshot): Promise<Snapshot> {
    const { withRulingFiles } = await import('./layer.js');
    return withRulingFiles(workspace, log, this.places, snapshot);
  }

  /** Once the mode is merged, the log adds only proposals and links, so a missing log is no gap. */
  findMissing(project: Project, catalog: Catalog): Gap | null {
    if (this.logRulingsCount) return missingLogOf(project, catalog);
    const wasNeverPublished = catalog.rulingFiles()?.count === 0 && catalog.count('unfiled') > 0;
    return wasNeverPublished ? NO_RULING_HAS_A_FILE : null;
  }

  chooseAfter(body: EventBody, seen: Logged[], isSigned: boolean): string[] {
    if (!isRuling(body)) return afterForLog(seen, isSigned);
    return afterForFile(seen, 'revision' in body ? body.revision : undefined);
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
    const { soundFilesAt } = await loadFolder();
    const { folder, base, own } = this.places;
    const inBase = await soundFilesAt(this.repo, inCommit(base), folder);
    const mergedIds = new Set(
      inBase.flatMap(({ rulings, context }) => [...rulings, ...context]).map(({ id }) => id),
    );
    return (await soundFilesAt(this.repo, own, folder))
      .flatMap(({ rulings }) => rulings.map(({ id }) => id))
      .filter((id) => !mergedIds.has(id));
  }

  async listRulingsAt(commit: string): Promise<string[]> {
    const { soundFilesAt } = await loadFolder();
    const files = await soundFilesAt(this.repo, inCommit(commit), this.places.folder);
    return files.flatMap(({ rulings }) => rulings.map(({ id }) => id));
  }

  async listUncommittedFiles(): Promise<string[]> {
    const { folder, own } = this.places;
    if (own.kind !== 'disk') return [];
    const { uncommittedRulings } = await loadFolder();
    return uncommittedRulings(this.repo, folder);
  }

  async listMergeOrder(): Promise<string[]> {
    const { mergeOrder } = await loadFolder();
    return mergeOrder(this.repo, this.places);
  }

  async deleteFiles(events: string[]): Promise<DeletedFiles> {
    const { deleteFilesOf } = await loadFolder();
    return deleteFilesOf(this.repo, this.places, events);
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
function afterForFile(seen: Logged[], revision?: string): string[] {
  const unlinked = seen.filter(({ event }) => event.type !== 'linked');
  const rulings = seen.filter(({ event, counts }) => counts && isRuling(event));
  const heads = headsOf(rulings).filter((id) => id !== revision);
  return [...new Set([...nextAfter(unlinked, revision), ...heads])].sort();
}

/**
 * Returns the `after` ids for an event that goes to the log. They include the log's own newest
 * events, so that the order does not depend on a file that may never be merged.
 */
function afterForLog(seen: Logged[], isSigned: boolean): string[] {
  const shared = nextAfter(seen.filter(({ onlyInFile }) => !onlyInFile));
  // With reviewers, the fold skips an event that follows a missing one.
  return isSigned ? shared : [...new Set([...shared, ...nextAfter(seen)])].sort();
}
