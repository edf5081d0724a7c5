import { copyFolder, openCopy, readThread } from '../../lib/tracker/copy.js';
import { attemptOnline } from '../support/forge-server.js';
import type { Folder } from '../support/sandbox.js';

export const TOKEN = { GIT_DECIDE_FORGE_TOKEN: 'spec-token' };
export const COPY = '.git/decide/tracker';

export async function fetchIn(repo: Folder, env: object = TOKEN) {
  const outcome = await attemptOnline(repo, ['tracker', 'fetch', '--json'], env);
  return { ...outcome, json: JSON.parse(outcome.stdout) };
}

export function stateIn(repo: Folder) {
  return openCopy(repo.path('.git/decide'))?.state ?? null;
}

export function threadIn(repo: Folder, ref: string): any {
  return readThread(copyFolder(repo.path('.git/decide')), ref);
}

/** Each comment as "kind by login: text". */
export function commentsIn(repo: Folder, ref: string): string[] {
  return threadIn(repo, ref).comments.map(
    ({ kind, author, text }: any) => `${kind} by ${author.login}: ${text}`,
  );
}
