import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { parseDecisionTrailers, parseOriginalCommits } from '../../lib/git/trailers.js';

test('trailers are found as written, and as a squash quotes them', () => {
  const message =
    'Round\n\nDecision: d-4f1c, 12\n    decision: ADR-003 Use Gradle\n* Decision: #7\r\n';
  assert.equal(parseDecisionTrailers(message), ['d-4f1c', '12', 'ADR-003', '#7']);
});

test('prose is not a trailer', () => {
  assert.equal(
    parseDecisionTrailers('Decision: use Postgres\nDecision: 3 retries\nThe Decision: 4'),
    [],
  );
});

test('a revert does not name an original', () => {
  const [a, b] = ['a'.repeat(40), 'b'.repeat(40)];
  assert.equal(parseOriginalCommits(`commit ${a}\nThis reverts commit ${b}.`), [a]);
});

test.run();
