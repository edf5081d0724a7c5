import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { listDocumentSentences } from '../../lib/prose/passages.js';

test('passages leave out code, tables and markup', () => {
  const body =
    'Decision\n--------\n\n* Use **[Vite](https://vite.dev)**, e.g. for tests. It is fast.\n\n~~~\ncode\n~~~\n\n| a | b |\n|---|---|\n';
  assert.equal(listDocumentSentences(body), [
    { text: 'Use Vite, e.g. for tests.', trail: ['Decision'] },
    { text: 'It is fast.', trail: ['Decision'] },
  ]);
});

test('a document is read in the markup that its name gives', () => {
  assert.equal(listDocumentSentences('= Queue\n\n== Decision\n\nUse Postgres.\n', 'queue.adoc'), [
    { text: 'Use Postgres.', trail: ['Queue', 'Decision'] },
  ]);
});

test('any text gives sentences of one line', () => {
  const piece = fc.oneof(
    fc.constantFrom('\n', '\r\n', '```', '# ', '---', '* ', '. ', '[', ']('),
    fc.string({ unit: 'binary' }),
  );
  const property = fc.property(fc.array(piece), (pieces) =>
    listDocumentSentences(pieces.join('')).every(({ text }) => /^[^\n]+$/.test(text)),
  );
  fc.assert(property, { seed: 7, numRuns: 300 });
});

test.run();
