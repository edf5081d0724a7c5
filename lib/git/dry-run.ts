// Git runs pre-push for `git push --dry-run` too, and tells the hook nothing of it.
// The only sign is the command line of the push itself.
import { findProcess, listGitCommandLinesOnWindows } from '../system/process-list.js';
import type { Place } from './run.js';

const MAX_ANCESTORS = 20;

export function isInsideDryRunPush(place: Place): boolean {
  // On Windows, git's shell leaves no chain of parent processes to follow, so every running push is
  // checked. Mistaking another push's dry run for ours only delays the sharing until the next push.
  if (process.platform === 'win32') return listGitCommandLinesOnWindows(place).some(isDryRunLine);
  let ancestor = findProcess(place, process.ppid);
  for (let depth = 0; ancestor && depth < MAX_ANCESTORS; depth++) {
    const args = findPushArguments(ancestor.args);
    if (args) return isDryRun(args);
    ancestor = ancestor.parent > 0 ? findProcess(place, ancestor.parent) : null;
  }
  return false;
}

/** Takes a command line as Windows keeps it: one string, with double quotes. */
export function isDryRunLine(line: string): boolean {
  const words = line.match(/(?:"[^"]*"|[^\s"])+/g) ?? [];
  return isDryRun(findPushArguments(words.map((word) => word.replaceAll('"', ''))) ?? []);
}

function findPushArguments([program = '', ...args]: string[]): string[] | null {
  const isPush =
    /git-push$/.test(program) || (/git(?:\.exe)?$/i.test(program) && args.includes('push'));
  return isPush ? args.slice(args.indexOf('push') + 1) : null;
}

/** Git accepts bundled short flags, and any unambiguous prefix of a long flag. */
function isDryRun(args: string[]): boolean {
  const last = args.findLast((arg) => /^--(?:no-)?dr|^-[a-np-z46]*n/.test(arg));
  return last !== undefined && !last.startsWith('--no-');
}
