import { UserError } from '../domain/errors.js';
import { MAX_WAIT_MS, runChild } from '../system/child.js';
import { decodeNames } from '../system/file-names.js';
import type { Config } from './checkout.js';

export type Env = Record<string, string | undefined>;

/** Where git runs. A `Repository` can be passed as a `Place`. */
export interface Place {
  cwd: string;
  env: Env;
  waiting?: Waiting | undefined;
}

/** How a front end waits for remotes. */
export interface Waiting {
  /** Tells the user what is taking so long. */
  say?: (text: string) => void;
  /** What to call the remote, where its name in git would mean nothing to the user. */
  name?: string;
  /** The limit, unless `decide.timeout` sets one. */
  seconds?: number;
  /** If this is set, all the waits share one limit. Otherwise each wait has its own limit. */
  spent?: { ms: number };
}

export interface RunOptions {
  input?: string | Uint8Array;
  env?: Env;
  /**
   * After this time the program is ended, and its outcome is a failure. If this is not set, a stuck
   * program throws an error.
   */
  timeoutMs?: number;
  /** A program that prints more than this is ended, and its outcome is a failure. */
  maxBytes?: number;
  /** Hands the terminal to the program, as for an editor. */
  interactive?: boolean;
}

export interface GitOutcome {
  ok: boolean;
  code: number | null;
  stdout: Buffer;
  stderr: string;
}

/**
 * Returns the arguments and environment that turn hooks off. Our own ref updates and pushes must
 * not fire the user's hooks, or our own hooks again.
 */
export function buildNoHooksOptions(place: Place & { config?: Config }): {
  args: string[];
  env: Env;
} {
  // Git 2.54 runs hooks that its config names, and can turn them off only one by one.
  const named = Object.keys(place.config ?? {}).flatMap(
    (key) => /^hook\.([^=]+)\.event$/.exec(key)?.[1] ?? [],
  );
  const off = ['reference-transaction', ...named].map((name) => `hook.${name}.enabled=false`);
  const args = ['core.hooksPath=/dev/null', ...off].flatMap((setting) => ['-c', setting]);
  return { args, env: { LANGUAGE: 'en' } };
}

/** Starts a program and waits for it. */
export function runProgram(
  place: Place,
  program: string,
  args: readonly string[],
  options: RunOptions = {},
): GitOutcome {
  const { input, timeoutMs: limitMs, interactive } = options;
  const env = { ...place.env, ...options.env };
  const { code, stdout, stderr, error } = runChild(program, args, {
    cwd: place.cwd,
    env,
    input,
    limitMs,
    maxBytes: options.maxBytes,
    interactive,
  });
  if (error?.code === 'ENOENT') throw couldNotRunError(place, program, error);
  if (error?.code === 'ETIMEDOUT' && code === null && limitMs === undefined)
    throw stuckError(program, args);
  return {
    ok: code === 0 && error?.code !== 'ENOBUFS',
    code,
    stdout,
    stderr: stderr.trim() || error?.message || '',
  };
}

export function stuckError(program: string, args: readonly string[]): UserError {
  const name = program === 'git' ? `git ${findSubcommand(args)}` : program;
  return new UserError('git', `${name} was ended after ${MAX_WAIT_MS / 60_000} minutes.`, {
    hint: 'It may wait for a password, a remote or a disk. GIT_TRACE=1 shows what git was running.',
  });
}

export function couldNotRunError({ cwd }: Place, program: string, cause: Error): UserError {
  return new UserError('git', `Could not run ${program} in ${cwd}.`, {
    hint: `Check that ${program} is installed and on PATH.`,
    cause,
  });
}

export function tryGit(place: Place, args: readonly string[], options?: RunOptions): GitOutcome {
  return runProgram(place, 'git', args, options);
}

/** As `tryGit`, for a command that moves refs: no hook runs, and messages are in English. */
export function tryGitUnhooked(
  place: Place,
  args: readonly string[],
  options?: RunOptions,
): GitOutcome {
  const noHooks = buildNoHooksOptions(place);
  const env = { ...options?.env, ...noHooks.env };
  return tryGit(place, [...noHooks.args, ...args], { ...options, env });
}

export function gitBytes(place: Place, args: readonly string[], options?: RunOptions): Buffer {
  const outcome = tryGit(place, args, options);
  if (!outcome.ok) throw gitFailure(findSubcommand(args), outcome);
  return outcome.stdout;
}

/** Returns git's output without its last newline. Throws if git fails. */
export function git(place: Place, args: readonly string[], options?: RunOptions): string {
  return gitBytes(place, args, options).toString().replace(/\n$/, '');
}

/** Returns the fields of `-z` output, including the empty field at the end. Throws if git fails. */
export function gitFields(place: Place, args: readonly string[], options?: RunOptions): string[] {
  return decodeNames(gitBytes(place, args, options)).split('\0');
}

/** Returns git's output without its last newline, or null if git fails. */
export function gitOrNull(
  place: Place,
  args: readonly string[],
  options?: RunOptions,
): string | null {
  const { ok, stdout } = tryGit(place, args, options);
  return ok ? stdout.toString().replace(/\n$/, '') : null;
}

export function gitFailure(
  command: string | undefined,
  { stderr, code }: Pick<GitOutcome, 'stderr' | 'code'>,
): UserError {
  return new UserError('git', `git ${command} failed: ${stderr || `exit ${code}`}`, {
    hint: 'Check free space and permissions; `git decide doctor` checks the log.',
  });
}

export function findSubcommand(args: readonly string[]): string | undefined {
  return args.find((arg) => /^[a-z][a-z-]*$/.test(arg));
}
