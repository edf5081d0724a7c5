import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { completeContent } from '../../lib/domain/decision.js';
import { carryOver } from '../../lib/importers/plan/carry.js';

function carried(...versions: object[]) {
  const [under, read, next] = versions.map((one) => completeContent({ title: 'Queue', ...one }));
  return carryOver({ under: { content: under }, reading: { content: read } } as never, next);
}

const lost = (option: string, why = '') => ({ option, why });
const listed = (option: string, why = '') => ({ option, why, deferred: true, unsure: true });
const putOff = (option: string) => ({ option, why: '', deferred: true });

const OPTIONS = {
  'an added option stays': [[], [lost('A')], [lost('B')], [lost('B'), lost('A')]],
  'one made sure stays sure': [
    [listed('A')],
    [lost('A', 'x')],
    [listed('A', 'y')],
    [lost('A', 'y')],
  ],
  'one that is now only listed stays sure': [[], [lost('A', 'x')], [listed('A')], [lost('A', 'x')]],
  "the document's new fate wins": [[listed('A')], [lost('A')], [putOff('A')], [putOff('A')]],
  'one that the document drops goes': [[listed('A')], [lost('A')], [], []],
  'a misread one stays away': [[lost('Pros')], [], [lost('Pros', 'y')], []],
};

for (const [name, lists] of Object.entries(OPTIONS)) {
  test(name, () => {
    const versions = lists.slice(0, 3).map((rejected) => ({ rejected }));
    assert.equal(carried(...versions).rejected, lists[3]);
  });
}

test('a corrected choice stays until the document chooses anew, even what the reading rejected', () => {
  const [under, read] = [{ chosen: 'We think' }, { chosen: 'SQS', rejected: [lost('Kafka')] }];
  assert.is(carried(under, read, under).chosen, 'SQS');
  const { chosen, rejected } = carried(under, read, { chosen: 'Kafka' });
  assert.equal([chosen, rejected], ['Kafka', []]);
});

test('a rule that the reading changed goes with the document', () => {
  const rule = { kind: 'FORBID_IMPORT', value: 'kafkajs' };
  const [under, read] = [{ rules: [rule] }, { rules: [{ ...rule, level: 'warn' }], paths: ['a'] }];
  assert.equal(carried(under, read, under).rules, read.rules);
  const { rules, paths } = carried(under, read, { paths: ['b'] });
  assert.equal([rules, paths], [[], ['b', 'a']]);
});

test.run();
