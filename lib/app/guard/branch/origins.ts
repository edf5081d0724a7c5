// Works out which events came from a branch, and which were made after it forked.
import { isBacked, isRuling, type Logged } from '../../../domain/event.js';
import { History } from '../../../domain/history.js';
import type { Range } from '../../../git/changes/range.js';
import { diffFiles, readObjects } from '../../../git/objects.js';
import {
  findSpanStart,
  listDescendants,
  type OwnCommit,
  readCommitSpan,
} from '../../../git/own-commits.js';
import { readHead } from '../../../git/refs.js';
import type { Catalog } from '../../../project/catalog.js';
import type { Project } from '../../../project/project.js';
import { readCardsSince } from '../../../store/cards/files.js';
import { NO_CARDS, readCardTips } from '../../../store/cards/refs.js';
import { createMemoizer } from '../../../system/memoize.js';
import { computeCommitMark, findEventsMadeOnBranch } from '../../share/branch-cards.js';

export interface Origins {
  /** The ids of the events that were made on the branch. */
  own: Set<string>;
  /** True for an event in `own`, and for any event that was made since the branch forked. */
  isNew(logged: Logged): Promise<boolean>;
  /** True for a file that the base has edited or deleted since the branch forked. */
  baseChanged(path: string): boolean;
}

export async function traceEventOrigins(
  project: Project,
  catalog: Catalog,
  range: Range,
): Promise<Origins> {
  const { repo, defaultBranch } = project;
  const stretch = readCommitSpan(repo, [range.tip, `^${range.base}`]);
  // A CI host tests a merge with the base. The merge base of that commit is the base's tip, and not
  // the fork.
  const fork = findSpanStart(repo, stretch) ?? range.forks[0] ?? range.base;
  const heldInFiles = await project.rulings.listBranchRulings();
  const own = new Set([...listBranchEvents(project, range, stretch.commits), ...heldInFiles]);
  const heldAtFork = new Set(await project.rulings.listRulingsAt(fork));
  const ends = [...new Set([range.tip, range.base, defaultBranch?.tip ?? range.base])];
  const once = createMemoizer<Set<string>>(3);
  const later = (): Set<string> => once('later', () => new Set(listDescendants(repo, fork, ends)));
  const edited = (): Set<string> =>
    once(
      'edited',
      () => new Set(ends.flatMap((end) => diffFiles(repo, fork, end).map(({ path }) => path))),
    );

  /**
   * An event imported from a document has no time. It is new if it follows the version of the
   * document that the fork has.
   */
  const isNewVersion = async ({ id, event }: Logged): Promise<boolean> => {
    if (event.type !== 'imported' || !edited().has(event.path)) return false;
    const [bytes] = readObjects(repo, [`${fork}:${event.path}`]);
    if (!bytes) return true;
    const { findEntries } = await import('../../../importers/entries.js');
    const { entries } = findEntries([{ path: event.path, bytes }], () => false);
    const imports = catalog.get(event.decision)?.imports ?? [];
    const indexAtFork = imports.findLastIndex(({ hash }) =>
      entries.some((entry) => entry.hash === hash),
    );
    const index = imports.findIndex(({ revision }) => revision === id);
    return indexAtFork < 0 ? index === imports.length - 1 : index > indexAtFork;
  };

  const isNew = async (logged: Logged): Promise<boolean> => {
    const { id, event } = logged;
    if (own.has(id)) return true;
    if (event.type === 'unreadable') return false;
    if (event.at !== undefined) {
      // A ruling that has a ruling file took effect when it was merged, however much earlier it was
      // made.
      if (isBacked(logged) && heldAtFork.size > 0) return !heldAtFork.has(id);
      // An event whose `trunk` descends from the fork is later, whatever the clocks say. Git's
      // times are whole seconds.
      const isLater = Math.floor(Date.parse(event.at) / 1000) > (stretch.began ?? Infinity);
      return isLater || (typeof event.trunk === 'string' && later().has(event.trunk));
    }
    if (event.type !== 'superseded') return isNewVersion(logged);
    const { events } = new History(catalog.getEvents(event.successor));
    const first = events.find((candidate) => isRuling(candidate.event));
    return first !== undefined && isNewVersion(first);
  };
  const inBase = (): Set<string> =>
    new Set(diffFiles(repo, fork, range.base).map(({ path }) => path));
  return { own, isNew, baseChanged: (path) => once('base', inBase).has(path) };
}

/**
 * Lists the events that cards assign to the branch, and those that this worktree made and has not
 * shared.
 */
function listBranchEvents(project: Project, { base, tip }: Range, commits: OwnCommit[]): string[] {
  const { repo, log } = project;
  const names = new Set(commits.flatMap((commit) => [commit.id, computeCommitMark(commit)]));
  const carded = readCardsSince(repo, NO_CARDS, readCardTips(log)).filter(
    (card) => card.type === 'made' && (names.has(card.commit) || names.has(card.mark)),
  );
  const head = readHead(repo);
  const unshared = findEventsMadeOnBranch(
    project,
    head.commit === tip ? head.branch : null,
    commits,
    base,
  );
  return [...carded, ...unshared].flatMap(({ event }) => event ?? []);
}
