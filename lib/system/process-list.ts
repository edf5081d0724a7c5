// Reads information about other processes from /proc, or else from `ps`, or on Windows from
// PowerShell.
import fs from 'node:fs';
import { type ChildOptions, runChild } from './child.js';

export interface OtherProcess {
  pid: number;
  parent: number;
  ageMs: number;
  readonly args: string[];
}

/** The folder and environment in which `ps` or PowerShell is started. */
type Place = Pick<ChildOptions, 'cwd' | 'env'>;

// The unit of /proc's times is a hundredth of a second on every Linux.
const TICK_MS = 10;

export function findProcess(place: Place, pid: number): OtherProcess | null {
  return hasProc() ? readFromProc(pid) : (readFromPs(place, ['-p', String(pid)])?.[0] ?? null);
}

/** Returns null where the platform does not show other processes. */
export function listProcesses(place: Place = {}): OtherProcess[] | null {
  if (!hasProc()) return readFromPs(place, ['-A']);
  const pids = fs.readdirSync('/proc').filter((name) => /^\d+$/.test(name));
  return pids.flatMap((pid) => readFromProc(Number(pid)) ?? []);
}

/**
 * Returns the command line of each git that runs on Windows, or nothing if PowerShell does not
 * answer.
 */
export function listGitCommandLinesOnWindows(place: Place): string[] {
  const query = "(Get-CimInstance Win32_Process -Filter 'Name=''git.exe''').CommandLine";
  const args = ['-NoProfile', '-NonInteractive', '-Command', query];
  return runChild('powershell', args, { ...place, limitMs: 10_000 })
    .stdout.toString()
    .split('\n');
}

/** Returns null where the folder is not known. */
export function readWorkingFolder({ pid }: OtherProcess): string | null {
  return readLinkOrNull(`/proc/${pid}/cwd`);
}

/** Returns only the open files that the platform lets us see. */
export function listOpenFiles({ pid }: OtherProcess): string[] {
  try {
    return fs
      .readdirSync(`/proc/${pid}/fd`)
      .flatMap((fd) => readLinkOrNull(`/proc/${pid}/fd/${fd}`) ?? []);
  } catch {
    return [];
  }
}

function hasProc(): boolean {
  return fs.existsSync('/proc/self/stat');
}

function readFromProc(pid: number): OtherProcess | null {
  const readStatFields = (name: number | 'self'): string[] => {
    const stat = fs.readFileSync(`/proc/${name}/stat`, 'latin1');
    return stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  };
  try {
    const fields = readStatFields(pid);
    const own = readStatFields('self');
    const ageMs = (Number(own[19]) - Number(fields[19])) * TICK_MS + process.uptime() * 1000;
    return {
      pid,
      parent: Number(fields[1]),
      ageMs,
      // The command line is read only on demand, since reading that of a stuck process can block.
      get args() {
        return readCommandLine(pid);
      },
    };
  } catch {
    // The process has ended, or we are not allowed to see it.
    return null;
  }
}

function readCommandLine(pid: number): string[] {
  try {
    return fs.readFileSync(`/proc/${pid}/cmdline`, 'utf8').split('\0');
  } catch {
    return [];
  }
}

function readFromPs(place: Place, which: string[]): OtherProcess[] | null {
  const columns = ['pid=', 'ppid=', 'etime=', 'args='].flatMap((column) => ['-o', column]);
  const { code, stdout } = runChild('ps', [...columns, ...which], place);
  return code === 0 ? stdout.toString().trim().split('\n').map(parseRow) : null;
}

/** The elapsed time is `[[days-]hours:]minutes:seconds`. */
function parseRow(row: string): OtherProcess {
  const [pid, parent, elapsed = '', ...args] = row.trim().split(/\s+/);
  const [seconds = 0, minutes = 0, hours = 0, days = 0] = elapsed
    .split(/[-:]/)
    .map(Number)
    .reverse();
  const ageMs = (((days * 24 + hours) * 60 + minutes) * 60 + seconds) * 1000;
  return { pid: Number(pid), parent: Number(parent), ageMs, args };
}

function readLinkOrNull(link: string): string | null {
  try {
    return fs.readlinkSync(link);
  } catch {
    return null;
  }
}
