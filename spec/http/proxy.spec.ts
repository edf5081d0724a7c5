// The names under .invalid are never looked up: only the proxy, on loopback, is asked for them.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { chooseProxy } from '../../lib/http/proxy.js';
import { Transport } from '../../lib/http/transport.js';
import { requestCompletion } from '../../lib/llm/client.js';
import { completion, modelServer } from '../support/model-server.js';
import { serveProxy } from '../support/proxy-server.js';

test('the proxy is chosen by scheme, and NO_PROXY and loopback go directly', () => {
  const env = { HTTPS_PROXY: 'secure:1', http_proxy: 'http://plain:2' };
  const cases = [
    ['https://a.test', '', 'http://secure:1'],
    ['http://a.test', '', 'http://plain:2'],
    ['https://api.a.test', 'b.test, a.test', null],
    ['https://a.test', '.A.test', null],
    ['https://data.test', 'a.test', 'http://secure:1'],
    ['https://a.test', 'a.test:443', null],
    ['https://a.test:8443', 'a.test:443', 'http://secure:1'],
    ['https://a.test', '*', null],
    ['http://localhost:11434', '', null],
    ['http://127.0.0.1', '', null],
    ['http://[::1]', '', null],
    ['http://127.0.0.1.test', '', 'http://plain:2'],
  ] as const;
  for (const [url, NO_PROXY, proxy] of cases)
    assert.is(chooseProxy(new URL(url), { ...env, NO_PROXY }), proxy, `${url} ${NO_PROXY}`);
});

test('HTTPS is tunnelled, so the proxy gets its own login and never the token', async () => {
  const seen: unknown[] = [];
  const proxy = createServer().on('connect', ({ url, headers }, socket) => {
    seen.push([url, headers['proxy-authorization'], headers.authorization]);
    socket.on('data', (bytes) => seen.push(String(bytes)));
    socket.end('HTTP/1.1 407 Login needed\r\ncontent-length: 0\r\n\r\n');
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  const server = new URL('https://forge.invalid');
  const transport = new Transport({
    server,
    env: { HTTPS_PROXY: `http://me:pw@127.0.0.1:${(proxy.address() as AddressInfo).port}` },
    token: 'spec-token',
    followsRedirects: false,
    timeoutMs: 60_000,
    maxBytes: 1000,
    chooseWaitMs: () => null,
  });
  const { status } = await transport.get(server).finally(() => proxy.close());
  assert.equal([status, seen], [407, [['forge.invalid:443', `Basic ${btoa('me:pw')}`, undefined]]]);
});

test('the model is reached through the proxy too', async () => {
  using server = await modelServer(() => completion({ a: 1 }));
  using proxy = await serveProxy(server.url);
  const url = new URL('http://model.invalid/v1/chat/completions');
  const endpoint = { url, model: 'm', key: null, timeoutMs: 60_000 };
  const prompt = { name: 'n', system: '', user: '', schema: {} };
  assert.equal(await requestCompletion(endpoint, prompt, { HTTP_PROXY: proxy.url }), { a: 1 });
  assert.equal([proxy.tunnels, server.requests.length], [['model.invalid:80'], 1]);
  const failure = await requestCompletion(endpoint, prompt, {
    HTTP_PROXY: 'socks5://me:pw@a',
  }).catch(String);
  assert.is(failure, 'UserError: The proxy is not an http or https address.');
});

test.run();
