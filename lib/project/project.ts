import { DEFAULT_SETTINGS, type Reviewer, type Settings } from '../domain/settings.js';
import type { Repository } from '../git/repository.js';
import { catchUpLog } from '../store/catch-up.js';
import { tipsOf } from '../store/log.js';
import type { MirrorState } from '../store/mirror.js';
import type { Catalog } from './catalog.js';
import type { Draft } from './draft.js';
import { type ReadOptions, readCatalog } from './read.js';
import type { ProjectLog, RulingStore } from './ruling-store.js';
import type { Workspace } from './workspace.js';
import type { WriteOptions } from './write.js';

export interface ProjectParts {
  workspace: Workspace;
  log: ProjectLog;
  /** `log.trust` holds the reviewers who count, who can differ from those listed here. */
  settings?: Settings;
  /** True where there is a `.decide.yml`, which says that a log must exist. */
  configured?: boolean;
  /** The remote's default branch, if it has settings, with the places of ADRs that they list. */
  published?: { tip: string; adr: string[] } | null;
  /** The folder of ruling files, and any other that the settings would move them to. */
  rulingFolders?: string[];
  /** Opens the log of a followed repository, which may rule in another way than this one. */
  openFollowedLog?: (folder: string, state: MirrorState) => Promise<ProjectLog>;
}

/** A repository with its settings and its log. `read` and `write` are the only ways to its decisions. */
export class Project {
  readonly workspace: Workspace;
  readonly repo: Repository;
  readonly log: ProjectLog;
  readonly settings: Settings;
  readonly configured: boolean;
  readonly published: { tip: string; adr: string[] } | null;
  readonly rulingFolders: string[];
  readonly openFollowedLog: ProjectParts['openFollowedLog'];

  constructor(parts: ProjectParts) {
    this.workspace = parts.workspace;
    this.repo = parts.log.repo;
    this.log = parts.log;
    this.settings = parts.settings ?? DEFAULT_SETTINGS;
    this.configured = parts.configured ?? false;
    this.published = parts.published ?? null;
    this.rulingFolders = parts.rulingFolders ?? [];
    this.openFollowedLog = parts.openFollowedLog;
  }

  get rulings(): RulingStore {
    return this.log.rulings;
  }

  /** The reviewers who count now, and those who will once the working tree's list is published. */
  get listedReviewers(): Reviewer[] {
    return [...this.log.trust.reviewers, ...this.settings.reviewers];
  }

  /** Catches up with what was fetched, and runs `reader` on the current decisions. It may run twice. */
  async read<T>(
    reader: (catalog: Catalog) => T | Promise<T>,
    options: ReadOptions = {},
  ): Promise<T> {
    return readCatalog(this, await catchUpLog(this.log), reader, options);
  }

  /**
   * Writes what `plan` adds to the draft as one commit, or nothing if it throws. If another writer
   * comes first, `plan` runs again on the newer decisions, so it must have no other effects.
   */
  async write<T>(plan: (draft: Draft) => T | Promise<T>, options: WriteOptions = {}): Promise<T> {
    const { writeDraft } = await import('./write.js');
    return writeDraft(this, plan, options);
  }

  with(changes: Partial<ProjectParts>): Project {
    return new Project({ ...this, ...changes });
  }

  withLog(changes: Partial<ProjectLog>): Project {
    return this.with({ log: { ...this.log, ...changes } });
  }

  /** The project without the rulings that only this branch has. What goes to everyone is made from it. */
  asMerged(): Project {
    return this.withLog({ rulings: this.rulings.merged() });
  }
}

/** Hooks that are installed for a user run in repositories with no decisions too. */
export function isInUse({ configured, log }: Project): boolean {
  return configured || Object.values(tipsOf(log)).some(Boolean);
}
