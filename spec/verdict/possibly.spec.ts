import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { suspicionText } from '../../lib/app/questions/check.js';
import { DESIGN_DOCUMENTS, judgeTopic, rulesOut, TEAM_RECORDS } from '../../lib/verdict/judge.js';
import { buildPassage } from '../../lib/verdict/passage.js';
import { readTopic } from '../../lib/verdict/terms.js';
import { type Fields, logOf, rejecting } from '../search/records.js';

const FETCHING = { title: 'Data fetching', chosen: 'TanStack Query', rejected: rejecting('SWR') };
const OTHERS = [{ title: 'Logos' }, { title: 'Release train' }];

function answer(topic: string, records: Fields[], policy = TEAM_RECORDS) {
  const { find, index } = logOf(...records, ...OTHERS);
  const { clashes, suspects } = judgeTopic(topic, find(topic), index, policy);
  return clashes.some(rulesOut) ? 'ruled out' : suspects.length > 0 ? 'possibly' : 'quiet';
}

function answers(name: string, records: Fields[], topics: object, policy = TEAM_RECORDS) {
  for (const [topic, expected] of Object.entries(topics)) {
    test(`${name}: "${topic}" is ${expected}`, () => {
      assert.is(answer(topic, records, policy), expected);
    });
  }
}

answers('a rejected option', [FETCHING], {
  'fetch data with SWR': 'ruled out',
  'use SWR for the profile page': 'possibly',
  'use SWR alongside TanStack Query': 'possibly',
  'fetch data with a stale-while-revalidate hook': 'possibly',
  'stop fetching data with TanStack Query': 'possibly',
  'fetch data with TanStack Query': 'quiet',
  'stop fetching data with SWR': 'quiet',
  'sign the installer': 'quiet',
});

answers(
  'options that were considered, one of which won',
  [
    {
      title: 'Documentation site',
      chosen: 'The site is built with Starlight, in its own package.',
      rejected: ['Starlight', 'Docusaurus'].map((option) => ({
        option,
        why: '',
        deferred: true,
        unsure: true,
      })),
    },
  ],
  {
    'move the documentation site to Docusaurus': 'possibly',
    'build the documentation site with Starlight': 'quiet',
  },
);

answers('a record that is not in force', [{ ...FETCHING, status: 'superseded' }], {
  'fetch data with SWR': 'quiet',
});

answers('a refusal for now', [{ title: 'Job queue', chosen: 'We will not use Kafka for now.' }], {
  'use Kafka for the job queue': 'possibly',
});

const UNWRAPPING = {
  title: 'Early exit binding',
  chosen: 'Add a binding that diverges.',
  rejected: rejecting('Macro', 'Guard clauses'),
};

answers(
  'a design document',
  [UNWRAPPING, { title: 'Never type', chosen: 'Add a bottom type.' }],
  { 'use a macro for early exit': 'ruled out', 'use a macro': 'possibly', 'add a type': 'quiet' },
  DESIGN_DOCUMENTS,
);

for (const [limit, allowed] of [
  [{ exclude_paths: ['src/state.js'] }, 'in src/state.js'],
  [{ include_paths: ['app/**'] }, 'outside app/**'],
  [{ except: ['atomkit/core'] }, 'where its rule does not apply (other than atomkit/core)'],
] as [object, string][]) {
  test(`a library that may be used ${allowed} is not ruled out, and the answer says so`, () => {
    const { find, index } = logOf({
      title: 'Never import atomkit',
      rejected: rejecting('atomkit'),
      rules: [{ kind: 'FORBID_IMPORT', value: 'atomkit', ...limit }],
    });
    for (const topic of [
      'use atomkit',
      'import atomkit',
      'keep the cart in a store with atomkit',
    ]) {
      const judgement = judgeTopic(topic, find(topic), index);
      assert.not(judgement.clashes.some(rulesOut), topic);
      assert.match(suspicionText(judgement) ?? '', `"atomkit" be used only ${allowed}.`);
    }
  });
}

test('what a later design adopted is not ruled out by an earlier one', () => {
  const later = { title: 'Guard clauses', chosen: 'Add guard clauses for an early exit.' };
  const topic = 'guard clauses for early exit';
  assert.is(answer(topic, [UNWRAPPING], DESIGN_DOCUMENTS), 'ruled out');
  assert.is.not(answer(topic, [UNWRAPPING, later], DESIGN_DOCUMENTS), 'ruled out');
});

test('nor is what an accepted record matches better', () => {
  const { decisions, index } = logOf(FETCHING, { title: 'Dashboard', chosen: 'Server rendering' });
  const found = decisions.map((decision, at) => ({ decision, score: 1 + at / 10, weak: false }));
  const { clashes, suspects } = judgeTopic('fetch data with SWR', found.reverse(), index);
  assert.equal([clashes[0].doubt, suspects[0].title], ['rank', 'Data fetching']);
});

test('a weak hit rules nothing out', () => {
  const { find, index } = logOf(FETCHING);
  const found = find('SWR').map((one) => ({ ...one, weak: true }));
  const { clashes, suspects } = judgeTopic('SWR', found, index);
  assert.equal([clashes.some(rulesOut), suspects.length], [false, 1]);
});

test("a passage is the decision's sentences on the topic, or else its choice", () => {
  const { decisions, index } = logOf({
    title: 'Job queue',
    chosen: 'Postgres',
    body: '## Context\n\nRedis runs today.\n\n## Decision\n\nIt is polled. Redis stays for sessions.',
    rejected: [{ option: 'Redis', why: 'one more server', deferred: true, unsure: true }],
  });
  const passage = (topic: string) => buildPassage(readTopic(topic, index), decisions[0]);
  assert.is(passage('use Redis'), 'Redis stays for sessions. Considered Redis: one more server.');
  assert.is(passage('the queue'), 'Postgres.');
});

test('a long discussion is quoted from the alternative through to its verdict', () => {
  const filler = 'The cluster has three nodes in each of the regions. '.repeat(40);
  const body = [
    '## Decision\n\nJobs are rows of a table.',
    '## Other ways\n\n### Timers\n\nCron is too coarse.',
    `### A broker\n\nWe could run NATS.\n\n${filler}\n\nHowever, nobody here can operate it. ${filler}`,
    '#### Outcome\n\nSo it stays out.',
    '## Rollout\n\nOne service at a time.',
  ].join('\n\n');
  const { decisions, index } = logOf({ title: 'Job queue', chosen: 'Postgres', body });
  const passage = buildPassage(readTopic('queue jobs in NATS with a broker', index), decisions[0]);
  assert.match(
    passage,
    /Other ways > A broker: We could run NATS\..*….*operate it\..*stays out\.$/,
  );
  assert.not.match(passage, /Cron|One service/);
  assert.ok(passage.length < 1300);
});

test.run();
