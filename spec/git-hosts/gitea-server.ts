// A Gitea of its own, on loopback, that asks nothing of the network.
import { spawn, spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const NOBODY = 65534;

function configOf(folder: string, port: number): string {
  return `RUN_MODE = prod
RUN_USER = ${process.getuid?.() === 0 ? 'nobody' : os.userInfo().username}
WORK_PATH = ${folder}
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = http://127.0.0.1:${port}/
LOCAL_ROOT_URL = http://127.0.0.1:${port}/
OFFLINE_MODE = true
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
[security]
INSTALL_LOCK = true
[service]
DISABLE_REGISTRATION = true
[cron.update_checker]
ENABLED = false
[actions]
ENABLED = false
[migrations]
ALLOWED_DOMAINS = none.invalid
[log]
LEVEL = Error
`;
}

async function freePort(): Promise<number> {
  const server = net.createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as net.AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Tries until it gives something, since Gitea works through a push or a merge in the background. */
export async function eventually<T>(what: string, attempt: () => Promise<T>): Promise<T> {
  for (let tries = 0; tries < 240; tries++) {
    const result = await attempt();
    if (result) return result;
    await sleep(250);
  }
  throw new Error(`Gave up waiting for ${what}.`);
}

export async function startGitea(program: string, users: string[]) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'git-decide-gitea-'));
  const [port, password] = [await freePort(), randomBytes(12).toString('hex')];
  const config = path.join(folder, 'app.ini');
  fs.writeFileSync(config, configOf(folder, port));
  // Gitea does not run as root.
  const owner = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : null;
  if (owner) for (const file of [folder, config]) fs.chownSync(file, NOBODY, NOBODY);
  const env = {
    PATH: process.env.PATH,
    HOME: folder,
    USER: owner ? 'nobody' : os.userInfo().username,
  };
  const options = { ...owner, cwd: folder, env };
  const run = (...args: string[]): string => {
    const { status, stdout, stderr, error } = spawnSync(program, ['-c', config, ...args], options);
    if (status === 0) return stdout.toString();
    fs.rmSync(folder, { recursive: true, force: true });
    throw new Error(`${program} ${args[0]} failed: ${error?.message ?? `${stdout}${stderr}`}`);
  };
  const version = run('--version').split(' ')[2];
  run('migrate');
  for (const name of users) {
    const who = ['--username', name, '--email', `${name}@example.com`, '--password', password];
    run('admin', 'user', 'create', ...who, '--must-change-password=false');
  }
  const server = spawn(program, ['-c', config, 'web'], { ...options, stdio: 'ignore' });
  const ended = once(server, 'exit');
  const origin = `http://127.0.0.1:${port}`;
  const gitea = {
    version,
    origin,
    url: (user: string, repo: string): string =>
      `http://${user}:${password}@127.0.0.1:${port}/${repo}.git`,
    async ask(user: string, method: string, route: string, body?: object) {
      const response = await fetch(`${origin}/api/v1/${route}`, {
        method,
        headers: {
          authorization: `Basic ${btoa(`${user}:${password}`)}`,
          'content-type': 'application/json',
        },
        body: body && JSON.stringify(body),
      });
      const text = await response.text();
      return { ok: response.ok, text, json: text ? JSON.parse(text) : null };
    },
    async must(user: string, method: string, route: string, body?: object) {
      const { ok, text, json } = await gitea.ask(user, method, route, body);
      if (!ok) throw new Error(`${method} ${route}: ${text}`);
      return json;
    },
    async stop(): Promise<void> {
      server.kill();
      await ended;
      fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    },
  };
  const isUp = (): Promise<unknown> => fetch(`${origin}/api/healthz`).catch(() => null);
  await eventually('Gitea to start', isUp).catch(async (error) => {
    await gitea.stop();
    throw error;
  });
  return gitea;
}
