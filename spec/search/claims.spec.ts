import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { composeAnswer } from '../../lib/search/answer.js';
import { selectClaims } from '../../lib/search/select-claims.js';
import { type Fields, logOf, rejecting } from './records.js';

const QUEUE = {
  title: 'Job queue',
  chosen: 'Postgres',
  rationale: 'we already run it',
  rejected: rejecting('Kafka', 'RabbitMQ'),
  body: '# Job queue\n\nWorkers poll the table [2] every\nfive seconds. Nothing else is said here at all.',
  source: { path: 'docs/adr/0001-queue.md' },
};

const claims = (query: string, limit: number, ...records: Fields[]) =>
  selectClaims(query, logOf(...records).find(query), limit);
const answer = (question: string, ...records: Fields[]) =>
  composeAnswer(question, logOf(...records).find(question));

test('claims start with the choice, then what matches the query', () => {
  const [choice, rejection] = claims('RabbitMQ', 8, QUEUE);
  assert.equal(choice, {
    id: 'd-000000000001-chosen',
    type: 'chosen',
    text: 'Job queue: Postgres',
    ref: 'ADR-001',
    status: 'accepted',
    locator: 'docs/adr/0001-queue.md',
  });
  assert.equal(
    [rejection.type, rejection.text, rejection.closed],
    ['rejected_alternative', 'Rejected RabbitMQ: RabbitMQ fell short', true],
  );
});

test('a record out of force closes nothing', () => {
  assert.equal(
    claims('Kafka', 8, { ...QUEUE, status: 'superseded' }).filter(({ closed }) => closed),
    [],
  );
});

test('a long record leaves room for the next', () => {
  const long = { ...QUEUE, rejected: rejecting(...'abcdefghijk') };
  const refs = claims('job queue', 4, long, { title: 'Job names' }).map(({ ref }) => ref);
  assert.equal(refs, ['ADR-001', 'ADR-001', 'ADR-001', 'ADR-002']);
});

test('an answer quotes the record, and each mark is a source', () => {
  const { answer: text, sources } = answer('how often do queue workers poll?', QUEUE);
  assert.is(
    text,
    'ADR-001: Job queue: Postgres. [1] We already run it. [2] Workers poll the table (2) every five seconds. [3]',
  );
  assert.equal(
    sources.map(({ n, ref }) => [n, ref]),
    [
      [1, 'ADR-001'],
      [2, 'ADR-001'],
      [3, 'ADR-001'],
    ],
  );
});

test('an answer says when its record is no longer in force', () => {
  assert.match(
    answer('which job queue?', { ...QUEUE, status: 'superseded' }).answer,
    'ADR-001, superseded and no longer in force:',
  );
});

test('a passing mention is no answer', () => {
  assert.equal(answer('which font do pricing tables have?', QUEUE), {
    answer: 'No recorded decision answers this.',
    sources: [],
  });
});

test('a rule is quoted exactly as it is recorded', () => {
  const value = '"typescript": "[\\^~]?[6]\\.__a__ **b**';
  const record: Fields = { title: 'TypeScript', rules: [{ kind: 'FORBID_PATTERN', value }] };
  assert.ok(answer('typescript', record).answer.includes(`\`FORBID_PATTERN: ${value}\` [2]`));
  assert.is(claims('typescript', 8, record)[1]?.text, `FORBID_PATTERN: ${value}`);
});

test.run();
