import { type Failure, failureOf, isUserError, UserError } from '../../domain/errors.js';
import { isListed } from '../../domain/places.js';
import { DEFAULT_SETTINGS, type Followed, type Settings } from '../../domain/settings.js';
import {
  type Foreign,
  fetchForeign,
  fetchSnapshot,
  openForeign,
  pathBaseOf,
  readForeignFiles,
} from '../../git/foreign.js';
import { listFiles, type TreeFile } from '../../git/objects.js';
import { readRef } from '../../git/refs.js';
import { gitOrNull } from '../../git/run.js';
import { placesAmong } from '../../importers/discovery.js';
import type { Project } from '../../project/project.js';
import type { ProjectLog } from '../../project/ruling-store.js';
import { notify, tolerantly } from '../../project/workspace.js';
import { isDocumentFile } from '../../prose/markups.js';
import { importInto } from '../../rulings/adrs/into.js';
import { openMirrorLog } from '../../rulings/choose.js';
import { startLog } from '../../store/append.js';
import { remoteTermsRef, TERMS_REF } from '../../store/cards/refs.js';
import { LOG_REF, NO_REVIEWERS, type Trust } from '../../store/log.js';
import { mergeLog } from '../../store/merge.js';
import {
  followedFolder,
  type MirroredFiles,
  type MirrorState,
  mirrorState,
} from '../../store/mirror.js';
import { remoteLogRef } from '../../store/refspecs.js';
import { committedSettings } from '../../store/settings.js';
import { completeMirror, refillMirror } from '../open/mirror.js';

export interface Fetched {
  name: string;
  binding: boolean;
  from: Source;
  commit: string;
  decisions: number;
}

export type FetchOutcome = Fetched | (Pick<Fetched, 'name' | 'binding'> & { error: Failure });

type Source = 'log' | 'documents';

interface FollowedState extends MirrorState {
  from: Source;
}

const FETCHED_LOG = 'refs/foreign/log';

/** A repository that cannot be reached keeps its last copy, and does not stop the others. */
export async function fetchAllFollowed(
  project: Project,
  all = project.settings.follow,
): Promise<FetchOutcome[]> {
  const outcomes: FetchOutcome[] = [];
  for (const followed of all) {
    const { name, binding } = followed;
    try {
      outcomes.push(await fetchFollowed(project, followed));
    } catch (error) {
      if (!isUserError(error)) throw error;
      outcomes.push({ name, binding, error: failureOf(error) });
      notify(project.workspace, { message: `${name}: ${error.message}`, hint: error.hint });
    }
  }
  return outcomes;
}

/** Fetches the repository's log if it has one, and otherwise its ADRs. `pin` may be abbreviated. */
export async function fetchFollowed(project: Project, followed: Followed): Promise<Fetched> {
  const { workspace, repo } = project;
  const { name, binding, url, pin } = followed;
  workspace.progress(`Fetching ${name}`);
  const folder = followedFolder(repo, followed);
  const refs = [LOG_REF, TERMS_REF, 'refs/heads/*-terms'];
  const foreign = await openForeign({ ...repo, cwd: pathBaseOf(repo) }, folder, url, refs);
  const head = await fetchSnapshot(foreign);
  const own = head === null ? null : await committedSettings(foreign.repo, head, name);
  const settings = own?.settings ?? DEFAULT_SETTINGS;
  const before = mirrorState<FollowedState>(folder);
  const { sha256 } = foreign.repo;
  const files = head && pin === null ? await fetchRulingFiles(foreign, head, settings) : undefined;
  const openLog = (trust: Trust): Promise<ProjectLog> =>
    openMirrorLog(folder, repo.env, { sha256, trust, files });
  let log = await openLog({ logId: settings.log ?? '', reviewers: settings.reviewers });
  const tip = await fetchForeign(
    foreign,
    remoteLogRef({ ...log, branch: settings.branch }),
    FETCHED_LOG,
    ['--no-filter'],
  );
  let from: Source = 'log';
  let commit = tip && pinnedIn(foreign, tip, pin);
  if (commit !== null) {
    const grows = pin === null && before?.from === 'log';
    if ((await mergeLog(log, commit, { afresh: !grows })) === null) throw missingLog(followed);
    const terms = remoteTermsRef({ ...log, branch: settings.branch });
    if (foreign.tips.has(terms))
      await tolerantly(workspace, () => fetchForeign(foreign, terms, TERMS_REF, ['--no-filter']));
  } else if (files) {
    // The repository's host may not store the log's ref, and the ruling files are enough.
    await startLog(log);
    commit = files.base;
  } else {
    // Documents must not replace a log that the repository says it has, or once had.
    if (tip === null && (own !== null || before?.from === 'log')) throw missingLog(followed);
    from = 'documents';
    commit = await documentsCommit(foreign, followed, head);
    log = await openLog(NO_REVIEWERS);
    if (tip !== null && (await committedSettings(foreign.repo, commit, name)))
      throw pinOfCode(followed);
    const isCurrent = before?.commit === commit && readRef(log.repo, LOG_REF) !== null;
    if (!isCurrent) await importDocuments(project, log, foreign, commit, settings);
  }
  const fetchedAt = workspace.now().toISOString();
  const state: FollowedState = {
    sha256,
    trust: log.trust,
    commit,
    fetchedAt,
    pinned: pin !== null,
    from,
    files,
  };
  return { name, binding, from, commit, decisions: await completeMirror(workspace, log, state) };
}

