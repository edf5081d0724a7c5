import fs from 'node:fs';
import { DEFAULT_SETTINGS, type Reviewer, type Settings } from '../domain/settings.js';
import type { Repository } from '../git/repository.js';
import { catchUpLog } from '../store/catch-up.js';
import { readTips } from '../store/log.js';
import type { MirrorState } from '../store/mirror.js';
import { statePath } from '../system/state-files.js';
import type { Catalog } from './catalog.js';
import type { Draft } from './draft.js';
import { type ReadOptions, readCatalog } from './read.js';
import type { ProjectLog, RulingStore } from './ruling-store.js';
import type { Workspace } from './workspace.js';
import type { WriteOptions } from './write.js';

export interface ProjectParts {
  workspace: Workspace;
  log: ProjectLog;
  /** The reviewers listed here can differ from the ones who count, who are in `log.trust`. */
  settings?: Settings;
  /** True where there is a `.decide.yml`, which says that a log must exist. */
  configured?: boolean;
  /** The remote's default branch, if it has settings, with the places of ADRs that they list. */
  defaultBranch?: { tip: string; adr: string[] } | null;
  /** The folder of ruling files, and any other folder that the settings would move them to. */
  rulingFolders?: string[];
  /** Opens the log of a followed repository, whose `rulings` mode may differ from ours. */
  openFollowedLog?: (folder: string, state: MirrorState) => Promise<ProjectLog>;
}

/**
 * A repository with its settings and its log. Its decisions are reached only through `read` and
 * `write`.
 */
export class Project {
  readonly workspace: Workspace;
  readonly repo: Repository;
  readonly log: ProjectLog;
  readonly settings: Settings;
  readonly configured: boolean;
  readonly defaultBranch: { tip: string; adr: string[] } | null;
  readonly rulingFolders: string[];
  readonly openFollowedLog: ProjectParts['openFollowedLog'];

  constructor(parts: ProjectParts) {
    this.workspace = parts.workspace;
    this.repo = parts.log.repo;
    this.log = parts.log;
    this.settings = parts.settings ?? DEFAULT_SETTINGS;
    this.configured = parts.configured ?? false;
    this.defaultBranch = parts.defaultBranch ?? null;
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

  /**
   * Merges what was fetched, and runs `reader` on the current decisions. `reader` may run twice.
   */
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

  /**
   * Returns the project without the rulings that only this branch has. Anything that is shared with
   * the team is built from this view.
   */
  asMerged(): Project {
    return this.withLog({ rulings: this.rulings.merged() });
  }
}

/**
 * Returns true if the repository has settings or a log. Hooks that are installed for a user also
 * run in repositories that have neither.
 */
export function isInUse({ configured, log }: Project): boolean {
  return configured || Object.values(readTips(log)).some(Boolean);
}

/** Returns true between `uninstall --clone` and the next `init`. No hook does anything then. */
export function isSwitchedOff(repo: Repository): boolean {
  return fs.existsSync(statePath(repo, 'off'));
}
