import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { UserError } from '../domain/errors.js';
import { LIMITS } from '../domain/limits.js';
import { checkoutAt, folderOf, type Located } from '../project/checkout-at.js';
import type { Workspace } from '../project/workspace.js';
import { excerpt } from '../prose/text.js';

export interface Clues {
  root?: string | undefined;
  paths?: (string | undefined)[] | undefined;
}

/** Works out which repository a call is about. Hosts start a server in any folder they like. */
export class Locator {
  #usual: string | null = null;
  #clientMoved = false;

  constructor(
    private readonly workspace: Workspace,
    /** The `--repo` flag. */
    private readonly pinned: string | undefined,
    /** The URIs of the client's roots. Asking costs a round trip. */
    private readonly clientRoots: () => Promise<string[]>,
  ) {}

  /** The repository's root. */
  async find({ root, paths = [] }: Clues = {}): Promise<string> {
    if (root !== undefined) return this.#named(root);
    const file = paths.find((one) => one && one.length <= LIMITS.pathBytes && path.isAbsolute(one));
    const holder = file === undefined ? null : checkoutAt(this.workspace, folderOf(file));
    if (holder) return holder.root;
    this.#usual ??= this.pinned ? this.#named(this.pinned) : await this.#guess();
    return this.#usual;
  }

  rootsChanged(): void {
    this.#usual = null;
    this.#clientMoved = true;
  }

  #named(folder: string): string {
    const found = this.#at(folder);
    if (found) return found.root;
    throw notFound(`${excerpt(folder, 200)} is not a folder of a git repository.`);
  }

  // A launch folder that has never seen a decision may be a home folder kept in git.
  async #guess(): Promise<string> {
    const { cwd, env } = this.workspace;
    const launched =
      this.#at(cwd) ?? (env.CLAUDE_PROJECT_DIR ? this.#at(env.CLAUDE_PROJECT_DIR) : null);
    if (launched?.inUse && !this.#clientMoved) return launched.root;
    const offered = rootsAmong((await this.clientRoots()).flatMap((uri) => this.#at(uri) ?? []));
    if (launched && (offered.length === 0 || offered.includes(launched.root))) return launched.root;
    if (offered.length > 1) throw notFound(`Several repositories are open: ${offered.join(', ')}.`);
    if (offered[0]) return offered[0];
    throw notFound(`The server was started in ${cwd}, which is not a git repository.`);
  }

  #at(place: string): Located | null {
    const { cwd, env } = this.workspace;
    const folder = localPath(place).replace(/^~(?=\/|$)/, () => env.HOME ?? '~');
    return checkoutAt(this.workspace, path.resolve(cwd, folder));
  }
}

function rootsAmong(checkouts: Located[]): string[] {
  const used = checkouts.filter(({ inUse }) => inUse);
  return [...new Set((used.length > 0 ? used : checkouts).map(({ root }) => root))];
}

function localPath(place: string): string {
  try {
    return place.startsWith('file:') ? fileURLToPath(place) : place;
  } catch {
    return place;
  }
}

function notFound(message: string): UserError {
  return new UserError('not-a-repository', message, {
    hint: "Pass the repository's absolute path as `root`, or start the server with --repo DIR.",
  });
}
