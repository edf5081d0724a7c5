// A scratch home and repository with two accepted decisions, and a way to play a script in a real host.
import { execFileSync, spawn } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { networkInterfaces } from 'node:os';
import { dirname, join } from 'node:path';
import { startMock } from './mock.js';

if (Object.keys(networkInterfaces()).join() !== 'lo')
  throw new Error('Start this with `npm run test:hosts`: it needs a namespace with loopback only.');
const { GIT_DECIDE, WORK } = process.env;
const SYSTEM_PATH = `${dirname(process.execPath)}:/usr/bin:/bin`;

export const installed = (host, path) => join(process.env.PKGS, host, 'node_modules', path);

export function put(path, text, mode) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, typeof text === 'string' ? text : JSON.stringify(text, null, 2), { mode });
}

/** Every string in a request, as the model would read it. */
export const textOf = (value) =>
  typeof value === 'string'
    ? value
    : Object.values(value ?? {})
        .map(textOf)
        .join('\n');

export const timesIn = (text: string, words: string) => text.split(words).length - 1;

export function makeScene(host, name, connect) {
  const dir = join(WORK, `${host.name}-${name}`);
  const [home, repo, bin, taps] = ['home', 'repo', 'bin', 'taps'].map((one) => join(dir, one));
  rmSync(dir, { recursive: true, force: true });
  for (const one of [home, taps, join(dir, 'tmp')]) mkdirSync(one, { recursive: true });
  // Records what the host sends to the hooks and the server, and what they answer.
  put(
    join(bin, 'git-decide'),
    `#!/bin/sh
case "$1$3" in hook--host|mcp*) t="${taps}/$(date +%s%N)-$1-$2-$4"; tee "$t.in" | "${GIT_DECIDE}" "$@" | tee "$t.out";; *) exec "${GIT_DECIDE}" "$@";; esac\n`,
    0o755,
  );
  put(
    join(home, '.gitconfig'),
    '[user]\nname = Ada\nemail = ada@example.com\n[init]\ndefaultBranch = main\n',
  );
  put(join(home, '.npmrc'), 'update-notifier=false\noffline=true\n');
  put(
    join(repo, 'package.json'),
    '{\n  "name": "shop",\n  "dependencies": {\n    "date-fns": "^3.0.0"\n  }\n}\n',
  );
  put(join(repo, 'src/dates.js'), 'export const zone = "UTC";\n');
  const env = {
    HOME: home,
    TMPDIR: join(dir, 'tmp'),
    PATH: `${bin}:${SYSTEM_PATH}`,
    SHELL: '/bin/bash',
    LANG: 'C.UTF-8',
    TERM: 'xterm-256color',
  };
  put(join(home, '.bash_profile'), `PATH=${env.PATH}\n`); // Codex runs `bash -lc`, and /etc/profile resets PATH.
  const sh = (line) =>
    execFileSync('sh', ['-c', `exec 2>&1; ${line}`], { cwd: repo, env, encoding: 'utf8' });
  sh(`git init -q && git decide init --hosts ${connect}`);
  sh(`git decide propose --accept --title "Date library" --chosen date-fns --rationale "it is immutable" \
      --reject "moment: it is mutable and large" --rule "FORBID_DEPENDENCY: moment" &&
    git decide propose --accept --title "Money amounts" --chosen "integer cents" --rationale "floats round wrongly" --path "billing/**" &&
    git add -A && git commit -qm start`);
  const read = (path) =>
    existsSync(join(repo, path)) ? readFileSync(join(repo, path), 'utf8') : '';
  const scene = {
    dir,
    home,
    repo,
    env,
    sh,
    read,
    uninstall: () => rmSync(bin, { recursive: true }),
  };
  return Object.assign(scene, { play: (...rest) => play(host, scene, ...rest) });
}

/** Runs one turn. `seen[label]` is what the model was newly shown after the step with that label. */
async function play(host, scene, prompt, script, options = {}) {
  const steps = Object.entries(script);
  const shown = [];
  const mock = await startMock((body) => {
    shown.push(host.messages(body));
    const step = steps[shown.length - 1]?.[1] ?? { say: 'Done.' };
    return step.say || step.name ? step : host.move(step, scene, body);
  });
  const { command, env } = host.launch(scene, mock.url, prompt, options);
  const began = Date.now();
  const child = spawn(command[0], command.slice(1), {
    cwd: join(scene.repo, options.cwd ?? ''),
    env: { ...scene.env, ...env, ...options.env },
    stdio: ['ignore', 'pipe', 'pipe'],
    timeout: 240_000,
  });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (data) => (output += data));
  const code = await new Promise((done) => child.on('exit', done));
  mock.close();
  const added = (at) => textOf((shown[at + 1] ?? []).slice(shown[at]?.length));
  const seen = Object.fromEntries(steps.map(([label], at) => [label, added(at)]));
  const result = {
    code,
    seconds: (Date.now() - began) / 1000,
    output,
    seen,
    turns: shown.length,
    first: mock.requests.find((one) => one.isMain)?.body ?? {},
  };
  put(join(scene.dir, `play-${began}.json`), { ...result, requests: mock.requests });
  return { ...result, requests: mock.requests };
}
