// Starting git is a large part of a hook's time. So what git says about a checkout is saved, and is
// reused while every file and environment variable that it came from is unchanged.
import fs from 'node:fs';
import path from 'node:path';
import { readChecked, writeChecked } from '../system/checked-file.js';
import { formatFileStamp, readOrNull } from '../system/files.js';
import { worktreeStatePath } from '../system/state-files.js';
import type { Checkout } from './checkout.js';
import type { Env, Place } from './run.js';

type Stamps = Record<string, string>;

interface Memo {
  checkout: Checkout;
  variables: string;
  stamps: Stamps;
}

const UNUSUAL_VARIABLES = [
  'GIT_WORK_TREE',
  'GIT_COMMON_DIR',
  'GIT_CEILING_DIRECTORIES',
  'GIT_NAMESPACE',
];

/**
 * The memos already read, by work tree root, so that a server does not read the file for every
 * call.
 */
const recalled = new Map<string, Memo>();

export function recallCheckout(place: Place): Checkout | null {
  const found = findPlainCheckout(place);
  if (found === null) return null;
  const isValid = (memo: Memo | null | undefined): memo is Memo =>
    memo?.checkout.root === found.root &&
    memo.checkout.gitDir === found.gitDir &&
    memo.variables === serializeConfigVariables(place.env) &&
    Object.entries(memo.stamps).every(([file, stamp]) => stampFile(file) === stamp);
  const known = recalled.get(found.root);
  if (isValid(known)) return known.checkout;
  const saved = readChecked<Memo>(worktreeStatePath(found, 'cache/checkout-2'));
  if (!isValid(saved)) return null;
  recalled.set(found.root, saved);
  return saved.checkout;
}

export function rememberCheckout(place: Place, checkout: Checkout, stamps: Stamps): void {
  const perBranch = Object.keys(checkout.config).some((key) =>
    key.startsWith('includeif.onbranch'),
  );
  // A repository that holds no decisions gets no files from us.
  if (perBranch || !fs.existsSync(checkout.stateDir)) return;
  if (findPlainCheckout(place)?.root !== checkout.root) return;
  const memo: Memo = { checkout, variables: serializeConfigVariables(place.env), stamps };
  // Only the user may read the file, because remote URLs can hold credentials.
  writeChecked(worktreeStatePath(checkout, 'cache/checkout-2'), memo, 0o600);
}

/** Returns the stamps of `files`, and of every file where git would look for config. */
export function stampConfigFiles(
  env: Env,
  { gitDir, commonDir }: Pick<Checkout, 'gitDir' | 'commonDir'>,
  files: string[],
): Stamps {
  const home = homePath(env);
  const usual = [
    env.GIT_CONFIG_SYSTEM ?? '/etc/gitconfig',
    env.GIT_CONFIG_GLOBAL ?? path.join(home, '.gitconfig'),
    path.join(env.XDG_CONFIG_HOME ?? path.join(home, '.config'), 'git/config'),
    path.join(commonDir, 'config'),
    path.join(gitDir, 'config.worktree'),
  ];
  return Object.fromEntries([...usual, ...files].map((file) => [file, stampFile(file)]));
}

/**
 * Returns the file that a config include names, whether or not it exists yet, or null where only
 * git can resolve the path.
 */
export function resolveIncludePath(env: Env, includer: string, value: string): string | null {
  if (value.startsWith('~/')) return path.join(homePath(env), value.slice(2));
  return /^(?:~|%\(prefix\))/.test(value) ? null : path.resolve(path.dirname(includer), value);
}

function homePath(env: Env): string {
  return env.HOME ?? env.USERPROFILE ?? '/';
}

function stampFile(file: string): string {
  const stats = fs.existsSync(file) ? fs.statSync(file, { throwIfNoEntry: false }) : undefined;
  return formatFileStamp(stats);
}

function serializeConfigVariables(env: Env): string {
  const names = Object.keys(env).filter((name) => /^(?:GIT_CONFIG|HOME$|XDG_CONFIG)/.test(name));
  return JSON.stringify(names.sort().map((name) => [name, env[name]]));
}

/** Like git, this ignores a `.git` folder that is not a repository, such as an empty folder. */
export function isCheckoutRoot(folder: string): boolean {
  const entry = path.join(folder, '.git');
  if (!fs.existsSync(entry)) return false;
  return fs.existsSync(path.join(entry, 'HEAD')) || fs.statSync(entry).isFile();
}

/**
 * Finds the nearest `.git` without running git. Returns null if the user does not own it, or if
 * anything unusual could make git choose another.
 */
function findPlainCheckout({ cwd, env }: Place): { root: string; gitDir: string } | null {
  if (UNUSUAL_VARIABLES.some((name) => env[name])) return null;
  for (let root = cwd; ; root = path.dirname(root)) {
    const entry = path.join(root, '.git');
    if (isCheckoutRoot(root)) {
      const stats = fs.statSync(entry);
      const pointer = stats.isFile() ? readOrNull(entry)?.toString().slice(8).trim() : null;
      const gitDir = pointer ? path.resolve(root, pointer) : entry;
      const agreesWithEnv = !env.GIT_DIR || (env.GIT_DIR === gitDir && root === cwd);
      if (!agreesWithEnv) return null;
      const isOwnedByUser = stats.uid === (process.getuid?.() ?? stats.uid);
      return isOwnedByUser ? { root, gitDir } : null;
    }
    if (root === path.dirname(root) || fs.existsSync(path.join(root, 'HEAD'))) return null;
  }
}
