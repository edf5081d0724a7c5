import type { IndexedDocument } from './document.js';
import { payloadFor } from './posting.js';
import type { TermIndex } from './rank.js';
import { termId, termsStarting } from './term-ids.js';

/** An index of a few documents, each in the slot of its place in the list. */
export function memoryIndex(documents: IndexedDocument[]): TermIndex {
  const holdsAny = (term: string): boolean => documents.some((one) => payloadIn(one, term) !== 0);
  return {
    size: documents.length,
    rows: Uint32Array.from(documents.flatMap(({ row }) => row)),
    postings: (term) => postingsIn(documents, term),
    expand: (prefix, limit) => termsStarting(prefix).filter(holdsAny).sort().slice(0, limit),
  };
}

/** 0 where the document lacks the term. */
export function payloadIn({ terms }: IndexedDocument, term: string): number {
  const id = termId(term);
  return id === undefined ? 0 : payloadFor(terms, id);
}

function postingsIn(documents: IndexedDocument[], term: string): Uint32Array {
  const pairs: number[] = [];
  documents.forEach((document, slot) => {
    const payload = payloadIn(document, term);
    if (payload !== 0) pairs.push(slot, payload);
  });
  return new Uint32Array(pairs);
}
