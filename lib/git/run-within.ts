import { MAX_WAIT_MS, startChild } from '../system/child.js';
import { endProcessTree } from '../system/process-tree.js';
import { SIGNAL_EXITS } from '../system/signals.js';
import {
  couldNotRunError,
  findSubcommand,
  type GitOutcome,
  gitFailure,
  type Place,
  type RunOptions,
  stuckError,
} from './run.js';

// How long to wait for a program's pipes to close after it exits. A process that it leaves running
// on purpose, such as ssh's shared connection, may keep them open.
const DRAIN_MS = 200;

/**
 * As `runProgram`, but returns null if the program runs longer than `limitMs` or prints more than
 * `maxBytes`. The program and all its descendants are then ended.
 */
export async function runWithin(
  limitMs: number,
  place: Place,
  program: string,
  args: readonly string[],
  options: Omit<RunOptions, 'timeoutMs' | 'interactive'> = {},
): Promise<GitOutcome | null> {
  const { input, env } = options;
  const limitBytes = options.maxBytes ?? Infinity;
  // The handlers are installed first, so that no signal can arrive between the child's start and
  // their installation.
  const unwatch = cleanUpOnSignal(() => end());
  const child = startChild(program, args, { cwd: place.cwd, env: { ...place.env, ...env }, input });
  const stdout: Buffer[] = [];
  const stderr: Buffer[] = [];
  let printed = 0;
  const collectInto = (chunks: Buffer[]) => (chunk: Buffer) => {
    printed += chunk.length;
    if (printed > limitBytes) void end();
    else chunks.push(chunk);
  };
  child.stdout?.on('data', collectInto(stdout));
  child.stderr?.on('data', collectInto(stderr));

  let ending: Promise<void> | undefined;
  const end = (): Promise<void> => (ending ??= endProcessTree(child.pid as number));
  const limit = setTimeout(end, limitMs);
  const closed = new Promise((resolve) => child.on('close', resolve));
  const code = await new Promise<number | null>((resolve, reject) =>
    child
      .on('exit', resolve)
      .on('error', (error) => reject(couldNotRunError(place, program, error))),
  ).finally(() => {
    clearTimeout(limit);
    unwatch();
  });
  // `setImmediate` lets the pipes be read once more, however late the timer fired.
  const drain = setTimeout(setImmediate, DRAIN_MS, () => {
    child.stdout?.destroy();
    child.stderr?.destroy();
  });
  await closed;
  clearTimeout(drain);
  if (ending) return ending.then(() => null);
  const errorText = Buffer.concat(stderr).toString().trim();
  return { ok: code === 0, code, stdout: Buffer.concat(stdout), stderr: errorText };
}

/** As `git`, but asynchronous, for long work that should not block this process. */
export async function gitInBackground(
  place: Place,
  args: readonly string[],
  input: Uint8Array,
): Promise<string> {
  const outcome = await runWithin(MAX_WAIT_MS, place, 'git', args, { input });
  if (!outcome) throw stuckError('git', args);
  if (!outcome.ok) throw gitFailure(findSubcommand(args), outcome);
  return outcome.stdout.toString().trimEnd();
}

/** Runs `cleanUp` before a signal ends this process, until the returned function is called. */
function cleanUpOnSignal(cleanUp: () => Promise<void>): () => void {
  const signals = Object.keys(SIGNAL_EXITS);
  const unwatch = (): void => {
    for (const signal of signals) process.off(signal, handle);
  };
  const handle = async (signal: NodeJS.Signals): Promise<void> => {
    const isHandledElsewhere = process.listenerCount(signal) > 1;
    await cleanUp();
    unwatch();
    if (!isHandledElsewhere) process.kill(process.pid, signal);
  };
  for (const signal of signals) process.on(signal, handle);
  return unwatch;
}
