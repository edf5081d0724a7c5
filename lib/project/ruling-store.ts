// A team rules in one of two ways: a ruling counts once it is in the log, or, under
// `rulings: merge`, once its tracked file is merged. This interface hides the difference.
// `lib/rulings` has both implementations.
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

  /** Returns the view without this branch's unmerged rulings. */
  merged(): RulingStore;
  /** Returns the view with a commit's unmerged rulings in place of the working tree's. */
  asOfCommit(commit: string): Promise<RulingStore>;

  /**
   * Returns a test of whether a snapshot is up to date with what `layer` adds. It starts no program.
   * With `thorough`, the test also notices a file that was edited in place.
   */
  createLayerTest(tips: Tips, thorough: boolean): (snapshot: Snapshot) => boolean;
  /** Layers the ruling files and merged ADRs, if any, over a snapshot. Consumes `snapshot`. */
  layer(workspace: Workspace, log: ProjectLog, snapshot: Snapshot): Promise<Snapshot>;
  /** Returns a gap if the clone lacks the log or the files that hold the rulings. */
  findMissing(project: Project, catalog: Catalog): Gap | null;

  /** Returns the `after` ids for a new shared event, out of the events that its writer has seen. */
  chooseAfter(body: EventBody, seen: Logged[], isSigned: boolean): string[];
  /** Splits a draft's events into those for the log and those for files. */
  place(project: Project, catalog: Catalog, additions: Additions): Promise<Placement>;
  /**
   * Checks that a change does no damage to rulings. `commit` is the commit that the change leads
   * to. Without `commit`, the change leads to the working tree.
   */
  vet(project: Project, changes: FileChange[], commit?: string): Promise<Vetting>;
  /** Copies into the log any merged rulings that it lacks. */
  afterPull(project: Project): Promise<void>;

  /** Returns the ids of the events that are in this branch's files and not in its base's files. */
  listBranchRulings(): Promise<string[]>;
  /** Returns the ids of the rulings that a commit has files for. */
  listRulingsAt(commit: string): Promise<string[]>;
  /** Returns the paths of the ruling files on disk that are not committed. */
  listUncommittedFiles(): Promise<string[]>;
  /**
   * Returns the ids of the numbered decisions in the order in which they were merged, or null if
   * rulings are kept in the log.
   */
  listMergeOrder(): Promise<string[] | null>;
  /** Deletes the files on disk that hold any of these events. */
  deleteFiles(events: string[]): Promise<DeletedFiles>;
}

export interface Placement {
  /** The events that go to the log. */
  additions: Additions;
  /**
   * Writes the other events to files, and returns the paths. Absent if all events go to the log.
   */
  writeFiles?: (() => string[]) | undefined;
}

export interface Vetting {
  /** The paths of the sound ruling files that the change writes. */
  sound: string[];
  /** Why the change must not be committed or merged, if there is a reason. */
  refusal: UserError | null;
  /**
   * Like `refusal`, for a change that turns `rulings: merge` on or off. A later commit may fix it.
   */
  modeRefusal: UserError | null;
}

export interface DeletedFiles {
  deleted: string[];
  /** The merged files that hold the events too, and that this branch lacks. */
  elsewhere: string[];
}
