// This is the only module that starts a process, and the lint enforces that.
//
// A child must never have to wait for the end of one of Node's pipes. Those pipes are sockets,
// which are ended by `shutdown`, and a sandbox that forbids the network silently forbids that call
// too.
import type { ChildProcess } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { uniqueName } from './files.js';

export type Child = ChildProcess;
export type ProgramCall = [program: string, args: readonly string[]];

export interface ChildOptions {
  cwd?: string;
  env?: Record<string, string | undefined>;
  /** The child's stdin. By default the child reads nothing. */
  input?: string | Uint8Array | undefined;
}

export interface WaitOptions extends ChildOptions {
  limitMs?: number | undefined;
  /** A child that prints more is ended, with the error `ENOBUFS`. */
  maxBytes?: number | undefined;
  /** Gives the child our terminal, as for an editor or a pager. There is then no time limit. */
  interactive?: boolean | undefined;
}

export interface ChildOutcome {
  /** Null if the child was killed, or never started. */
  code: number | null;
  stdout: Buffer;
  stderr: string;
  /** `ENOENT` if there is no such program, and `ETIMEDOUT` if it was ended at the time limit. */
  error: NodeJS.ErrnoException | undefined;
}

/** The limit for a child that is stuck. It is far longer than any of our work takes. */
export const MAX_WAIT_MS = 10 * 60_000;

/** Starts a program and waits for it. */
export function runChild(
  program: string,
  args: readonly string[],
  { cwd, env, input, limitMs = MAX_WAIT_MS, maxBytes, interactive }: WaitOptions = {},
): ChildOutcome {
  return withInput([program, args], input, (call, stdin, piped) => {
    const interactiveStdin = input === undefined ? 'inherit' : stdin;
    const interactiveStderr = input ? 'ignore' : 'inherit';
    const { status, stdout, stderr, error } = loadChildProcessModule().spawnSync(...call, {
      cwd,
      env,
      input: piped,
      stdio: interactive
        ? [interactiveStdin, 'inherit', interactiveStderr]
        : [stdin, 'pipe', 'pipe'],
      timeout: interactive ? undefined : limitMs,
      killSignal: 'SIGKILL',
      maxBuffer: maxBytes ?? Number.POSITIVE_INFINITY,
    });
    return { code: status, stdout: stdout ?? Buffer.alloc(0), stderr: `${stderr ?? ''}`, error };
  });
}

/** Starts a program whose output the caller reads, and whose time the caller limits. */
export function startChild(
  program: string,
  args: readonly string[],
  { cwd, env, input }: ChildOptions,
): Child {
  return withInput([program, args], input, (call, stdin, piped) => {
    const child = loadChildProcessModule().spawn(...call, {
      cwd,
      env,
      stdio: [stdin, 'pipe', 'pipe'],
    });
    // A write error is ignored: a child that fails before reading its input says why on stderr.
    child.stdin?.on('error', () => {}).end(piped);
    return child;
  });
}

/** Starts a program that is never waited for, and that no key at the terminal reaches. */
export function startDetached(
  program: string,
  args: readonly string[],
  { cwd, env, channel }: Omit<ChildOptions, 'input'> & { channel?: boolean },
): Child {
  return loadChildProcessModule().spawn(program, args, {
    cwd,
    env,
    detached: true,
    windowsHide: true,
    stdio: channel ? ['ignore', 'ignore', 'ignore', 'ipc'] : 'ignore',
  });
}

/**
 * The module is loaded on first use, since it is slow to load and a warm hook starts no process.
 */
function loadChildProcessModule(): typeof import('node:child_process') {
  return process.getBuiltinModule('node:child_process');
}

function withInput<T>(
  call: ProgramCall,
  input: ChildOptions['input'] = '',
  start: (call: ProgramCall, stdin: number | 'ignore' | 'pipe', piped?: Uint8Array) => T,
): T {
  if (input.length === 0) return start(call, 'ignore');
  const bytes = typeof input === 'string' ? Buffer.from(input) : input;
  const file = openUnlinkedFile(bytes);
  if (file === null) return start(wrapInHead(call, bytes.length), 'pipe', bytes);
  try {
    return start(call, file);
  } finally {
    fs.closeSync(file);
  }
}

/**
 * Returns a descriptor from which `bytes` can be read, or null if no temporary file can be written.
 */
function openUnlinkedFile(bytes: Uint8Array): number | null {
  const name = path.join(
    process.getBuiltinModule('node:os').tmpdir(),
    `git-decide-${uniqueName()}`,
  );
  let file: number | undefined;
  try {
    file = fs.openSync(name, 'wx+', 0o600);
    fs.unlinkSync(name);
    for (let offset = 0; offset < bytes.length; )
      offset += fs.writeSync(file, bytes, offset, bytes.length - offset, offset);
    return file;
  } catch {
    if (file !== undefined) fs.closeSync(file);
    return null;
  }
}

/**
 * Pipes the call's input through `head`, which ends the input after `length` bytes. Windows has
 * real pipes, and does not need this.
 */
function wrapInHead([program, args]: ProgramCall, length: number): ProgramCall {
  if (process.platform === 'win32') return [program, args];
  return ['/bin/sh', ['-c', `command -p head -c ${length} | "$@"`, 'sh', program, ...args]];
}
