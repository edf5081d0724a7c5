import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { read } from './read.js';

const withStatus = (status) =>
  read(`# Cache\n\n## Status\n\n${status}\n\n## Decision\n\nCache it.`);
const edgesOf = ({ references }) => [
  ...new Set(references.map(({ type, number }) => `${type} ${number}`)),
];

for (const status of [
  'Partially superseded by ADR 2',
  'superseded-in-part by ADR 2',
  'Superseded in part by ADR 2',
  'Superseded (in part) by ADR 2',
  'Superseded by ADR 2 (in part)',
  'Accepted, partially superseded by ADR 2',
  'Accepted\n\nSuperseded in part by ADR 2',
  'Accepted. Section 3 is superseded by ADR 2.',
]) {
  test(`${JSON.stringify(status)} leaves the record in force, with an edge`, () => {
    const record = withStatus(status);
    assert.equal([record.status, edgesOf(record)], ['accepted', ['related_to 2']]);
  });
}

for (const status of [
  'Superseded by ADR 2',
  'Implemented. Superseded by ADR 2.',
  'Accepted\n\nSuperseded by ADR 2',
  'Superseded by ADR 2 (was: amended in part)',
]) {
  test(`${JSON.stringify(status)} retires the record`, () => {
    const record = withStatus(status);
    assert.equal([record.status, edgesOf(record)], ['superseded', ['superseded_by 2']]);
  });
}

for (const [claim, type] of [
  ['Supersedes ADR 2', 'supersedes'],
  ['Supersedes the decision in ADR-2', 'supersedes'],
  ['Supersedes section 3 of ADR 2', 'related_to'],
  ['Supersedes the retry policy in ADR 2', 'related_to'],
  ["Supersedes ADR-2's retry policy", 'related_to'],
  ['Supersedes: ADR-2 §4 only', 'related_to'],
  ['Supersedes ADR 2, section 4', 'related_to'],
  ['Supersedes [ADR-2](0002-retries.md) (point 3)', 'related_to'],
  ['Supersedes ADR 2: Read-only replicas', 'supersedes'],
  ['Supersedes-in-part ADR 2', 'related_to'],
]) {
  test(`"${claim}" is ${type}`, () => {
    assert.equal(edgesOf(withStatus(`Accepted\n\n${claim}`)), [`${type} 2`]);
  });
}

for (const status of [
  'Accepted\n\nRejected options are listed below.',
  'Accepted\n\nDeprecated APIs go in the next release.',
  'Accepted. The plan that the platform team wrote last year was\nrejected, as it cost too much.',
]) {
  test(`prose is no status: ${JSON.stringify(status)}`, () => {
    assert.is(withStatus(status).status, 'accepted');
  });
}

test('a sentence that only has a status word in it is not read as one', () => {
  const { status, warnings } = withStatus('This follows the plan that was rejected in May.');
  assert.is(status, 'proposed');
  assert.match(warnings[0], 'cannot be read');
});

test("an option's status, or a library's, is not the record's", () => {
  const option = '## Options\n\n### Redis\n\n#### Status\n\nRejected\n\n## Decision\n\nCache it.';
  assert.is(read(`# Cache\n\n${option}`).status, null);
  assert.is(
    read('# Cache\n\nThis library was deprecated.\n\n## Decision\n\nDrop it.').status,
    null,
  );
});

test.run();
