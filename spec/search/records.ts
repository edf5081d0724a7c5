import { completeContent, type Decision } from '../../lib/domain/decision.js';
import { indexContent } from '../../lib/search/document.js';
import { buildMemoryIndex } from '../../lib/search/memory-index.js';
import { rank } from '../../lib/search/rank.js';

export type Fields = Partial<Decision> & { title: string };

export const rejecting = (...options: string[]) =>
  options.map((option) => ({ option, why: `${option} fell short` }));

/** A log in memory. Its records are accepted unless they say otherwise, and numbered from 1. */
export function logOf(...records: Fields[]) {
  const decisions = records.map(
    (fields, at) =>
      ({
        ...completeContent(fields),
        id: `d-${String(at + 1).padStart(12, '0')}`,
        number: at + 1,
        status: 'accepted',
        source: null,
        ruling: null,
        ...fields,
      }) as Decision,
  );
  const index = buildMemoryIndex(
    decisions.map((one) => indexContent(one, one.source?.path ?? null, one.status)),
  );
  const find = (query: string, limit = 16) =>
    rank(index, query, { limit }).map((hit) => ({ ...hit, decision: decisions[hit.slot] }));
  return { decisions, index, find };
}
