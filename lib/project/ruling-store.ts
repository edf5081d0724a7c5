// A team rules in one of two ways: a ruling counts once it is in the log, or, under `rulings: merge`,
// once its tracked file is merged. This interface hides which. `lib/rulings` has both implementations.
import type { FileChange } from '../domain/change.js';
import type { UserError } from '../domain/errors.js';
import type { EventBody, Logged } from '../domain/event.js';
import type { Gap } from '../domain/gap.js';
import type { Additions } from '../store/append.js';
import type { Snapshot } from '../store/cache/snapshot.js';
import type { Log, RulingPolicy, Tips } from '../store/log.js';
import type { Catalog } from './catalog.js';
import type { Project } from './project.js';
import type { Workspace } from './workspace.js';

export interface ProjectLog extends Log {
  rulings: RulingStore;
}

export interface RulingStore extends RulingPolicy {
  /** True where a new ruling is written to a tracked file, and not to the log. */
  readonly usesFiles: boolean;

  /** The view without this branch's unmerged rulings. */
  merged(): RulingStore;
  /** The view with the unmerged rulings of a commit, in place of those in the working tree. */
  asOfCommit(commit: string): Promise<RulingStore>;

  /**
   * Returns a test of whether a snapshot is up to date with what `layer` adds. It starts no program.
   * With `thorough`, the test also notices a file that was edited in place.
   */
  createLayerTest(tips: Tips, thorough: boolean): (snapshot: Snapshot) => boolean;
  /** Adds what makes rulings count to a snapshot of the log, which it consumes. */
  layer(workspace: Workspace, log: ProjectLog, snapshot: Snapshot): Promise<Snapshot>;
  /** Says so if the clone lacks the place where the rulings are kept. */
  findMissing(project: Project, catalog: Catalog): Gap | null;

  /** The ids that a new shared event names in `after`, out of the events that its writer has seen. */
  chooseAfter(body: EventBody, seen: Logged[], isSigned: boolean): string[];
  /** Splits a draft's events into those for the log and those for files. */
  place(project: Project, catalog: Catalog, additions: Additions): Promise<Placement>;
  /** Checks that a change does no damage to rulings. Without `commit`, it ends in the working tree. */
  vet(project: Project, changes: FileChange[], commit?: string): Promise<Vetting>;
  /** Copies the merged rulings that the log lacks into it. */
  afterPull(project: Project): Promise<void>;

  /** The ids of the events that this branch's files hold, and its base's do not. */
  listBranchRulings(): Promise<string[]>;
  /** The ids of the rulings that a commit has files for. */
  listRulingsAt(commit: string): Promise<string[]>;
  /** The paths of the ruling files on disk that no commit has. */
  listUncommittedFiles(): Promise<string[]>;
  /** The numbered decisions in the order in which they were merged. Null where rulings are not merged. */
  listMergeOrder(): Promise<string[] | null>;
  /** Deletes the files on disk that hold any of these events. */
  deleteFiles(events: string[]): Promise<DeletedFiles>;
}

export interface Placement {
  /** What goes to the log. */
  additions: Additions;
  /** Writes the rest to files, and returns their paths. Absent where there is no rest. */
  writeFiles?: (() => string[]) | undefined;
}

export interface Vetting {
  /** The paths of the sound ruling files that the change writes. */
  sound: string[];
  /** Why the change must not be committed or merged, if there is a reason. */
  refusal: UserError | null;
  /** The same, for a change that turns `rulings: merge` on or off. It may be mended by a later commit. */
  modeRefusal: UserError | null;
}

export interface DeletedFiles {
  deleted: string[];
  /** The merged files that hold the events too, and that this branch lacks. */
  elsewhere: string[];
}
