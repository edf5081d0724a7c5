import type { IndexedDocument } from './document.js';
import type { TermIndex } from './rank.js';

/** An index of a few documents, each in the slot of its place in the list. */
export function memoryIndex(documents: IndexedDocument[]): TermIndex {
  return {
    size: documents.length,
    rows: Uint32Array.from(documents.flatMap(({ row }) => row)),
    postings: (term) => postingsIn(documents, term),
    expand: (prefix, limit) => termsStarting(documents, prefix).slice(0, limit),
  };
}

function postingsIn(documents: IndexedDocument[], term: string): Uint32Array {
  const pairs: number[] = [];
  documents.forEach(({ terms }, slot) => {
    const payload = terms.get(term);
    if (payload !== undefined) pairs.push(slot, payload);
  });
  return Uint32Array.from(pairs);
}

function termsStarting(documents: IndexedDocument[], prefix: string): string[] {
  const found = new Set<string>();
  for (const { terms } of documents) {
    for (const term of terms.keys()) if (term.startsWith(prefix)) found.add(term);
  }
  return [...found].sort();
}
