import { LIMITS } from '../../domain/limits.js';
import { programName } from '../../system/shell.js';
import { getOptionValues, hasOption, readArguments } from '../../system/shell-arguments.js';
import { findAliasedCmdlet, findPowerShellLine } from './cmdlets.js';
import { changeFolder, moveShell, type Place, type ShellState } from './folders.js';
import { parsePowerShell } from './powershell.js';
import { predictOutput } from './printed.js';
import { parseScript, type Script, type ShellCommand } from './script.js';
import { findWrappedCommand } from './wrappers.js';

/** A program that a command line would run, with wrappers such as `sudo` removed. */
export interface Invocation extends Place {
  /** The program's name, without its folder, extension or version. `git commit` is `git-commit`. */
  program: string;
  args: string[];
  stdin: string | undefined;
  outputs: ShellCommand['outputs'];
  /** The wrappers that were removed, outermost first. */
  wrappers: Invocation[];
}

/** The shell that is given a line. */
export interface Shell {
  env?: Place['env'];
  isPowerShell?: boolean | undefined;
}

const KEYWORDS = ['if', 'then', 'else', 'elif', 'do', 'while', 'until', '!', '{'];
export const SHELLS = ['sh', 'bash', 'zsh', 'dash', 'ksh', 'fish', 'script'];
const GIT_OPTIONS = '-C -c --git-dir --work-tree --namespace --config-env';
const MAX_SETTINGS = 100;

/** Returns everything that `line` would run when started in `folder`, as far as its text shows. */
export function parseInvocations(
  line: string,
  folder: string,
  { env = {}, isPowerShell = false }: Shell = {},
): Invocation[] {
  const place = { folder, settings: [], env, isManaged: false };
  return walkLine(line, place, isPowerShell, 0);
}

function walkLine(line: string, place: Place, isPowerShell: boolean, depth: number): Invocation[] {
  const script = isPowerShell ? parsePowerShell(line, depth) : parseScript(line, depth);
  return walkScript(script, { ...place, stack: [] }, isPowerShell, depth);
}

/** Updates `shell` at each `cd` and `export` in the script. */
function walkScript(
  script: Script,
  shell: ShellState,
  isPowerShell: boolean,
  depth: number,
): Invocation[] {
  return script.flatMap((item) => {
    if (Array.isArray(item)) return walkScript(item, { ...shell }, isPowerShell, depth + 1);
    const call = unwrapCommand(item, shell, isPowerShell);
    const { program, args, settings, env, isManaged, stdin } = call;
    moveShell(shell, program.toLowerCase(), args);
    if (program === '' || program === 'export')
      shell.settings = settings.concat(args).slice(-MAX_SETTINGS);
    const other = findPowerShellLine(program, args, stdin);
    const line = other ? other.line : findInnerScript(call);
    if (line === undefined) return [call];
    const place = { settings, env, isManaged, folder: changeFolder(call, other?.folders ?? []) };
    return [call].concat(walkLine(line, place, other !== null, depth + 1));
  });
}

function unwrapCommand(
  { words, outputs, piped, stdin = piped && predictOutput(piped) }: ShellCommand,
  place: Place,
  isPowerShell: boolean,
): Invocation {
  let call = toInvocation({ ...place, program: '', args: [], stdin, outputs, wrappers: [] }, words);
  if (isPowerShell) {
    call.program = call.program.toLowerCase();
    const cmdlet = findAliasedCmdlet(call.program);
    if (cmdlet) return { ...call, program: cmdlet, wrappers: [call] };
  }
  for (let layer = 0; layer < LIMITS.nesting; layer++) {
    const inner = call.program === 'git' ? unwrapGitCommand(call) : unwrapRunner(call);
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
  const folder = changeFolder(call, getOptionValues(parsed, '-C'));
  return { ...call, program: `git-${name}`, args, settings, folder };
}

function unwrapRunner(call: Invocation): Invocation | null {
  const inner = findWrappedCommand(call.program, call.args);
  if (!inner) return null;
  const folder = changeFolder(call, inner.folders ?? []);
  const isManaged = call.isManaged || !!inner.isManaged;
  return toInvocation({ ...call, folder, isManaged }, inner.words);
}

function findInnerScript({ program, args, stdin }: Invocation): string | undefined {
  if (program === 'eval') return args.join(' ');
  if (program === 'nix-shell')
    return getOptionValues(readArguments(args, '--run --command'), '--run', '--command')[0];
  if (!SHELLS.includes(program)) return undefined;
  const parsed = readArguments(args, '-o -O', true);
  if (hasOption(parsed, '-c')) return parsed.operands[0];
  return parsed.operands.length === 0 || hasOption(parsed, '-s') ? stdin : undefined;
}
