import type { IndexedDocument } from './document.js';
import { findPayload } from './posting.js';
import type { TermIndex } from './rank.js';
import { listTermsStartingWith, termId } from './term-ids.js';

/** Builds an index of a few documents. Each document's slot is its position in the list. */
export function buildMemoryIndex(documents: IndexedDocument[]): TermIndex {
  const isInAnyDocument = (term: string): boolean =>
    documents.some((document) => findTermPayload(document, term) !== 0);
  return {
    size: documents.length,
    rows: Uint32Array.from(documents.flatMap(({ row }) => row)),
    postings: (term) => collectPostings(documents, term),
    expand: (prefix, limit) =>
      listTermsStartingWith(prefix).filter(isInAnyDocument).sort().slice(0, limit),
  };
}

/** Returns 0 if the document lacks the term. */
export function findTermPayload({ terms }: IndexedDocument, term: string): number {
  const id = termId(term);
  return id === undefined ? 0 : findPayload(terms, id);
}

function collectPostings(documents: IndexedDocument[], term: string): Uint32Array {
  const pairs: number[] = [];
  documents.forEach((document, slot) => {
    const payload = findTermPayload(document, term);
    if (payload !== 0) pairs.push(slot, payload);
  });
  return new Uint32Array(pairs);
}
