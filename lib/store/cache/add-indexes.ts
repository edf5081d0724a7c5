// The search index costs more than all the rest of the cache, and the guard does not use it. So it
// is added separately, from the segments alone, without running git or folding again.
import { NO_TERMS } from '../../domain/cards.js';
import { invertTerms, Pages } from '../../system/paged-file/pages.js';
import type { Log } from '../log.js';
import type { Indexer, IndexLayout, UnsavedFile } from './format.js';
import { saveFile, saveSnapshot } from './save.js';
import { Segment } from './segment.js';
import { type Snapshot, withBody } from './snapshot.js';

/**
 * Consumes `old`: do not use it afterwards. Each index is saved as soon as it is built, so a hook
 * that runs out of time loses at most one index.
 */
export function addIndexes(log: Log, indexer: Indexer, old: Snapshot): Snapshot {
  let snapshot = old;
  for (const [position, segment] of old.segments.entries()) {
    if (segment.index) continue;
    const [index, file] = saveFile(log, buildIndex(segment, indexer));
    const indexed = new Segment({ ...segment.info, index }, segment.file, file);
    snapshot = saveSnapshot(log, old.manifest, snapshot.segments.with(position, indexed));
  }
  return snapshot;
}

function buildIndex(segment: Segment, indexer: Indexer): UnsavedFile<IndexLayout> {
  const dead = new Set(segment.info.dead);
  const rows = new Uint32Array(segment.info.slots * indexer.rowWidth);
  const terms = segment.records().map((record, slot) => {
    if (record === null || dead.has(slot)) return new Uint32Array(0);
    const { events, terms: searchTerms = NO_TERMS } = segment.field('state', slot);
    const document = indexer.index(withBody(record, events), searchTerms);
    rows.set(document.row, slot * indexer.rowWidth);
    return document.terms;
  });
  const pages = new Pages();
  const parts = {
    rows: pages.words(rows),
    terms: pages.table(invertTerms(terms, indexer.termName)),
  };
  return { layout: { bytes: pages.bytes, ...parts }, pages: pages.all() };
}
