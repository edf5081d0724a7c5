import { type Failure, isUserError, toFailure, UserError } from '../../domain/errors.js';
import { openRepository } from '../../git/repository.js';
import { notify, tryOrWarn, type Workspace } from '../../project/workspace.js';
import { toOneLine } from '../../prose/text.js';
import { type CopyState, copyFolder, openCopy } from '../../tracker/copy.js';
import { withCopyLock } from '../../tracker/copy-lock.js';
import { CopyWriter, readProgress } from '../../tracker/copy-writer.js';
import type { HostedRepository } from '../../tracker/forge.js';
import { ForgeApi } from '../../tracker/forge-api.js';
import { FORGES } from '../../tracker/forges.js';
import { chooseForgeAccess, type ForgeSettings, readForgeSettings } from './forge-settings.js';
import { readTracker } from './read-tracker.js';
import { indexThreads } from './with-archive.js';

export interface FetchedTracker {
  state: CopyState;
  /** Why the fetch stopped early, if it did. Whatever it read before then is in the copy. */
  stopped: Failure | null;
}

/** Makes the copy, or brings it up to date. With `onlyUpdate`, it never starts a new one. */
export async function fetchTracker(
  workspace: Workspace,
  { onlyUpdate = false } = {},
): Promise<FetchedTracker> {
  const repo = openRepository(workspace.cwd, workspace.env);
  const settings = readForgeSettings(repo);
  const report = (text: string): void => workspace.progress(`Fetching the tracker: ${text}`);
  const api = new ForgeApi(chooseForgeAccess(settings, workspace.env), workspace.env, (waitMs) =>
    report(`trying again in ${Math.ceil(waitMs / 1000)} s`),
  );
  report(settings.repository);
  const hosted = await openTracker(workspace, api, settings);
  const now = api.readClock();
  const { forge } = settings;
  const source = `${forge} ${settings.url.origin} ${hosted.id}`;
  const folder = copyFolder(repo.stateDir);
  const fetched = await withCopyLock(repo.stateDir, async (requireLock) => {
    if (onlyUpdate && readProgress(folder)?.source !== source) throw wrongRepositoryError(hosted);
    const repository = toOneLine(hosted.name);
    if (!hosted.hasIssues && !onlyUpdate) {
      const message = `${repository} has its issues switched off, so only pull requests are read.`;
      notify(workspace, { message });
    }
    const writer = new CopyWriter(folder, { source, forge, repository }, requireLock);
    try {
      await readTracker({ hosted, writer, report }, now);
      return { state: writer.state, stopped: null };
    } catch (error) {
      const copy = openCopy(repo.stateDir);
      if (!copy || !isUserError(error)) throw error;
      return { state: copy.state, stopped: toFailure(error) };
    }
  });
  report('indexing');
  await tryOrWarn(workspace, () => indexThreads(repo));
  return fetched;
}

/**
 * Fetches on behalf of a command that has another job, so a fetch that fails or stops early is only
 * a warning.
 */
export async function fetchTrackerOrWarn(
  workspace: Workspace,
  options: { onlyUpdate: boolean },
): Promise<FetchedTracker | null> {
  const warn = ({ message, hint }: Failure): void =>
    notify(workspace, { message: `The tracker was not fetched in full. ${message}`, hint });
  try {
    const fetched = await fetchTracker(workspace, options);
    if (fetched.stopped) warn(fetched.stopped);
    return fetched;
  } catch (error) {
    warn(toFailure(error));
    return null;
  }
}

/** Opens the repository whose tracker is read. For a fork, that is its upstream. */
async function openTracker(
  workspace: Workspace,
  api: ForgeApi,
  { forge, repository, isRepositorySet }: ForgeSettings,
): Promise<HostedRepository> {
  const { openRepository: open } = FORGES[forge];
  const named = await open(api, repository);
  if (named.name.toLowerCase() !== repository.toLowerCase()) {
    notify(workspace, {
      message: `${repository} has been renamed to ${named.name}.`,
      hint: `Change ${isRepositorySet ? 'decide.forgeRepo' : "the remote's URL"} to match.`,
    });
  }
  const hosted = named.upstream && !isRepositorySet ? await open(api, named.upstream) : named;
  if (!hosted.hasIssues && !hosted.hasPulls) {
    throw new UserError('forge', `${hosted.name} has its issues and pull requests switched off.`, {
      hint: 'If they are kept in another repository, name it in decide.forgeRepo.',
    });
  }
  return hosted;
}

function wrongRepositoryError({ name }: HostedRepository): UserError {
  return new UserError(
    'forge',
    `This clone's copy of the tracker is of another repository than ${name}.`,
    {
      hint: 'Run `git decide tracker fetch` to replace it.',
    },
  );
}
