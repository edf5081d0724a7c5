// Follows a command line from folder to folder.
import path from 'node:path';
import { readCmdletArguments } from './cmdlets.js';

export interface Place {
  folder: string;
  /** The folder that `cd -` returns to. */
  previous?: string;
  /** NAME=VALUE for each variable that the line sets, and for each `git -c`. */
  settings: string[];
  /** The variables that are set before the line starts. */
  env: Record<string, string | undefined>;
  /** True behind a runner that supplies the project's own packages, such as `uv run`. */
  isManaged: boolean;
}

export interface ShellState extends Place {
  /** The folders that `popd` returns to, the latest last. */
  stack: string[];
}

const MAX_PATH = 4096;
const MAX_STACK = 100;

/** Moves `shell` if the program is `cd` or one of its relatives. */
export function moveShell(shell: ShellState, program: string, args: string[]): void {
  const { folder, stack } = shell;
  if (program === 'popd' || program === 'pop-location') {
    shell.folder = stack.at(-1) ?? folder;
    shell.stack = stack.slice(0, -1);
  } else if (['cd', 'pushd', 'set-location', 'push-location'].includes(program)) {
    const isPush = program.startsWith('push');
    // In cmd, `cd /d` also changes the drive.
    const words = args.filter((word) => word !== '/d');
    const given = program.includes('-') ? readCmdletArguments(words).path : words.at(-1);
    const step = given ?? (isPush ? '.' : '~');
    shell.folder = changeFolder(shell, [step === '-' ? '$OLDPWD' : step]);
    if (isPush) shell.stack = [...stack.slice(-MAX_STACK), folder];
  } else return;
  shell.previous = folder;
}

/**
 * Applies each change of directory in turn. A step that depends on an unknown variable is skipped:
 * it cannot be resolved, and most often leads back to the project.
 */
export function changeFolder(place: Place, steps: string[]): string {
  const known = steps.map((step) => expandPath(place, step)).filter((to) => !/^[~-]|\$/.test(to));
  return known.reduce((from, to) => path.resolve(from, to).slice(0, MAX_PATH), place.folder);
}

/** Fills in `~` and each variable whose value is known. */
export function expandPath({ folder, previous, settings, env }: Place, word: string): string {
  const home = env.HOME || env.USERPROFILE;
  const own = { HOME: home, USERPROFILE: home, PWD: folder, OLDPWD: previous };
  const findSetting = (name: string): string | undefined =>
    settings.findLast((setting) => setting.startsWith(`${name}=`))?.slice(name.length + 1);
  const findKnown = (name: string): string | undefined => {
    // PowerShell's names may be in any case.
    const key = name.toUpperCase();
    return key in own ? own[key as keyof typeof own] : env[name];
  };
  const fill = (text: string, find: typeof findKnown): string =>
    text
      .slice(0, MAX_PATH)
      .replace(/\$(?:\{(\w+)\}|(\w+))/g, (whole, braced, bare) => find(braced ?? bare) ?? whole);
  return fill(fill(word, findSetting), findKnown)
    .replaceAll('\\', '/')
    .replace(/^~(?=\/|$)/, () => home ?? '~');
}
