import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { contentOf } from '../../lib/domain/decision.js';
import { LIMITS } from '../../lib/domain/limits.js';
import { notYetHeld } from '../../lib/transcripts/known.js';
import { extract, score } from './labelled.js';

for (const name of ['tuning', 'held-back', 'phrasings', 'last-round']) {
  test(`precision and recall hold on the ${name} transcripts`, async () => {
    const { right, wrong, missed, precision, recall } = await score(name);
    console.log(`${name}: ${right} right, ${wrong.length} wrong, ${missed.length} missed`);
    assert.ok(precision >= 0.95, wrong.join('\n'));
    assert.ok(recall >= 0.85, missed.join('\n'));
  });
}

test('a finding has the choice, the rejected option, the reason and where it was said', async () => {
  const quote = 'We will use Postgres for the queue instead of Redis, because Redis loses jobs.';
  const why = 'Redis loses jobs';
  assert.equal(await extract(`user: Which queue?\nassistant: Hmm. ${quote}\nuser: Agreed.`), [
    {
      kind: 'decision',
      statement: 'Use Postgres for the queue',
      choice: 'Postgres',
      topic: 'the queue',
      rationale: why,
      rejected: [{ option: 'Redis', why }],
      quote,
      line: 2,
    },
  ]);
});

test('a rejected option and its reason are kept apart, however they are set out', async () => {
  const wordings = [
    'Decision: use Postgres for the queue. Rejected: Redis, because it loses jobs.',
    'Decision: use Postgres for the queue. Alternatives considered: Redis (it loses jobs).',
    'Decision: Postgres for the queue, not Redis (it loses jobs).',
    "We considered Redis but rejected it because it loses jobs. We'll use Postgres.",
    "Don't use Redis; use Postgres instead because it loses jobs.",
  ];
  for (const text of wordings) {
    const found = (await extract(text)).map(({ choice, rejected }) => [choice, rejected]);
    assert.equal(found, [['Postgres', [{ option: 'Redis', why: 'it loses jobs' }]]], text);
  }
  const [{ rejected }] = await extract('Postgres is the better fit: Redis needs another server.');
  assert.equal(rejected, [{ option: 'Redis', why: 'Redis needs another server' }]);
});

test('a labelled preference is one', async () => {
  const [{ kind, statement }] = await extract('Preference: short replies.');
  assert.equal([kind, statement], ['preference', 'Prefer short replies']);
});

test('what a record holds in other words is not new, but a change of mind is', async () => {
  const records = [
    contentOf({
      title: 'Job queue',
      chosen: 'PostgreSQL, not Redis',
      rejected: [{ option: 'Redis', why: '' }],
    }),
    contentOf({
      title: 'Logs',
      constraints: ['Card numbers must never be logged', 'Logs must be kept 30 days'],
    }),
  ];
  const isNew = async (text) => notYetHeld(await extract(text), records).length === 1;
  for (const text of [
    "We'll use Postgres for job queues.",
    'We decided against Redis.',
    'Never log card numbers.',
  ]) {
    assert.is((await extract(text)).length, 1);
    assert.not(await isNew(text), text);
  }
  const news = [
    "We'll use Redis for the job queue.",
    "We'll use Postgres for search.",
    'Always log card numbers.',
    'Logs must be kept 90 days.',
  ];
  for (const text of news) assert.ok(await isNew(text), text);
});

test('more findings than a batch holds are refused', async () => {
  const many = (count) =>
    Array.from({ length: count }, (_, n) => `user: We chose Tool${n} for job${n}.`).join('\n');
  assert.is((await extract(many(LIMITS.batch))).length, LIMITS.batch);
  assert.match(await extract(many(LIMITS.batch + 1)).catch(String), /1000 proposals/);
});

test('any mix of phrases gives findings that are short and not empty', async () => {
  const phrases =
    'user:|assistant:|\n|we\'ll use|Redis|instead of|because|,|.|?|yes|never|or|for|"|```|I prefer|1.|actually|Decision:|(|FYI'.split(
      '|',
    );
  const property = fc.asyncProperty(
    fc.array(fc.constantFrom(...phrases), { maxLength: 60, size: 'max' }),
    async (words) => {
      const findings = await extract(`user: Hello\n${words.join(' ').replaceAll('\n ', '\n')}`);
      return findings.every(
        ({ statement, quote }) => statement.trim() !== '' && quote.length <= 500,
      );
    },
  );
  await fc.assert(property, { seed: 9, numRuns: 500 });
});

test.run();
