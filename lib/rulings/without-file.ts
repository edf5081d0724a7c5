// Finds the rulings that are in the log, and have no file to make them count under `rulings: merge`.
import { labelOf } from '../domain/decision.js';
import { isBacked, isRuling, type Logged } from '../domain/event.js';
import { History } from '../domain/history.js';
import { isListed } from '../domain/places.js';
import { listFiles } from '../git/objects.js';
import { resolveCommit } from '../git/refs.js';
import type { Catalog } from '../project/catalog.js';
import type { Project } from '../project/project.js';
import { type Cargo, cargoOf } from './files/cargo.js';
import { soundFilesAt } from './files/folder.js';
import type { FilesSource } from './files/places.js';

export interface UnfiledDecision {
  id: string;
  label: string;
  title: string;
  /** The types of its rulings that had no file. */
  rulings: string[];
}

interface Filing {
  folder: string;
  where: FilesSource;
  adr: string[];
  ids?: string[] | undefined;
}

/** The rulings in the log that would not count by the files and the ADRs at `where`. */
export async function unfiledIn(
  { repo, log }: Project,
  catalog: Catalog,
  { folder, where, adr, ids = catalog.ids() }: Filing,
): Promise<(UnfiledDecision & { cargo: Cargo<Logged> })[]> {
  const files = await soundFilesAt(repo, where, folder);
  const filed = new Set(files.flatMap(({ rulings }) => rulings.map(({ id }) => id)));
  const commit = where.kind === 'commit' ? where.commit : resolveCommit(repo, 'HEAD');
  const isRead = commit !== null && log.trust.reviewers.length === 0;
  const tracked = new Set(isRead ? listFiles(repo, commit).map(({ path }) => path) : []);
  return ids.flatMap((id) => {
    const events = catalog.eventsOf(id);
    const decision = catalog.get(id);
    const lacking = events.filter(
      (one) =>
        isRuling(one.event) &&
        !one.local &&
        !isBacked(one) &&
        !one.onlyInFile &&
        !filed.has(one.id),
    );
    // A merged ADR speaks for itself, up to where a person has ruled on it.
    const source = decision?.source?.path ?? '';
    const hasDocument = tracked.has(source) && isListed(source, adr);
    const ruledOn = new History(events).pastOf(
      lacking.flatMap((one) => (one.event.by ? one.id : [])),
    );
    const due = lacking.filter((one) => ruledOn.has(one.id) || !hasDocument);
    if (due.length === 0) return [];
    const edges = events.filter((one) => one.event.type === 'connected' && !isBacked(one));
    const cargo = cargoOf(events, new Set([...due, ...edges].map((one) => one.id)));
    const [label, title] = [decision ? labelOf(decision) : id, decision?.title ?? ''];
    return [{ id, label, title, rulings: due.map(({ event }) => event.type), cargo }];
  });
}
