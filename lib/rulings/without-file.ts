// Finds the rulings that are in the log, and have no file to make them count under `rulings: merge`.
import { formatLabel } from '../domain/decision.js';
import { isBacked, isFormatWaiver, isRuling, type Logged } from '../domain/event.js';
import { foldDecision } from '../domain/fold.js';
import { History } from '../domain/history.js';
import { isUnderAnyPath } from '../domain/places.js';
import { listFiles } from '../git/objects.js';
import { resolveCommit } from '../git/refs.js';
import type { Catalog } from '../project/catalog.js';
import type { Project } from '../project/project.js';
import { eventsForRulingFile, type RulingFileEvents } from './files/choose-events.js';
import { readSoundFiles } from './files/folder.js';
import type { FilesSource } from './files/places.js';

export interface UnfiledDecision {
  id: string;
  label: string;
  title: string;
  /** The types of its rulings that had no file. */
  rulings: string[];
}

interface UnfiledQuery {
  folder: string;
  where: FilesSource;
  adr: string[];
  ids?: string[] | undefined;
}

/**
 * Returns the decisions with rulings in the log that no ruling file or ADR at `where` backs. Each
 * comes with the events that its file needs.
 */
export async function findUnfiledDecisions(
  { repo, log }: Project,
  catalog: Catalog,
  { folder, where, adr, ids = catalog.ids() }: UnfiledQuery,
): Promise<(UnfiledDecision & { fileEvents: RulingFileEvents<Logged> })[]> {
  const files = await readSoundFiles(repo, where, folder);
  const idsInFiles = new Set(files.flatMap(({ rulings }) => rulings.map(({ id }) => id)));
  const commit = where.kind === 'commit' ? where.commit : resolveCommit(repo, 'HEAD');
  const readsDocuments = commit !== null && log.trust.reviewers.length === 0;
  const tracked = new Set(readsDocuments ? listFiles(repo, commit).map(({ path }) => path) : []);
  return ids.flatMap((id) => {
    const events = catalog.getEvents(id);
    const decision = catalog.get(id);
    const lacking = events.filter(
      (logged) =>
        isRuling(logged.event) &&
        !logged.local &&
        !isBacked(logged) &&
        !logged.onlyInFile &&
        !idsInFiles.has(logged.id),
    );
    // A merged ADR backs its own imports, so they need a file only if a person's ruling follows
    // them.
    const source = decision?.source?.path ?? '';
    const hasDocument = tracked.has(source) && isUnderAnyPath(source, adr);
    const ruledOn = new History(events).collectPast(
      lacking.flatMap((logged) => (logged.event.by ? logged.id : [])),
    );
    const due = lacking.filter((logged) => ruledOn.has(logged.id) || !hasDocument);
    if (due.length === 0) return [];
    const edges = events.filter((logged) => logged.event.type === 'connected' && !isBacked(logged));
    const made = new Set([...due, ...edges].map((logged) => logged.id));
    const fileEvents = endWithStandingRuling(eventsForRulingFile(events, made));
    const label = decision ? formatLabel(decision) : id;
    const title = decision?.title ?? '';
    const rulings = due.flatMap((logged) => (isFormatWaiver(logged) ? [] : logged.event.type));
    return [{ id, label, title, rulings, fileEvents }];
  });
}

/**
 * A file is headed and named for its last ruling. So the ruling that gives the decision its status
 * goes last, even if a waiver or a declined amendment came after it. The fold ignores this order.
 */
function endWithStandingRuling({
  rulings,
  context,
}: RulingFileEvents<Logged>): RulingFileEvents<Logged> {
  const counted = rulings.map((logged) => ({ ...logged, counts: true, backing: undefined }));
  const standing = foldDecision([...context, ...counted])?.ruling?.event;
  const rank = ({ id }: Logged): number => Number(id === standing);
  return { rulings: rulings.toSorted((a, b) => rank(a) - rank(b)), context };
}
