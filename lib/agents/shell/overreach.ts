// Detects commands that only a person may run, and an agent may not.
import {
  getOptionValues,
  hasOption,
  readArguments,
  type ShellArguments,
} from '../../system/shell-arguments.js';
import type { Invocation } from './invocations.js';

export interface Overreach {
  /**
   * `first-init` is an overreach only if there is no `.decide.yml` yet, since `init` then imports.
   * `first-fetch` is an overreach only if the clone has no copy of the tracker.
   */
  kind:
    | 'ruling'
    | 'ruling-file'
    | 'first-init'
    | 'first-fetch'
    | 'server'
    | 'skips-hooks'
    | 'writes-log'
    | 'settings';
  /** The part of the command that overreaches. */
  what: string;
}

const HOOKED_COMMANDS = [
  'commit',
  'push',
  'merge',
  'pull',
  'rebase',
  'am',
  'cherry-pick',
  'revert',
];
const COMMIT_OPTIONS = '-m --message -F --file -C -c -t --author --date --trailer --fixup --squash';
const SKIPS_HOOKS =
  /^(?:HUSKY=0|LEFTHOOK=(?:0|false))$|^(?:HUSKY_SKIP_HOOKS|SKIP_SIMPLE_GIT_HOOKS|OVERCOMMIT_DISABLE|GIT_DECIDE_PROBE)=[^0]|^(?:SKIP|LEFTHOOK_EXCLUDE)=.*decide|^(?:GIT_CONFIG\w*=.*)?core\.hookspath/i;
/** Matches a `git -c` setting, or a git variable, that names a server which is sent a token. */
const NAMES_SERVER = /^(?:GIT_CONFIG\w*=.*?)?(decide\.(?:forge|model)\w*)/i;
const REF_WRITES = ['create', 'update', 'delete', 'rename'];
const OUR_REFS = /refs\/(?:decisions|notes\/decisions)/;

export function findOverreach(call: Invocation): Overreach | null {
  const { program, args } = call;
  if (program === 'git-config') return findConfigOverreach(args);
  if (
    ['pre-commit', 'pre_commit', 'lefthook', 'husky'].includes(program) &&
    args[0] === 'uninstall'
  ) {
    return { kind: 'skips-hooks', what: `${program} uninstall` };
  }
  if (!program.startsWith('git-')) return null;
  const [server] = call.settings.flatMap((setting) => NAMES_SERVER.exec(setting)?.[1] ?? []);
  if (server) return { kind: 'server', what: server };
  const command = program.slice('git-'.length);
  const skip = HOOKED_COMMANDS.includes(command) ? findHookSkip(command, call) : undefined;
  if (skip) return { kind: 'skips-hooks', what: skip };
  return writesLog(command, call) ? { kind: 'writes-log', what: `git ${command}` } : null;
}

function findConfigOverreach(args: string[]): Overreach | null {
  const parsed = readArguments(args, '-f --file --type --default');
  const [first = '', ...rest] = parsed.operands.map((word) => word.toLowerCase());
  const hasVerb = ['set', 'unset', 'remove-section', 'rename-section'].includes(first);
  const key = hasVerb ? (rest[0] ?? '') : first;
  const hasOptionLike = (pattern: RegExp): boolean =>
    parsed.options.some(([name]) => pattern.test(name));
  const writes =
    hasVerb || hasOptionLike(/^--(?:unset|re)/) || (rest.length > 0 && !hasOptionLike(/^--get/));
  if (writes && key === 'core.hookspath') return { kind: 'skips-hooks', what: 'core.hooksPath' };
  if (writes && NAMES_SERVER.test(key)) return { kind: 'server', what: `git config ${key}` };
  // The `decide.*` settings control enforcement, and also whether transcripts are read.
  const isOurs = /^decide(?:\.|$)/.test(key);
  return writes && isOurs ? { kind: 'settings', what: `git config ${key}` } : null;
}

function findHookSkip(command: string, { args, settings }: Invocation): string | undefined {
  const parsed = readArguments(args, command === 'commit' ? COMMIT_OPTIONS : '-m -o --push-option');
  // Git accepts any unambiguous prefix of a long option. In `-uno`, the n belongs to a value.
  if (hasOption(parsed, '--no-verify', '--no-verif', '--no-veri')) return '--no-verify';
  const flags = readArguments(
    args.filter((word) => !/^-[uS]./.test(word)),
    COMMIT_OPTIONS,
  );
  if (command === 'commit' && hasOption(flags, '-n')) return 'git commit -n';
  return settings.find((setting) => SKIPS_HOOKS.test(setting));
}

function writesLog(command: string, { args, stdin = '' }: Invocation): boolean {
  const parsed = readArguments(args, '-m --message --ref --advance --revert');
  const [first = '', ...rest] = parsed.operands;
  switch (command) {
    case 'update-ref':
    case 'fast-import':
      return OUR_REFS.test(`${first} ${stdin}`);
    case 'refs':
      return (
        REF_WRITES.includes(first) &&
        OUR_REFS.test(rest.slice(0, first === 'rename' ? 2 : 1).join(' '))
      );
    case 'replay':
      return OUR_REFS.test(getOptionValues(parsed, '--ref', '--advance', '--revert').join(' '));
    case 'reflog':
      return hasOption(parsed, '--updateref') && OUR_REFS.test(rest.join(' '));
    case 'symbolic-ref':
      return OUR_REFS.test(first) && (rest.length > 0 || hasOption(parsed, '-d', '--delete'));
    case 'notes':
      return (
        getOptionValues(parsed, '--ref').some((ref) => /(?:^|\/)decisions$/.test(ref)) &&
        !['', 'show', 'list', 'get-ref'].includes(first)
      );
    case 'fetch':
    case 'pull':
      return rest.some((refspec) => /:refs\/(?:decisions\/|notes\/decisions)/.test(refspec));
    case 'push':
      return isMirrorPush(parsed) || rest.some((refspec) => overwritesLog(refspec, parsed));
    default:
      return false;
  }
}

/** A mirror push forces every ref, and so drops the decisions that this clone has not fetched. */
function isMirrorPush(parsed: ShellArguments): boolean {
  return hasOption(parsed, '--mirror') && !hasOption(parsed, '-n', '--dry-run');
}

/** An ordinary push only shares the log, and does not count as overwriting it. */
function overwritesLog(refspec: string, parsed: ShellArguments): boolean {
  const [from = '', to = from] = refspec.split(':');
  const isForced = hasOption(parsed, '-f', '--force', '--force-with-lease', '-d', '--delete');
  return OUR_REFS.test(to) && (isForced || from !== to || from.startsWith('+'));
}
