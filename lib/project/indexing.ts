import { indexContent, ROW_WIDTH, withSearchTerms } from '../search/document.js';
import { termName } from '../search/term-ids.js';
import { addIndexes } from '../store/cache/add-indexes.js';
import type { Indexer } from '../store/cache/format.js';
import type { Snapshot } from '../store/cache/snapshot.js';
import type { Log } from '../store/log.js';

const indexer: Indexer = {
  rowWidth: ROW_WIDTH,
  index(decision, terms) {
    const document = indexContent(decision, decision.source?.path ?? null, decision.status);
    return withSearchTerms(document, decision, terms);
  },
  termName,
};

/** Returns the snapshot with a search index added. Consumes `old`: do not use it afterwards. */
export function withSearchIndex(log: Log, old: Snapshot): Snapshot {
  return addIndexes(log, indexer, old);
}
