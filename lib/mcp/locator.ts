import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { UserError } from '../domain/errors.js';
import { LIMITS } from '../domain/limits.js';
import { type CheckoutInfo, findCheckout, findNearestFolder } from '../project/checkout-at.js';
import type { Workspace } from '../project/workspace.js';
import { excerpt } from '../prose/text.js';

export interface RepositoryHints {
  root?: string | undefined;
  paths?: (string | undefined)[] | undefined;
}

/** Works out which repository a call is about. Hosts start a server in any folder they like. */
export class Locator {
  #defaultRoot: string | null = null;
  #hasClientChangedRoots = false;

  constructor(
    private readonly workspace: Workspace,
    /** The `--repo` flag. */
    private readonly pinned: string | undefined,
    /** Returns the URIs of the client's roots. Each call costs a round trip to the client. */
    private readonly clientRoots: () => Promise<string[]>,
  ) {}

  /** Returns the root folder of the repository that the call is about. */
  async find({ root, paths = [] }: RepositoryHints = {}): Promise<string> {
    if (root !== undefined) return this.#requireRoot(root);
    const file = paths.find(
      (candidate) =>
        candidate && candidate.length <= LIMITS.pathBytes && path.isAbsolute(candidate),
    );
    const checkout =
      file === undefined ? null : findCheckout(this.workspace, findNearestFolder(file));
    if (checkout) return checkout.root;
    this.#defaultRoot ??= this.pinned ? this.#requireRoot(this.pinned) : await this.#guessRoot();
    return this.#defaultRoot;
  }

  rootsChanged(): void {
    this.#defaultRoot = null;
    this.#hasClientChangedRoots = true;
  }

  #requireRoot(folder: string): string {
    const found = this.#findCheckout(folder);
    if (found) return found.root;
    throw repositoryNotFoundError(`${excerpt(folder, 200)} is not a folder of a git repository.`);
  }

  // The repository that the server started in is used without asking the client only if git-decide
  // is in use there. Otherwise it may just be a home folder that is kept in git.
  async #guessRoot(): Promise<string> {
    const { cwd, env } = this.workspace;
    const launched =
      this.#findCheckout(cwd) ??
      (env.CLAUDE_PROJECT_DIR ? this.#findCheckout(env.CLAUDE_PROJECT_DIR) : null);
    if (launched?.inUse && !this.#hasClientChangedRoots) return launched.root;
    const offered = listPreferredRoots(
      (await this.clientRoots()).flatMap((uri) => this.#findCheckout(uri) ?? []),
    );
    if (launched && (offered.length === 0 || offered.includes(launched.root))) return launched.root;
    if (offered.length > 1)
      throw repositoryNotFoundError(`Several repositories are open: ${offered.join(', ')}.`);
    if (offered[0]) return offered[0];
    throw repositoryNotFoundError(
      `The server was started in ${cwd}, which is not a git repository.`,
    );
  }

  #findCheckout(place: string): CheckoutInfo | null {
    const { cwd, env } = this.workspace;
    const folder = localPath(place).replace(/^~(?=\/|$)/, () => env.HOME ?? '~');
    return findCheckout(this.workspace, path.resolve(cwd, folder));
  }
}

function listPreferredRoots(checkouts: CheckoutInfo[]): string[] {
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

function repositoryNotFoundError(message: string): UserError {
  return new UserError('not-a-repository', message, {
    hint: "Pass the repository's absolute path as `root`, or start the server with --repo DIR.",
  });
}
