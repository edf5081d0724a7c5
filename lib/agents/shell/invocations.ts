import path from 'node:path';
import { LIMITS } from '../../domain/limits.js';
import { programName } from '../../system/shell.js';
import { getOptionValues, hasOption, readArguments } from '../../system/shell-arguments.js';
import { predictOutput } from './printed.js';
import { parseScript, type Script, type ShellCommand } from './script.js';

/** A program that a command line would run, with wrappers such as `sudo` removed. */
export interface Invocation {
  /** The program's name, without its folder, extension or version. `git commit` is `git-commit`. */
  program: string;
  args: string[];
  /** NAME=VALUE for each variable that the line sets for the program, and for each `git -c`. */
  settings: string[];
  folder: string;
  stdin: string | undefined;
  outputs: ShellCommand['outputs'];
  /** The wrappers that were removed, outermost first. */
  wrappers: Invocation[];
}

type ShellState = Pick<Invocation, 'folder' | 'settings'>;

const KEYWORDS = ['if', 'then', 'else', 'elif', 'do', 'while', 'until', '!', '{'];
export const SHELLS = ['sh', 'bash', 'zsh', 'dash', 'ksh', 'fish', 'script'];
export const RUNNERS = ['npm', 'pnpm', 'yarn', 'bun'];
export const RUNNER_OPTIONS =
  '-p --package -c --call -C --dir --cwd --prefix -w --workspace --filter';
const GIT_OPTIONS = '-C -c --git-dir --work-tree --namespace --config-env';
const MAX_SETTINGS = 100;
/** Maps each program that runs its operands to those of its options that take a value. */
const WRAPPERS = new Map(
  Object.entries({
    command: '',
    builtin: '',
    exec: '-a',
    nohup: '',
    setsid: '',
    time: '-f -o',
    nice: '-n',
    env: '-u --unset -C --chdir -S',
    sudo: '-u -g -h -D',
    doas: '-u',
    stdbuf: '-i -o -e',
    timeout: '-k -s --signal --kill-after',
    xargs: '-a -d -E -I -L -n -P -s',
    npx: RUNNER_OPTIONS,
    pnpx: RUNNER_OPTIONS,
    bunx: RUNNER_OPTIONS,
    'cross-env': '',
    node: '-r --require --import -e --eval -p --print',
  }),
);

/** Returns everything that `line` would run when started in `folder`, as far as its text shows. */
export function parseInvocations(line: string, folder: string): Invocation[] {
  return walkScript(parseScript(line), { folder, settings: [] }, 0);
}

/** Updates `shell` at each `cd` and `export` in the script. */
function walkScript(script: Script, shell: ShellState, depth: number): Invocation[] {
  return script.flatMap((item) => {
    if (Array.isArray(item)) return walkScript(item, { ...shell }, depth + 1);
    const call = unwrapCommand(item, shell);
    const { program, args, folder, settings } = call;
    if (program === 'cd' || program === 'pushd')
      shell.folder = changeFolder(folder, args.slice(-1));
    if (program === '' || program === 'export')
      shell.settings = settings.concat(args).slice(-MAX_SETTINGS);
    const inner = findInnerScript(call);
    if (inner === undefined) return [call];
    return [call].concat(
      walkScript(parseScript(inner, depth + 1), { folder, settings }, depth + 1),
    );
  });
}

function unwrapCommand(command: ShellCommand, shell: ShellState): Invocation {
  const stdin = command.stdin ?? (command.piped && predictOutput(command.piped));
  let call = toInvocation(
    { ...shell, program: '', args: [], stdin, outputs: command.outputs, wrappers: [] },
    command.words,
  );
  for (let layer = 0; layer < LIMITS.nesting; layer++) {
    const inner = call.program === 'git' ? unwrapGitCommand(call) : findWrappedCommand(call);
    if (!inner) break;
    call = { ...inner, wrappers: [...call.wrappers, call] };
  }
  return call;
}

function toInvocation(call: Invocation, words: string[]): Invocation {
  const found = words.findIndex((word) => !KEYWORDS.includes(word) && !/^\w+=/.test(word));
  const first = found < 0 ? words.length : found;
  const program = programName(words[first] ?? '');
  const settings = call.settings.concat(words.slice(0, first));
  return { ...call, program, args: words.slice(first + 1), settings };
}

function unwrapGitCommand(call: Invocation): Invocation | null {
  const parsed = readArguments(call.args, GIT_OPTIONS, true);
  const [name, ...args] = parsed.operands;
  if (name === undefined || hasOption(parsed, '--help', '-h', '--version')) return null;
  const settings = call.settings.concat(getOptionValues(parsed, '-c', '--config-env'));
  const folder = changeFolder(call.folder, getOptionValues(parsed, '-C'));
  return { ...call, program: `git-${name}`, args, settings, folder };
}

function findWrappedCommand(call: Invocation): Invocation | null {
  const { program, args } = call;
  if (program === 'find') {
    const index = args.findIndex((word) => word === '-exec' || word === '-execdir');
    return index < 0 ? null : toInvocation(call, args.slice(index + 1));
  }
  if (RUNNERS.includes(program)) {
    const [verb = '', ...rest] = listForwardedWords(program, args);
    if (['exec', 'x', 'dlx', 'run'].includes(verb)) return toInvocation(call, ['npx', ...rest]);
    return verb === 'git-decide' ? toInvocation(call, [verb, ...rest]) : null;
  }
  const optionsWithValue = WRAPPERS.get(program);
  if (optionsWithValue === undefined) return null;
  const parsed = readArguments(args, optionsWithValue, true);
  if (program === 'command' && hasOption(parsed, '-v', '-V')) return null;
  const [line] = getOptionValues(parsed, ...(program === 'env' ? ['-S'] : ['-c', '--call']));
  if (line) return toInvocation(call, ['sh', '-c', line]);
  const folder = changeFolder(call.folder, getOptionValues(parsed, '--chdir', '-C'));
  return toInvocation({ ...call, folder }, parsed.operands.slice(program === 'timeout' ? 1 : 0));
}

/**
 * Returns the words that a package manager passes on. It consumes the first `--`, and npm also
 * consumes its own flags before that.
 */
function listForwardedWords(program: string, args: string[]): string[] {
  const words = readArguments(args, RUNNER_OPTIONS, true).operands;
  const end = words.includes('--') ? words.indexOf('--') : words.length;
  const isNpmFlag = (word: string): boolean =>
    program === 'npm' && /^--(?:dry-run|json)$/.test(word);
  return words.filter((word, index) => index > end || (index < end && !isNpmFlag(word)));
}

function findInnerScript({ program, args, stdin }: Invocation): string | undefined {
  if (program === 'eval') return args.join(' ');
  if (['cmd', 'pwsh', 'powershell'].includes(program)) {
    const index = args.findIndex((word) => /^[-/]c(?:ommand)?$/i.test(word));
    return index < 0 ? undefined : args.slice(index + 1).join(' ');
  }
  if (!SHELLS.includes(program)) return undefined;
  const parsed = readArguments(args, '-o -O', true);
  if (hasOption(parsed, '-c')) return parsed.operands[0];
  return parsed.operands.length === 0 || hasOption(parsed, '-s') ? stdin : undefined;
}

/**
 * Applies each change of directory in turn. A step that depends on a variable is skipped: it cannot
 * be resolved, and most often leads back to the project.
 */
export function changeFolder(folder: string, steps: string[]): string {
  const known = steps.filter((step) => !/^[~-]|\$/.test(step));
  return known.reduce((from, step) => path.resolve(from, step).slice(0, 4096), folder);
}
