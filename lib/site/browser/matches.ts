// Shows why a search found each row.
import { groupBy } from '../../system/lists.js';
import type { Match, SearchResult } from '../search.js';

const MAX_HIGHLIGHTED_ROWS = 40;

export function showMatches(rows: HTMLElement[], result: SearchResult | null): void {
  const ranges = rows.flatMap((row, index) => {
    const matches = result?.found.get(row.id)?.matches ?? [];
    row.querySelector('.matched')?.replaceChildren(describeMatches(matches));
    return matches.length > 0 && index < MAX_HIGHLIGHTED_ROWS ? findWordRanges(row, matches) : [];
  });
  if ('highlights' in CSS) CSS.highlights.set('found', new Highlight(...ranges));
}

/** Returns a text such as "Matches MongoDB in its options; storage in its text". */
function describeMatches(matches: Match[]): string {
  const places = [...groupBy(matches, ({ field }) => field)].map(
    ([field, found]) => `${[...new Set(found.map(({ word }) => word))].join(', ')} in its ${field}`,
  );
  return places.length > 0 ? `Matches ${places.join('; ')}` : '';
}

function findWordRanges(row: HTMLElement, matches: Match[]): StaticRange[] {
  const letters = /[\p{L}\p{N}]+/gu;
  const wanted = matches.flatMap(({ word }) => word.toLowerCase().match(letters) ?? []);
  const ranges: StaticRange[] = [];
  const walker = document.createTreeWalker(row, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    for (const { 0: word, index } of node.textContent?.matchAll(letters) ?? []) {
      if (!wanted.includes(word.toLowerCase())) continue;
      const offsets = { startOffset: index, endOffset: index + word.length };
      ranges.push(new StaticRange({ startContainer: node, endContainer: node, ...offsets }));
    }
  }
  return ranges;
}
