// A process group would be simpler to end, but Node makes one only with a new session,
// in which neither ssh nor git could ask for a password.
import { runChild } from './child.js';
import { listProcesses } from './process-list.js';

const GRACE_MS = 1000;
const POLL_MS = 20;

/**
 * Ends a process and all its descendants. They get SIGTERM first, so that git removes its locks.
 */
export async function endProcessTree(root: number): Promise<void> {
  if (process.platform === 'win32') {
    runChild('taskkill', ['/pid', String(root), '/t', '/f']);
    return;
  }
  let left = freezeTree([root]);
  for (const signal of ['SIGTERM', 'SIGCONT'] as const)
    for (const pid of left) sendSignal(pid, signal);
  for (let waited = 0; left.length > 0 && waited < GRACE_MS; waited += POLL_MS) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    left = left.filter((pid) => sendSignal(pid, 0));
  }
  for (const pid of freezeTree(left)) sendSignal(pid, 'SIGKILL');
}

/**
 * Stops the processes and their descendants, and returns all their ids. Each generation is stopped
 * before its children are listed, so that no process is started or orphaned unnoticed.
 */
function freezeTree(pids: number[]): number[] {
  if (pids.length === 0) return [];
  for (const pid of pids) sendSignal(pid, 'SIGSTOP');
  const children = (listProcesses() ?? []).flatMap(({ pid, parent }) =>
    pids.includes(parent) ? pid : [],
  );
  return [...pids, ...freezeTree(children)];
}

function sendSignal(pid: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, signal);
  } catch {
    return false;
  }
}
