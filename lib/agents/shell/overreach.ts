// What is a person's to do, and not an agent's.
import {
  hasOption,
  optionValues,
  readArguments,
  type ShellArguments,
} from '../../system/shell-arguments.js';
import type { Invocation } from './invocations.js';

export interface Overreach {
  /**
   * `first-init` is one only where there is no `.decide.yml` yet, since it then imports.
   * `first-fetch` is one only where the clone has no copy of the tracker.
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
  /** The part of the command that does it. */
  what: string;
}

const HOOKED = ['commit', 'push', 'merge', 'pull', 'rebase', 'am', 'cherry-pick', 'revert'];
const COMMIT_OPTIONS = '-m --message -F --file -C -c -t --author --date --trailer --fixup --squash';
const SKIPPING =
  /^(?:HUSKY=0|LEFTHOOK=(?:0|false))$|^(?:HUSKY_SKIP_HOOKS|SKIP_SIMPLE_GIT_HOOKS|OVERCOMMIT_DISABLE|GIT_DECIDE_PROBE)=[^0]|^(?:SKIP|LEFTHOOK_EXCLUDE)=.*decide|^(?:GIT_CONFIG\w*=.*)?core\.hookspath/i;
/** `git -c`, or one of git's variables, naming the server that gets a token. */
const NAMES_SERVER = /^(?:GIT_CONFIG\w*=.*?)?(decide\.(?:forge|model)\w*)/i;
const REF_WRITES = ['create', 'update', 'delete', 'rename'];
const OUR_REFS = /refs\/(?:decisions|notes\/decisions)/;

export function overreachOf(call: Invocation): Overreach | null {
  const { program, args } = call;
  if (program === 'git-config') return settingIn(args);
  if (['pre-commit', 'lefthook', 'husky'].includes(program) && args[0] === 'uninstall') {
    return { kind: 'skips-hooks', what: `${program} uninstall` };
  }
  if (!program.startsWith('git-')) return null;
  const [server] = call.settings.flatMap((setting) => NAMES_SERVER.exec(setting)?.[1] ?? []);
  if (server) return { kind: 'server', what: server };
  const command = program.slice('git-'.length);
  const skip = HOOKED.includes(command) ? skipIn(command, call) : undefined;
  if (skip) return { kind: 'skips-hooks', what: skip };
  return writesLog(command, call) ? { kind: 'writes-log', what: `git ${command}` } : null;
}

function settingIn(args: string[]): Overreach | null {
  const given = readArguments(args, '-f --file --type --default');
  const [first = '', ...rest] = given.operands.map((word) => word.toLowerCase());
  const hasVerb = ['set', 'unset', 'remove-section', 'rename-section'].includes(first);
  const key = hasVerb ? (rest[0] ?? '') : first;
  const has = (pattern: RegExp): boolean => given.options.some(([name]) => pattern.test(name));
  const writes = hasVerb || has(/^--(?:unset|re)/) || (rest.length > 0 && !has(/^--get/));
  if (writes && key === 'core.hookspath') return { kind: 'skips-hooks', what: 'core.hooksPath' };
  if (writes && NAMES_SERVER.test(key)) return { kind: 'server', what: `git config ${key}` };
  // Besides enforcement, these say whether transcripts are read.
  const isOurs = /^decide(?:\.|$)/.test(key);
  return writes && isOurs ? { kind: 'settings', what: `git config ${key}` } : null;
}

function skipIn(command: string, { args, settings }: Invocation): string | undefined {
  const given = readArguments(args, command === 'commit' ? COMMIT_OPTIONS : '-m -o --push-option');
  // Git takes any unambiguous start of a long option. In `-uno`, the n belongs to a value.
  if (hasOption(given, '--no-verify', '--no-verif', '--no-veri')) return '--no-verify';
  const flags = readArguments(
    args.filter((word) => !/^-[uS]./.test(word)),
    COMMIT_OPTIONS,
  );
  if (command === 'commit' && hasOption(flags, '-n')) return 'git commit -n';
  return settings.find((setting) => SKIPPING.test(setting));
}

function writesLog(command: string, { args, stdin = '' }: Invocation): boolean {
  const given = readArguments(args, '-m --message --ref --advance --revert');
  const [first = '', ...rest] = given.operands;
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
      return OUR_REFS.test(optionValues(given, '--ref', '--advance', '--revert').join(' '));
    case 'reflog':
      return hasOption(given, '--updateref') && OUR_REFS.test(rest.join(' '));
    case 'symbolic-ref':
      return OUR_REFS.test(first) && (rest.length > 0 || hasOption(given, '-d', '--delete'));
    case 'notes':
      return (
        optionValues(given, '--ref').some((ref) => /(?:^|\/)decisions$/.test(ref)) &&
        !['', 'show', 'list', 'get-ref'].includes(first)
      );
    case 'fetch':
    case 'pull':
      return rest.some((refspec) => /:refs\/(?:decisions\/|notes\/decisions)/.test(refspec));
    case 'push':
      return mirrors(given) || rest.some((refspec) => overwrites(refspec, given));
    default:
      return false;
  }
}

/** A mirror push forces every ref, and so drops the decisions that this clone has not fetched. */
function mirrors(given: ShellArguments): boolean {
  return hasOption(given, '--mirror') && !hasOption(given, '-n', '--dry-run');
}

/** An ordinary push of the log only shares it. */
function overwrites(refspec: string, given: ShellArguments): boolean {
  const [from = '', to = from] = refspec.split(':');
  const isForced = hasOption(given, '-f', '--force', '--force-with-lease', '-d', '--delete');
  return OUR_REFS.test(to) && (isForced || from !== to || from.startsWith('+'));
}
