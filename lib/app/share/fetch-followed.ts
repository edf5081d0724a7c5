import { type Failure, isUserError, toFailure, UserError } from '../../domain/errors.js';
import { isUnderAnyPath } from '../../domain/places.js';
import { DEFAULT_SETTINGS, type Followed, type Settings } from '../../domain/settings.js';
import {
  type Foreign,
  fetchForeign,
  fetchSnapshot,
  followedPathBase,
  openForeign,
  readForeignFiles,
} from '../../git/foreign.js';
import { listFiles, type TreeFile } from '../../git/objects.js';
import { readRef } from '../../git/refs.js';
import { gitOrNull } from '../../git/run.js';
import { findRecordLocations } from '../../importers/discovery.js';
import type { Project } from '../../project/project.js';
import type { ProjectLog } from '../../project/ruling-store.js';
import { notify, tryOrWarn } from '../../project/workspace.js';
import { isDocumentFile } from '../../prose/markups.js';
import { importDocumentsIntoDraft } from '../../rulings/adrs/into.js';
import { openMirrorLog } from '../../rulings/choose.js';
import { startLog } from '../../store/append.js';
import { remoteTermsRef, TERMS_REF } from '../../store/cards/refs.js';
import { LOG_REF, NO_REVIEWERS, type Trust } from '../../store/log.js';
import { mergeLog } from '../../store/merge.js';
import {
  followedMirrorPath,
  type MirroredFiles,
  type MirrorState,
  readMirrorState,
} from '../../store/mirror.js';
import { remoteLogRef } from '../../store/refspecs.js';
import { readCommittedSettings } from '../../store/settings.js';
import { completeMirror, refillMirror } from '../open/mirror.js';

export interface Fetched {
  name: string;
  binding: boolean;
  from: DecisionSource;
  commit: string;
  decisions: number;
}

export type FetchOutcome = Fetched | (Pick<Fetched, 'name' | 'binding'> & { error: Failure });

type DecisionSource = 'log' | 'documents';

interface FollowedState extends MirrorState {
  from: DecisionSource;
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
      outcomes.push({ name, binding, error: toFailure(error) });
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
  const folder = followedMirrorPath(repo, followed);
  const refs = [LOG_REF, TERMS_REF, 'refs/heads/*-terms'];
  const foreign = await openForeign({ ...repo, cwd: followedPathBase(repo) }, folder, url, refs);
  const head = await fetchSnapshot(foreign);
  const own = head === null ? null : await readCommittedSettings(foreign.repo, head, name);
  const settings = own?.settings ?? DEFAULT_SETTINGS;
  const before = readMirrorState<FollowedState>(folder);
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
  let from: DecisionSource = 'log';
  let commit = tip && findPinnedCommit(foreign, tip, pin);
  if (commit !== null) {
    const grows = pin === null && before?.from === 'log';
    if ((await mergeLog(log, commit, { afresh: !grows })) === null) throw missingLogError(followed);
    const terms = remoteTermsRef({ ...log, branch: settings.branch });
    if (foreign.tips.has(terms))
      await tryOrWarn(workspace, () => fetchForeign(foreign, terms, TERMS_REF, ['--no-filter']));
  } else if (files) {
    // The repository's host may not store the log's ref, and the ruling files are enough.
    await startLog(log);
    commit = files.base;
  } else {
    // Documents must not replace a log that the repository says it has, or once had.
    if (tip === null && (own !== null || before?.from === 'log')) throw missingLogError(followed);
    from = 'documents';
    commit = await fetchDocumentsCommit(foreign, followed, head);
    log = await openLog(NO_REVIEWERS);
    if (tip !== null && (await readCommittedSettings(foreign.repo, commit, name)))
      throw pinnedToCodeError(followed);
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
    isDocumentFile(path) && isUnderAnyPath(path, [published, ...adr]);
  await readForeignFiles(foreign, listFiles(foreign.repo, head).filter(isRead));
  return { folder: published, base: head, own: null, adr };
}

/**
 * Returns the log's commit that `pin` names, or `tip` if there is no pin. Returns null if the pin
 * is not in the log.
 */
function findPinnedCommit({ repo }: Foreign, tip: string, pin: string | null): string | null {
  if (pin === null) return tip;
  const commit = gitOrNull(repo, ['rev-list', tip])
    ?.split('\n')
    .find((id) => id.startsWith(pin));
  return commit ?? null;
}

async function fetchDocumentsCommit(
  foreign: Foreign,
  { name, pin }: Followed,
  head: string | null,
): Promise<string> {
  const commit = pin === null || head?.startsWith(pin) ? head : await fetchSnapshot(foreign, pin);
  if (commit !== null) return commit;
  const what = pin === null ? 'commits' : `commit ${pin}`;
  throw new UserError('not-found', `${name} has no ${what}.`, {
    hint: 'Give --pin a commit of its refs/decisions/log. If it has only ADRs, give the full id of a commit of its code.',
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
  const places = adr.length > 0 ? adr : findRecordLocations(paths, () => false);
  const documents = await readForeignFiles(
    foreign,
    files.filter(({ path }) => isDocumentFile(path) && isUnderAnyPath(path, places)),
  );
  await refillMirror(workspace, log, async (draft) => {
    const { unread, broken } = await importDocumentsIntoDraft(draft, {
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

function missingLogError({ name }: Followed): UserError {
  return new UserError('not-found', `${name} uses git-decide, but its log is not on the remote.`, {
    hint: 'Someone who has it should run `git decide sync` there. What was fetched before is still in use.',
  });
}

function pinnedToCodeError({ name, pin }: Followed): UserError {
  return new UserError(
    'bad-input',
    `${pin} is a commit of ${name}'s code, and its decisions are in its log.`,
    {
      hint: 'Pin a commit of its refs/decisions/log, or use `--pin HEAD` for the one that it is at now.',
    },
  );
}