/**
 * If the repository has `rulings: merge`, fetches the files that say which of its rulings count.
 */
async function fetchRulingFiles(
  foreign: Foreign,
  head: string,
  { rulings, published, adr }: Settings,
): Promise<MirroredFiles | undefined> {
  if (rulings !== 'merge') return undefined;
  const isRead = ({ path }: TreeFile): boolean =>
    isDocumentFile(path) && isListed(path, [published, ...adr]);
  await readForeignFiles(foreign, listFiles(foreign.repo, head).filter(isRead));
  return { folder: published, base: head, own: null, adr };
}

/**
 * Returns the log's commit that `pin` names, or `tip` if there is no pin. Returns null if the pin
 * is not in the log.
 */
function pinnedIn({ repo }: Foreign, tip: string, pin: string | null): string | null {
  if (pin === null) return tip;
  const commit = gitOrNull(repo, ['rev-list', tip])
    ?.split('\n')
    .find((id) => id.startsWith(pin));
  return commit ?? null;
}

async function documentsCommit(
  foreign: Foreign,
  { name, pin }: Followed,
  head: string | null,
): Promise<string> {
  const commit = pin === null || head?.startsWith(pin) ? head : await fetchSnapshot(foreign, pin);
  if (commit !== null) return commit;
  const what = pin === null ? 'commits' : `commit ${pin}`;
  throw new UserError('not-found', `${name} has no ${what}.`, {
    hint: 'A pin is a commit of its refs/decisions/log, or where it has no log, the full id of one of its commits.',
  });
}

async function importDocuments(
  { workspace }: Project,
  log: ProjectLog,
  foreign: Foreign,
  commit: string,
  { adr }: Settings,
): Promise<void> {
  const files = listFiles(foreign.repo, commit);
  const paths = files.map(({ path }) => path);
  // A file's content is fetched only once it is wanted, so documents are recognised by name alone.
  const places = adr.length > 0 ? adr : placesAmong(paths, () => false);
  const documents = await readForeignFiles(
    foreign,
    files.filter(({ path }) => isDocumentFile(path) && isListed(path, places)),
  );
  await refillMirror(workspace, log, async (draft) => {
    const { unread, broken } = await importInto(draft, {
      documents,
      isTrusted: () => true,
      exists: () => false,
    });
    for (const { path, message } of [...unread, ...broken])
      notify(workspace, { message: `${path}: ${message}` });
    if (!draft.isEmpty) return;
    throw new UserError('not-found', 'It has neither a decision log nor a folder of ADRs.', {
      hint: 'Check the URL, and that its decisions have been pushed.',
    });
  });
}

function missingLog({ name }: Followed): UserError {
  return new UserError('not-found', `${name} uses git-decide, but its log is not on the remote.`, {
    hint: 'Someone who has it should run `git decide sync` there. What was fetched before is still in use.',
  });
}

function pinOfCode({ name, pin }: Followed): UserError {
  return new UserError(
    'bad-input',
    `${pin} is a commit of ${name}'s code, and its decisions are in its log.`,
    {
      hint: 'Pin a commit of its refs/decisions/log, or use `--pin HEAD` for the one that it is at now.',
    },
  );
}
