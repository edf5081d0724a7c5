import { stemsOf, wordsOf } from '../../prose/words.js';
import { closeness } from '../finding.js';

const MOST_ROWS = 40;

/** Marks the query's words in the first rows, where the browser can do so without changing them. */
export function highlight(rows: HTMLElement[], query: string): void {
  if (!('highlights' in CSS)) return;
  const typed = stemsOf(query);
  const isWanted = (text: string): boolean =>
    wordsOf(text).some(({ terms }) =>
      terms.some((term) => typed.some((one) => closeness(term, one) > 0)),
    );
  const marks = new Highlight();
  for (const row of typed.length > 0 ? rows.slice(0, MOST_ROWS) : []) {
    const walker = document.createTreeWalker(row, NodeFilter.SHOW_TEXT);
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      for (const { 0: word, index } of node.textContent?.matchAll(/[\p{L}\p{N}]+/gu) ?? []) {
        if (!isWanted(word)) continue;
        const [startOffset, endOffset] = [index, index + word.length];
        marks.add(
          new StaticRange({ startContainer: node, startOffset, endContainer: node, endOffset }),
        );
      }
    }
  }
  CSS.highlights.set('found', marks);
}
