// Which events came from a branch, and which came after it forked.
import { isBacked, isRuling, type Logged } from '../../../domain/event.js';
import { History } from '../../../domain/history.js';
import type { Range } from '../../../git/changes/range.js';
import { diffFiles, readObjects } from '../../../git/objects.js';
import { descendantsOf, type OwnCommit, startOf, stretchOf } from '../../../git/own-commits.js';
import { checkedOut } from '../../../git/refs.js';
import type { Catalog } from '../../../project/catalog.js';
import type { Project } from '../../../project/project.js';
import { cardsSince } from '../../../store/cards/files.js';
import { cardTipsOf, NO_CARDS } from '../../../store/cards/refs.js';
import { memoizer } from '../../../system/memoize.js';
import { madeOnBranch, markOf } from '../../share/branch-cards.js';

export interface Origins {
  /** The ids of the events that were made on the branch. */
  own: Set<string>;
  /** True for one of those, and for any that was made since the branch forked. */
  isNew(logged: Logged): Promise<boolean>;
  /** True for a file that the base has edited or deleted since the branch forked. */
  baseChanged(path: string): boolean;
}

export async function originsOf(
  project: Project,
  catalog: Catalog,
  range: Range,
): Promise<Origins> {
  const { repo, published } = project;
  const stretch = stretchOf(repo, [range.tip, `^${range.base}`]);
  // A host tests a merge with the base, whose merge base is the base's tip and not the fork.
  const fork = startOf(repo, stretch) ?? range.forks[0] ?? range.base;
  const filed = await project.rulings.listBranchRulings();
  const own = new Set([...ownEvents(project, range, stretch.commits), ...filed]);
  const filedAtFork = new Set(await project.rulings.listRulingsAt(fork));
  const ends = [...new Set([range.tip, range.base, published?.tip ?? range.base])];
  const once = memoizer<Set<string>>(3);
  const later = (): Set<string> => once('later', () => new Set(descendantsOf(repo, fork, ends)));
  const edited = (): Set<string> =>
    once(
      'edited',
      () => new Set(ends.flatMap((end) => diffFiles(repo, fork, end).map(({ path }) => path))),
    );

  /** A document's word has no time. It is new if it follows the version that the fork holds. */
  const isNewVersion = async ({ id, event }: Logged): Promise<boolean> => {
    if (event.type !== 'imported' || !edited().has(event.path)) return false;
    const [bytes] = readObjects(repo, [`${fork}:${event.path}`]);
    if (!bytes) return true;
    const { entriesOf } = await import('../../../importers/entries.js');
    const { entries } = entriesOf([{ path: event.path, bytes }], () => false);
    const imports = catalog.get(event.decision)?.imports ?? [];
    const held = imports.findLastIndex(({ hash }) => entries.some((one) => one.hash === hash));
    const at = imports.findIndex(({ revision }) => revision === id);
    return held < 0 ? at === imports.length - 1 : at > held;
  };

  const isNew = async (logged: Logged): Promise<boolean> => {
    const { id, event } = logged;
    if (own.has(id)) return true;
    if (event.type === 'unreadable') return false;
    if (event.at !== undefined) {
      // Such a ruling took effect when it was merged, however long before that it was made.
      if (isBacked(logged) && filedAtFork.size > 0) return !filedAtFork.has(id);
      // Having seen the fork proves it, whatever the clocks say. Git's times are whole seconds.
      const isLater = Math.floor(Date.parse(event.at) / 1000) > (stretch.began ?? Infinity);
      return isLater || (typeof event.trunk === 'string' && later().has(event.trunk));
    }
    if (event.type !== 'superseded') return isNewVersion(logged);
    const { events } = new History(catalog.eventsOf(event.successor));
    const first = events.find((one) => isRuling(one.event));
    return first !== undefined && isNewVersion(first);
  };
  const inBase = (): Set<string> =>
    new Set(diffFiles(repo, fork, range.base).map(({ path }) => path));
  return { own, isNew, baseChanged: (path) => once('base', inBase).has(path) };
}

/** By the cards, and by what this worktree has made and not yet shared. */
function ownEvents(project: Project, { base, tip }: Range, commits: OwnCommit[]): string[] {
  const { repo, log } = project;
  const names = new Set(commits.flatMap((commit) => [commit.id, markOf(commit)]));
  const carded = cardsSince(repo, NO_CARDS, cardTipsOf(log)).filter(
    (card) => card.type === 'made' && (names.has(card.commit) || names.has(card.mark)),
  );
  const head = checkedOut(repo);
  const unshared = madeOnBranch(project, head.commit === tip ? head.branch : null, commits, base);
  return [...carded, ...unshared].flatMap(({ event }) => event ?? []);
}
