// Reads the history of the manifests, newest first. Progress is saved, so a scan can stop and be
// resumed.
import {
  findChangedPackages,
  mayRemovePackage,
  type Removal,
} from '../../discover/history/removal.js';
import { isSampleOrCopy } from '../../domain/places.js';
import { decodeContents } from '../../git/changes/disk.js';
import {
  type LineEdit,
  listCommitsTouching,
  listFilesByCommit,
  mapCommitsToMerges,
  readCommitTexts,
  readLineEdits,
} from '../../git/changes/touching.js';
import { isShallow } from '../../git/history.js';
import { readObjects } from '../../git/objects.js';
import { resolveCommit } from '../../git/refs.js';
import type { Repository } from '../../git/repository.js';
import type { Project } from '../../project/project.js';
import { pluralise } from '../../prose/text.js';
import { findManifestFormat } from '../../rules/manifests.js';
import { groupBy } from '../../system/lists.js';
import { openMemo } from '../../system/memo.js';
import { UNFINISHED } from './unfinished.js';

export interface Scan {
  /** Newest first. */
  removals: Removal[];
  /** The manifests whose history the scan follows, including their former paths. */
  paths: string[];
  unseen: string[];
}

interface Progress extends Omit<Scan, 'unseen'> {
  tip: string | null;
  unread: string[];
  /** Commits that added a manifest, and may have moved it from a path that is not followed yet. */
  moves: string[];
}

const BATCH = 250;
// A merge of more commits than this is about something else.
const MAX_MERGED_COMMITS = 5;
// Git takes the paths on its command line, and tests each of them against every commit.
const MAX_PATHS = 300;
const MAX_MOVE_ROUNDS = 3;
const NOT_CODE =
  /(?:[.-]lock|\.sum|lock\.(?:json|yaml)|\.lockb|\.md|(?:^|\/)(?:LICENSE|NOTICE)[\w.-]*)$/;

/** `until` is a deadline, on the clock of `performance.now()`. */
export async function scanRemovals(
  { repo, workspace }: Project,
  manifests: string[],
  until = Number.POSITIVE_INFINITY,
): Promise<Scan> {
  const head = resolveCommit(repo, 'HEAD');
  if (head === null) return { removals: [], paths: manifests, unseen: [] };
  const shallow = isShallow(repo);
  const memo = openMemo<Progress>(repo, 'cache/removals');
  const state = shallow
    ? startProgress()
    : (memo.get(head) ?? resumeProgress(repo, memo.list()[0]?.value, head));
  const unseen = shallow ? [SHALLOW] : [];
  if (manifests.length > MAX_PATHS)
    unseen.push(
      `Of ${manifests.length} package manifests, only the ${MAX_PATHS} nearest the root had their history read.`,
    );
  const msLeft = (): number => Math.min(Math.max(Math.ceil(until - performance.now()), 1), 2 ** 30);
  let isListed = true;
  const follow = (revisions: string[], paths: string[]): void => {
    if (paths.length === 0) return;
    const { items, whole } = listCommitsTouching(repo, revisions, paths, msLeft());
    state.unread = [...new Set([...state.unread, ...items])];
    state.paths = [...new Set([...state.paths, ...paths])];
    isListed &&= whole;
  };
  workspace.progress('Finding the commits that changed dependencies');
  const revisions = state.tip === null ? [head] : [head, `^${state.tip}`];
  const isFresh = state.tip === null || state.unread.length > 0;
  if (state.tip !== head) follow(revisions, [...state.paths, ...manifests.slice(0, MAX_PATHS)]);
  const found: Removal[] = [];
  let isWhole = true;
  for (let round = 0; state.unread.length > 0 && (msLeft() > 1 || !isListed); ) {
    workspace.progress(`Reading history: ${pluralise(state.unread.length, 'commit')} to go`);
    const { items, whole } = readLineEdits(repo, state.unread.splice(0, BATCH), state.paths);
    isWhole &&= whole;
    found.push(...(await findRemovals(repo, items)));
    state.moves.push(...items.filter(({ before }) => before === null).map(({ commit }) => commit));
    if (!isListed) break;
    if (
      state.unread.length === 0 &&
      round++ < MAX_MOVE_ROUNDS &&
      state.paths.length < 2 * MAX_PATHS
    )
      follow(...findFormerPaths(repo, state));
  }
  addMerges(repo, found, isFresh ? [head] : revisions);
  const known = new Map([...state.removals, ...found].map((removal) => [removal.commit, removal]));
  state.removals = [...known.values()].sort((a, b) => b.date.localeCompare(a.date));
  if (isListed && isWhole && !shallow) memo.save(head, { ...state, tip: head });
  if (!isWhole) unseen.push(PARTIAL);
  else if (!isListed || state.unread.length > 0) unseen.push(UNFINISHED);
  return { removals: state.removals, paths: state.paths, unseen };
}

