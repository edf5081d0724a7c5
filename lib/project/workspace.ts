import type { Decision, Evidence } from '../domain/decision.js';
import { isUserError } from '../domain/errors.js';
import type { Waiting } from '../git/run.js';
import { resolveStartingFolder } from '../system/working-folder.js';
import type { Signing } from './signing.js';

export interface Notice {
  message: string;
  hint?: string;
  /** True for a failure or a loss of data, which every push reports, even under `--quiet`. */
  isUrgent?: true;
}

/** A decision that a ruling put in force, amended or retired. `before` is null for a new one. */
export interface Transition {
  before: Decision | null;
  after: Decision;
}

/** Everything that a use case knows about its surroundings. Creating a workspace loads nothing. */
export interface Workspace {
  cwd: string;
  env: Record<string, string | undefined>;
  now(): Date;
  /** The front end, which is recorded with each event. */
  via: 'cli' | 'review' | 'mcp' | 'hook' | 'trace';
  /** The agent that is acting, if one is. */
  agent?: string;
  /** Absolute paths of Node and of this program's `bin/` script. */
  program: { node: string; bin: string };
  /** Warnings for the front end to show beside the result. */
  notices: Notice[];
  /** The absolute paths of the ruling files that were written, which the user has to commit. */
  writtenFiles: string[];
  /** What the command's rulings changed, whose consequences the front end explains. */
  transitions: Transition[];
  progress(text: string): void;
  waiting?: Waiting | undefined;
  /** Shows a reviewer what they are about to sign. If it throws, nothing is written. */
  beforeSigning?(signing: Signing): Promise<void>;
  /** Shows the quotes from the tracker that will leave this clone. If it throws, nothing is written. */
  beforeSharing?(quotes: Evidence[]): Promise<void>;
  /** Says what the log's first event of format 3 costs. If it throws, nothing is written. */
  beforeFormat3?(): Promise<void>;
}

/** Returns the workspace of this process. `bin` is the script that started the process. */
export function createWorkspace(
  via: Workspace['via'],
  bin: string,
  cwd = resolveStartingFolder(),
): Workspace {
  const program = { node: process.execPath, bin };
  return {
    cwd,
    env: { ...process.env },
    now: () => new Date(),
    via,
    program,
    notices: [],
    writtenFiles: [],
    transitions: [],
    progress() {},
  };
}

export function notify({ notices }: Workspace, { message, hint, isUrgent }: Notice): void {
  if (notices.some((notice) => notice.message === message)) return;
  notices.push({ message, hint, ...(isUrgent && { isUrgent }) });
}

/** Returns the current day in the user's time zone, as YYYY-MM-DD. */
export function today(workspace: Workspace): string {
  const now = workspace.now();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** Runs optional work. If it throws a `UserError`, this adds a notice and returns false. */
export async function tryOrWarn(
  workspace: Workspace,
  work: () => Promise<unknown>,
): Promise<boolean> {
  try {
    await work();
    return true;
  } catch (error) {
    if (!isUserError(error)) throw error;
    notify(workspace, error);
    return false;
  }
}
