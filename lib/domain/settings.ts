export const SETTINGS_FILE = '.decide.yml';
export const GUARD_MODES = ['deny', 'ask', 'context', 'off'] as const;

export const RULING_MODES = ['log', 'merge'] as const;

export type GuardMode = (typeof GUARD_MODES)[number];

export interface Reviewer {
  name: string;
  /** An OpenSSH public key: its type and its base64 text. */
  key: string;
}

export interface Followed {
  name: string;
  url: string;
  binding: boolean;
  /** The commit that the followed repository is pinned to. */
  pin: string | null;
}

/** Set in the environment of decide.modelCommand, which may be an agent with our hooks. */
export const IN_MODEL_COMMAND = 'GIT_DECIDE_IN_MODEL_COMMAND';

/** The team's settings, from `.decide.yml`. */
export interface Settings {
  /** The log's id. Signatures cover it, so that a ruling cannot be replayed in another log. */
  log: string | null;
  /** A branch that carries the log, for hosts that accept no other refs. */
  branch: string | null;
  /** Where the ADRs are, relative to the repository root. */
  adr: string[];
  /** What the agent hook does about a broken rule. */
  guard: GuardMode;
  reviewers: Reviewer[];
  follow: Followed[];
  /** With `merge`, a ruling is a tracked file, and counts for others once that is merged. */
  rulings: (typeof RULING_MODES)[number];
  /** The folder of the ruling files, relative to the repository root. */
  published: string;
}

export const DEFAULT_SETTINGS: Settings = {
  log: null,
  branch: null,
  adr: [],
  guard: 'deny',
  reviewers: [],
  follow: [],
  rulings: 'log',
  published: 'docs/rulings',
};

/** The lines around what `init` writes in a file of instructions for agents. */
export const BLOCK_START = '<!-- git-decide:start -->';
export const BLOCK_END = '<!-- git-decide:end -->';
