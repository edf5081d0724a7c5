import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { isUserError } from '../../lib/domain/errors.js';
import { LIMITS } from '../../lib/domain/limits.js';
import { chooseWaitMs, requestCompletion } from '../../lib/llm/client.js';
import { parseCompletion } from '../../lib/llm/completion.js';
import { parseEndpoint, readModelChunkLength } from '../../lib/llm/endpoint.js';
import { completion, modelServer } from '../support/model-server.js';

const PROMPT = { name: 'n', system: 'Rules', user: 'Text', schema: { type: 'object' } };
const AT_ONCE = { 'retry-after-ms': '0' };
const endpoint = (settings, env = {}) =>
  parseEndpoint(
    (name) => ({ model: 'm', ...settings })[name],
    (name) => env[name],
  );

async function ask(respond, settings = {}) {
  using server = await modelServer(respond);
  const to = endpoint({ modelUrl: server.url, ...settings }, { GIT_DECIDE_API_KEY: 'k3y' });
  const outcome = await requestCompletion(to, PROMPT, {}).catch(
    (error) => isUserError(error) && error.message,
  );
  return { outcome, requests: server.requests };
}

test('sends the key, the model and a strict schema, and nothing that some servers refuse', async () => {
  const { outcome, requests } = await ask(() => completion({ a: 1 }));
  const [{ url, headers, body }] = requests;
  assert.equal(
    [outcome, url, headers.authorization],
    [{ a: 1 }, '/v1/chat/completions', 'Bearer k3y'],
  );
  assert.equal(Object.keys(body), ['model', 'messages', 'response_format']);
  assert.equal(body.response_format.json_schema, {
    name: 'n',
    strict: true,
    schema: PROMPT.schema,
  });
});

test('retries twice what may clear, and nothing else', async () => {
  const cases = [
    ...[408, 409, 429, 503].map((status) => [3, { status }]),
    ...[400, 401, 404].map((status) => [1, { status }]),
    [1, { status: 429, body: '{"error":{"code":"insufficient_quota"}}' }],
    [1, { status: 500, headers: { 'x-should-retry': 'false' } }],
    [3, { status: 400, headers: { 'x-should-retry': 'true' } }],
    [1, { status: 307, headers: { location: '/elsewhere' } }],
  ];
  for (const [count, reply] of cases) {
    const { outcome, requests } = await ask(() => ({
      ...reply,
      headers: { ...AT_ONCE, ...reply.headers },
    }));
    assert.is(requests.length, count, JSON.stringify(reply));
    assert.match(outcome, `answered ${reply.status}`);
  }
});

test('a server that refuses a format is asked more loosely, and not in that way again', async () => {
  const refusal = { status: 400, body: '{"error":{"message":"No such response_format"}}' };
  using server = await modelServer((_, n) => (n <= 2 ? refusal : completion({ a: 1 })));
  const to = endpoint({ modelUrl: server.url });
  assert.equal(
    [await requestCompletion(to, PROMPT, {}), await requestCompletion(to, PROMPT, {})],
    [{ a: 1 }, { a: 1 }],
  );
  const types = server.requests.map(({ body }) => body.response_format?.type);
  assert.equal(types, ['json_schema', 'json_object', undefined, undefined]);
  assert.match(server.requests[1].body.messages[0].content, JSON.stringify(PROMPT.schema));
  assert.is((await ask(() => refusal)).requests.length, 3);
});

test('content in parts is joined, without the reasoning', () => {
  const content = [
    { type: 'reasoning', text: '{"a":2}' },
    { type: 'text', text: '{"a"' },
    { type: 'text', text: ':1}' },
  ];
  assert.equal(parseCompletion(completion({}, { message: { content } }).body), { a: 1 });
});

test('a lost connection and a timeout are retried', async () => {
  const replies = [{ hangUp: true }, null, completion({ a: 1 })];
  assert.equal((await ask((_, n) => replies[n - 1], { modelTimeout: '1' })).outcome, { a: 1 });
  assert.match((await ask(() => null, { modelTimeout: '0.01' })).outcome, 'within 0.01 s');
});

test('waits as the server asks, or else longer each time', () => {
  const wait = (attempt, headers) => chooseWaitMs(attempt, { status: 503, headers, body: '' });
  assert.is(wait(0, { 'retry-after-ms': '70', 'retry-after': '9' }), 70);
  assert.is(wait(0, { 'retry-after': '9' }), 9000);
  assert.is(wait(0, { 'retry-after': '9999' }), 60_000);
  for (const [attempt, most] of [500, 1000].entries()) {
    const chosen = wait(attempt, { 'retry-after': 'soon' });
    assert.ok(chosen >= most * 0.75 && chosen <= most);
  }
});

test('an error never shows the key, nor the markup of a proxy', async () => {
  const { outcome } = await ask(() => ({ status: 401, body: '<h1>Bad key k3y</h1>' }));
  assert.match(outcome, /401: Bad key \[key]\.$/);
});

test('a reply that cannot be trusted is an error', async () => {
  const cases = [
    [completion({}, { finish_reason: 'length' }), 'cut off'],
    [completion({}, { message: { refusal: 'No' } }), 'refusal'],
    [completion('Sure!'), 'not a JSON object'],
    [{ body: '<html>' }, 'not a chat completion'],
    [{ body: ' '.repeat(LIMITS.documentBytes + 1) }, '5 MB'],
  ];
  for (const [reply, fault] of cases) assert.match((await ask(() => reply)).outcome, fault);
});

test('JSON is found after thinking and inside a fence', () => {
  assert.equal(parseCompletion(completion('<think>{no}</think>```json\n{"a":1}\n```').body), {
    a: 1,
  });
});

test('any body gives an object or a UserError', () => {
  const bodies = fc.oneof(
    fc.json(),
    fc.oneof(fc.string(), fc.json()).map((text) => completion(text).body),
  );
  const property = fc.property(bodies, (body) => {
    try {
      return typeof parseCompletion(body) === 'object';
    } catch (error) {
      return isUserError(error);
    }
  });
  fc.assert(property, { seed: 9, numRuns: 300 });
});

test('settings are checked, and a key is sent only from the variable that they name', () => {
  const modelUrl = 'http://localhost:1/v1/';
  assert.is(endpoint({}), null);
  assert.is(endpoint({ modelUrl }).url.pathname, '/v1/chat/completions');
  assert.is(endpoint({ modelUrl }, { OPENAI_API_KEY: 'k' }).key, null);
  assert.is(
    endpoint({ modelUrl, modelKeyEnv: 'OPENAI_API_KEY' }, { OPENAI_API_KEY: 'k' }).key,
    'k',
  );
  const faults = [
    { modelUrl: 'localhost:1' },
    { modelUrl: 'http://a:b@localhost' },
    { model: '' },
    { modelTimeout: 'soon' },
  ];
  for (const fault of faults) {
    assert.throws(
      () => endpoint({ modelUrl, ...fault }),
      new RegExp(`decide.${Object.keys(fault)[0]} `),
    );
  }
  assert.throws(() => readModelChunkLength(() => '5'), /decide.modelChunk /);
});

test.run();
