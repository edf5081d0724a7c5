import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { findProhibitions, findRefusals } from '../../lib/prose/refusal.js';

const names = (sentence) => findRefusals(sentence).map(({ name }) => name);

for (const sentence of [
  'We decided against Redis.',
  'We decided against using Redis because it needs a server.',
  'We ruled out Redis for the queue.',
  'We will discontinue using Redis.',
  'We will not use Redis.',
  "Don't use Redis.",
  'Never use Redis in the worker.',
  'Avoid Redis.',
  'Redis should no longer be used.',
  'We agreed that we will not use Redis.',
  'We migrate away from Redis and to Postgres.',
  'Redis was rejected.',
  'Redis has been ruled out.',
  'Redis must not be used.',
  'Use Postgres instead of Redis.',
  'Replace Redis with Postgres.',
  'We are moving away from Redis.',
  'We chose Postgres over Redis.',
]) {
  test(`turns down Redis: ${sentence}`, () => assert.equal(names(sentence), ['Redis']));
}

for (const sentence of [
  'We use Redis.',
  'We cache pages to avoid Redis timeouts.',
  'Redis does not persist by default.',
  'Should we stop using Redis?',
  'Do not replace Redis.',
  'Redis is not supported on Windows.',
  'Redis is not used.',
  'To avoid Redis timeouts, we retry.',
  'It costs nothing for users who do not use Redis.',
  'A plugin allows replacing Redis with another store.',
  'Requests without a token are rejected.',
  'We have not ruled out Redis.',
  'We keep Redis because we do not use Kafka.',
]) {
  test(`turns down nothing: ${sentence}`, () => assert.equal(names(sentence), []));
}

test('a list gives a name for each item, spelt as written', () => {
  assert.equal(names('Do not use @aws-sdk/client-s3 or Node.js streams.'), [
    '@aws-sdk/client-s3',
    'Node.js streams',
  ]);
});

test('a refusal for now is hedged', () => {
  assert.equal(findRefusals('We will not use Kafka for now.'), [{ name: 'Kafka', hedged: true }]);
});

test('a forbidden deed is no name, and keeps its whole phrase and its subject', () => {
  const sentence = 'Handlers must not open a socket.';
  assert.equal(findRefusals(sentence), []);
  assert.equal(findProhibitions(sentence), [
    { name: 'open a socket', hedged: false, subject: 'Handlers' },
  ]);
  assert.equal(findProhibitions('Pages will not be cached.'), []);
});

test.run();
