// Git tells the pre-push hook nothing of `--dry-run` or `--quiet`. The only sign of them is the
// command line of the push itself.
import { findProcess, listGitCommandLinesOnWindows } from '../system/process-list.js';
import type { Place } from './run.js';

export interface PushFlags {
  isDryRun: boolean;
  isQuiet: boolean;
}

const MAX_ANCESTORS = 20;

// A hook's process serves one push, and listing processes is slow where there is no /proc.
let known: PushFlags | undefined;

/** Returns the flags of the push that started this process. */
export function readPushFlags(place: Place): PushFlags {
  known ??=
    process.platform === 'win32'
      ? parseWindowsPushFlags(listGitCommandLinesOnWindows(place))
      : parsePushFlags(findAncestorPushArguments(place));
  return known;
}

function findAncestorPushArguments(place: Place): string[] {
  let ancestor = findProcess(place, process.ppid);
  for (let depth = 0; ancestor && depth < MAX_ANCESTORS; depth++) {
    const args = findPushArguments(ancestor.args);
    if (args) return args;
    ancestor = ancestor.parent > 0 ? findProcess(place, ancestor.parent) : null;
  }
  return [];
}

/**
 * On Windows, git's shell leaves no chain of parent processes to follow, so every running push is
 * read. Mistaking another push's dry run for ours only delays the sharing until the next push.
 * Each line is one string with double quotes, as Windows keeps it.
 */
export function parseWindowsPushFlags(lines: string[]): PushFlags {
  const pushes = lines.flatMap((line) => {
    const words = line.match(/(?:"[^"]*"|[^\s"])+/g) ?? [];
    const args = findPushArguments(words.map((word) => word.replaceAll('"', '')));
    return args ? parsePushFlags(args) : [];
  });
  return {
    isDryRun: pushes.some(({ isDryRun }) => isDryRun),
    isQuiet: pushes.length > 0 && pushes.every(({ isQuiet }) => isQuiet),
  };
}

function findPushArguments([program = '', ...args]: string[]): string[] | null {
  const isPush =
    /git-push$/.test(program) || (/git(?:\.exe)?$/i.test(program) && args.includes('push'));
  return isPush ? args.slice(args.indexOf('push') + 1) : null;
}

/** Git accepts bundled short flags, and any unambiguous prefix of a long flag. The last one wins. */
function parsePushFlags(args: string[]): PushFlags {
  const isOn = (on: RegExp, off: RegExp): boolean =>
    args.findLastIndex((arg) => on.test(arg)) > args.findLastIndex((arg) => off.test(arg));
  return {
    isDryRun: isOn(/^--dr|^-[a-np-z46]*n/, /^--no-dr/),
    isQuiet: isOn(/^--q|^-[a-np-z46]*q/, /^--no-q|^--verb|^-[a-np-z46]*v/),
  };
}
