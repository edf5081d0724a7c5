// A forge's API on loopback. It runs in the spec's own process, so commands must not block that.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { BIN, type Folder } from './sandbox.js';

export interface MockReply {
  status?: number;
  headers?: Record<string, string>;
  body?: unknown;
  hangUp?: true;
}

type Respond = (url: URL) => MockReply;

export async function serveForge(respond: Respond) {
  const server = createServer((request, response) => {
    const url = new URL(request.url ?? '', `http://${request.headers.host}`);
    const token = request.headers.authorization?.replace('Bearer ', '');
    forge.requests.push({ url, token });
    const reply = forge.intercept(url, forge.requests.length) ?? respond(url);
    if (reply.hangUp) return void request.socket.destroy();
    const headers = { date: new Date(forge.now).toUTCString(), ...reply.headers };
    response.writeHead(reply.status ?? 200, headers).end(JSON.stringify(reply.body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const forge = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    /** The forge's clock. It is years behind ours. */
    now: '2021-01-01T00:00:00Z',
    requests: [] as { url: URL; token: string | undefined }[],
    /** Answers in the forge's place, unless it returns nothing. `count` starts at 1. */
    intercept: (_url: URL, _count: number): MockReply | undefined => undefined,
    /** The paths that were asked for since the last call. */
    takePaths: (): string[] => forge.requests.splice(0).map(({ url }) => url.pathname),
    [Symbol.dispose]() {
      server.closeAllConnections();
      server.close();
    },
  };
  return forge;
}

/** One page of a list, with a `Link` to the next. `build` makes an item only when it is sent. */
export function pageOf<T>(items: T[], url: URL, most = 100, build = (item: T): unknown => item) {
  const size = Math.min(most, Number(url.searchParams.get('per_page') ?? 20));
  const number = Number(url.searchParams.get('page') ?? 1);
  const next = new URL(url);
  next.searchParams.set('page', String(number + 1));
  const headers: Record<string, string> =
    number * size < items.length ? { link: `<${next}>; rel="next"` } : {};
  return { headers, body: items.slice((number - 1) * size, number * size).map(build) };
}

export function pointAtForge(repo: Folder, forge: string, url: string, name = 'team/library') {
  for (const [key, value] of Object.entries({ forge, forgeUrl: url, forgeRepo: name }))
    repo.git('config', `decide.${key}`, value);
  return repo;
}

/** Like `repo.attempt`, but the server can answer meanwhile. */
export function attemptOnline(repo: Folder, args: string[], env = {}) {
  return runOnline(repo, process.execPath, [BIN, ...args], env);
}

export async function runOnline(repo: Folder, program: string, args: string[], env = {}) {
  const child = spawn(program, args, { cwd: repo.dir, env: { ...repo.box.env, ...env } });
  child.stdin.end();
  const [stdout, stderr, [code]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  return { code, stdout, stderr, text: stdout + stderr };
}
