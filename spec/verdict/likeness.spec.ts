import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { completeContent } from '../../lib/domain/decision.js';
import { findLikenesses } from '../../lib/verdict/likeness.js';
import { summarizeChoice } from '../../lib/verdict/same-wording.js';
import { type Fields, logOf, rejecting } from '../search/records.js';

const FETCHING = { title: 'Data fetching', chosen: 'TanStack Query', rejected: rejecting('SWR') };

function relations(fields: Fields, ...records: Fields[]) {
  const { find, index } = logOf(...records);
  const proposal = completeContent(fields);
  return findLikenesses(proposal, find(summarizeChoice(proposal)), index).map(
    ({ relation, reason }) => `${relation}: ${reason}`,
  );
}

test('the same choice in other words is a duplicate', () => {
  const proposal = { title: 'Fetch data with TanStack Query', chosen: 'use TanStack Query' };
  assert.equal(relations(proposal, FETCHING), [
    'duplicate: ADR-001 says the same, and is accepted.',
  ]);
});

test('a repeat of a declined proposal brings back the reason', () => {
  const declined = {
    ...FETCHING,
    status: 'rejected',
    ruling: { type: 'rejected', reason: 'too large' },
  } as Fields;
  assert.equal(relations(FETCHING, declined), [
    'declined: ADR-001 said the same, and was rejected: too large',
  ]);
});

test('choosing a rejected option is a contradiction', () => {
  assert.equal(relations({ title: 'Fetch dashboard data', chosen: 'SWR' }, FETCHING), [
    'contradiction: ADR-001 rules out "SWR": SWR fell short',
  ]);
});

test('so is rejecting what was chosen', () => {
  const proposal = {
    title: 'Fetch with Apollo',
    chosen: 'Apollo',
    rejected: rejecting('TanStack Query'),
  };
  assert.equal(relations(proposal, FETCHING), [
    'contradiction: ADR-001 chose "TanStack Query", which this rejects.',
  ]);
});

test('so is another answer to the same question, in the same part of the repository', () => {
  const proposal = { title: 'Data fetching', chosen: 'Apollo', scope: ['admin'] };
  assert.equal(relations(proposal, FETCHING), [
    'contradiction: ADR-001 chose "TanStack Query" for the same question.',
  ]);
  assert.equal(relations(proposal, { ...FETCHING, scope: ['shop'] }), []);
});

test('a denial is no duplicate of what it denies', () => {
  const [relation] = relations(
    { title: 'Never use feature branches' },
    { title: 'Use feature branches' },
  );
  assert.match(relation, /^contradiction/);
});

test('one tool for two jobs, or a dead rival, is neither', () => {
  assert.equal(
    relations({ title: 'Session cache', chosen: 'Redis' }, { title: 'Job queue', chosen: 'Redis' }),
    [],
  );
  assert.equal(
    relations({ title: 'Data fetching', chosen: 'SWR' }, { ...FETCHING, status: 'superseded' }),
    [],
  );
});

test.run();