const SHALLOW =
  'This clone is shallow, so older history was not seen. `git fetch --unshallow` gets it.';
const PARTIAL =
  'This clone lacks some old versions of its manifests, so part of the history was not seen.';

function startProgress(): Progress {
  return { tip: null, unread: [], moves: [], removals: [], paths: [] };
}

/** Drops the progress that was made on another branch, or before a rebase. */
function resumeProgress(repo: Repository, saved: Progress | undefined, head: string): Progress {
  const gone = saved?.tip ? listCommitsTouching(repo, [saved.tip, `^${head}`], []) : null;
  if (!saved || !gone?.whole) return startProgress();
  const lost = new Set(gone.items);
  const removals = saved.removals.filter(({ commit }) => !lost.has(commit));
  return { ...saved, removals, unread: saved.unread.filter((commit) => !lost.has(commit)) };
}

function findFormerPaths(
  repo: Repository,
  state: Progress,
): [revisions: string[], paths: string[]] {
  const isFormer = (path: string): boolean =>
    findManifestFormat(path) !== undefined && !isSampleOrCopy(path) && !state.paths.includes(path);
  const deleted = [...listFilesByCommit(repo, [...new Set(state.moves.splice(0))], 'D')];
  const moved = deleted.filter(([, paths]) => paths.some(isFormer));
  const paths = moved.flatMap(([, all]) => all.filter(isFormer));
  return [moved.map(([commit]) => `${commit}^`), paths.slice(0, MAX_PATHS)];
}

async function findRemovals(repo: Repository, edits: LineEdit[]): Promise<Removal[]> {
  // Deleting a manifest removes a whole part of the project, and is not a choice against its
  // packages.
  const kept = groupBy(
    edits.filter(({ after }) => after !== null),
    ({ commit }) => commit,
  );
  const likely = [...kept].filter(([, commitEdits]) => commitEdits.some(mayRemovePackage));
  const changesPackages = (edit: LineEdit): boolean =>
    mayRemovePackage(edit) || mayRemovePackage({ removed: edit.added, added: edit.removed });
  const oids = likely.flatMap(([, commitEdits]) =>
    commitEdits
      .filter(changesPackages)
      .flatMap(({ before, after }) => [before ?? [], after ?? []].flat()),
  );
  const blobs = new Map(readObjects(repo, oids).map((bytes, index) => [oids[index], bytes]));
  const textOf = (oid: string | null): string | null => {
    const bytes = blobs.get(oid ?? '');
    return bytes ? decodeContents(bytes).text : null;
  };
  const found: Pick<Removal, 'commit' | 'removed' | 'added'>[] = [];
  for (const [commit, commitEdits] of likely) {
    const changes = commitEdits
      .filter(changesPackages)
      .map(({ path, before, after }) => ({ path, before: textOf(before), after: textOf(after) }));
    const packages = await findChangedPackages(changes);
    if (packages.removed.length > 0) found.push({ commit, ...packages });
  }
  const commits = found.map(({ commit }) => commit);
  const texts = readCommitTexts(repo, commits);
  const files = listFilesByCommit(repo, commits, 'ADM');
  return found.map((removal) => {
    const { date = '', message = '' } = texts.get(removal.commit) ?? {};
    const editsCode = files
      .get(removal.commit)
      ?.some((path) => !NOT_CODE.test(path) && !findManifestFormat(path));
    return { ...removal, date, message: message.slice(0, 4000), editsCode: editsCode ?? false };
  });
}

/**
 * In a team that uses merge commits, the reason for a commit is often in the message of its merge.
 */
function addMerges(repo: Repository, removals: Removal[], revisions: string[]): void {
  const withoutBody = removals.filter(({ message }) => !/\n\n(?![\w-]+-by:)/i.test(message));
  if (withoutBody.length === 0) return;
  const brought = groupBy([...mapCommitsToMerges(repo, revisions)], ([, merge]) => merge);
  const merges = new Map(
    [...brought.values()].filter(({ length }) => length <= MAX_MERGED_COMMITS).flat(),
  );
  const texts = readCommitTexts(
    repo,
    withoutBody.flatMap(({ commit }) => merges.get(commit) ?? []),
  );
  for (const removal of withoutBody)
    removal.merge = texts.get(merges.get(removal.commit) ?? '')?.message.slice(0, 4000);
}
