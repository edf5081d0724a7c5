import fs from 'node:fs';
import path from 'node:path';
import { UserError } from '../domain/errors.js';
import { STATE_FOLDER } from '../system/state-files.js';
import { type Checkout, type Config, configValue } from './checkout.js';
import {
  recallCheckout,
  rememberCheckout,
  resolveIncludePath,
  stampConfigFiles,
} from './checkout-memo.js';
import { type Env, type GitOutcome, git, type Place, tryGit } from './run.js';

export type Repository = Checkout & Place;

const KEPT_CONFIG =
  /^(?:decide|user|remote|gpg|hook|init|extensions|includeif)\.|^core\.(?:hookspath|sharedrepository)$/;
const PATH_VARIABLES = ['GIT_DIR', 'GIT_WORK_TREE', 'GIT_INDEX_FILE', 'GIT_COMMON_DIR'];

/** Opens the repository that contains the folder `cwd`. Git commands then run at its root. */
export function openRepository(cwd: string, env: Env): Repository {
  const place = { cwd: resolveRealFolder(cwd), env: { ...env } };
  for (const name of PATH_VARIABLES) {
    if (env[name]) place.env[name] = path.resolve(place.cwd, env[name]);
  }
  const checkout = recallCheckout(place) ?? readCheckoutFromGit(place);
  return {
    ...checkout,
    config: { ...checkout.config },
    cwd: checkout.root ?? checkout.gitDir,
    env: place.env,
  };
}

/**
 * Returns `env` without the variables that point git at one repository, which a hook's environment
 * has.
 */
export function detachedEnv(env: Env): Env {
  const repoVariables = [...PATH_VARIABLES, 'GIT_OBJECT_DIRECTORY', 'GIT_PREFIX', 'GIT_NAMESPACE'];
  return Object.fromEntries(Object.entries(env).filter(([name]) => !repoVariables.includes(name)));
}

/** Returns the work tree's root, and throws if the repository is bare. */
export function requireWorkTree({ root }: Repository): string {
  if (root !== null) return root;
  throw new UserError('not-a-repository', 'This needs a work tree, and the repository is bare.', {
    hint: 'Run it in a clone that has the files checked out.',
  });
}

/**
 * Converts `file`, absolute or relative to `cwd`, to a path from the root. Returns null if it lies
 * outside the repository.
 */
export function pathInRepository(repo: Repository, cwd: string, file: string): string | null {
  const toRelative = (absolute: string): string | null => {
    const relative = path.relative(repo.cwd, absolute).split(path.sep).join('/');
    return /^\.\.(?:\/|$)/.test(relative) || path.isAbsolute(relative) ? null : relative;
  };
  const absolute = path.resolve(cwd, file);
  return toRelative(absolute) ?? toRelative(resolveExistingPart(absolute));
}

/** Resolves the symlinks in the part of the path `file` that exists. */
export function resolveExistingPart(file: string): string {
  if (fs.existsSync(file)) return fs.realpathSync.native(file);
  const parent = path.dirname(file);
  return parent === file ? file : path.join(resolveExistingPart(parent), path.basename(file));
}

function resolveRealFolder(cwd: string): string {
  if (fs.existsSync(cwd) && fs.statSync(cwd).isDirectory()) return fs.realpathSync.native(cwd);
  throw new UserError('not-a-repository', `There is no folder ${cwd}.`, {
    hint: cwd.includes('\ufffd')
      ? 'Node cannot work in a folder whose name is not UTF-8. Rename it.'
      : 'Move to a git repository, or give the path of one.',
  });
}

function readCheckoutFromGit(place: Place): Checkout {
  const flags = ['--git-dir', '--git-common-dir', '--show-toplevel'];
  const ask = (...asked: string[]): GitOutcome =>
    tryGit(place, ['rev-parse', '--path-format=absolute', ...asked]);
  // In a bare repository git prints the first two paths, and then fails on the third.
  const { ok, stdout, stderr } = ask(...flags);
  const lines = stdout.toString().split('\n').slice(0, -1);
  // A folder's name may hold a newline, and rev-parse has no -z. If there are too many lines, each
  // path is asked for separately.
  const paths =
    lines.length > (ok ? 3 : 2)
      ? flags.map((flag) => ask(flag).stdout.toString().slice(0, -1))
      : lines;
  const [gitDir, commonDir, root] = paths.filter(Boolean).map(path.normalize);
  if (!gitDir || !commonDir) {
    const cause = /not a git repository/.test(stderr) ? '' : ` ${stderr}`;
    throw new UserError('not-a-repository', `${place.cwd} is not a git repository.${cause}`, {
      hint: 'Run this inside one, name one with -C DIR, or make one with `git init`.',
    });
  }
  const before = stampConfigFiles(place.env, { gitDir, commonDir }, []);
  const { config, files } = readConfig({ ...place, cwd: root ?? gitDir });
  const checkout: Checkout = {
    root: root ?? null,
    gitDir,
    commonDir,
    stateDir: path.join(commonDir, STATE_FOLDER),
    sha256: configValue({ config }, 'extensions.objectformat') === 'sha256',
    reftable: configValue({ config }, 'extensions.refstorage') === 'reftable',
    config,
  };
  if (files.every((file) => file !== null))
    rememberCheckout(place, checkout, {
      ...stampConfigFiles(place.env, checkout, files),
      ...before,
    });
  return checkout;
}

/**
 * `files` lists the files that the config came from or could come from, with null for a file whose
 * path is unknown.
 */
function readConfig(place: Place): { config: Config; files: (string | null)[] } {
  const fields = git(place, ['config', '--list', '--show-origin', '-z']).split('\0');
  const config: Config = {};
  const files = new Set<string | null>();
  for (let index = 0; index + 1 < fields.length; index += 2) {
    const [origin = '', entry = ''] = fields.slice(index, index + 2);
    const [key = '', ...lines] = entry.split('\n');
    const file = origin.startsWith('file:') ? path.resolve(place.cwd, origin.slice(5)) : '';
    if (file) files.add(file);
    if (/^include(?:if\..*)?\.path$/.test(key))
      files.add(resolveIncludePath(place.env, file, lines.join('\n')));
    if (KEPT_CONFIG.test(key)) {
      config[key] = [...(config[key] ?? []), lines.length > 0 ? lines.join('\n') : 'true'];
    }
  }
  return { config, files: [...files] };
}
