// What the other commands do about the copy.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { bundled, watchLoads } from '../bundle/loaded.js';
import { attemptOnline, pointAtForge, runOnline } from '../support/forge-server.js';
import { serveGitHub } from '../support/github-mock.js';
import { Sandbox } from '../support/sandbox.js';
import { startTeam } from '../support/team.js';
import { Tmux } from '../support/tmux.js';
import { sketchThread, writeTrackerCopy } from '../support/tracker-copy.js';
import { COPY, fetchIn, stateIn } from './fetching.js';

const THREADS = [sketchThread(1, { title: 'Export SHA256' })];

test('sync fetches only where there is a copy, and a failure is only a warning', async () => {
  using box = new Sandbox();
  using forge = await serveGitHub();
  const repo = pointAtForge(startTeam(box).a, 'github', forge.url);
  const sync = () => attemptOnline(repo, ['sync', '--json']);
  assert.equal([(await sync()).code, forge.requests], [0, []]);

  await fetchIn(repo);
  forge.tracker.addThread(1, { updated_at: '2021-02-01T00:00:00Z' });
  assert.is(JSON.parse((await sync()).stdout).tracker.threads, 1);

  forge.intercept = () => ({ status: 401 });
  const refused = await sync();
  assert.is(refused.code, 0);
  assert.match(refused.stderr, /^warning: The tracker was not fetched.*needs a token/);

  forge.intercept = () => ({ body: { id: 8, full_name: 'team/library' } });
  assert.match((await sync()).stderr, 'Run `git decide tracker fetch` to replace it');
  assert.is(stateIn(repo)?.threads, 1);
});

test('no hook and no other command goes online, or loads the transport', async () => {
  using box = new Sandbox();
  using forge = await serveGitHub();
  const repo = pointAtForge(startTeam(box).a, 'github', forge.url);
  await fetchIn(repo);
  forge.takePaths();
  const loaded = watchLoads(box);
  const script = `git decide init && git decide propose --title A --chosen B --accept
    git commit --allow-empty -m Work && git push && git pull
    git decide check "export SHA256" && git decide doctor; echo {} | git decide hook guard`;
  assert.match((await runOnline(repo, 'sh', ['-c', script])).stdout, 'copy of the tracker');
  assert.equal(forge.requests, []);
  const chunks = bundled('cli').filter(({ name }) => name === 'got');
  assert.ok(chunks.length > 0 && chunks.every(({ file }) => !loaded().includes(file)));
  assert.not.ok(bundled('hook').some(({ name }) => name === 'got'));
});

test('forget and uninstall delete the copy', () => {
  using box = new Sandbox();
  const repo = writeTrackerCopy(box.repo(), THREADS);
  assert.equal([repo.json('tracker', 'forget'), repo.has(COPY)], [{ deleted: true }, false]);
  assert.match(repo.decide('tracker', 'forget'), 'no copy');

  writeTrackerCopy(repo, THREADS);
  assert.match(repo.decide('uninstall', '--dry-run'), /would delete +\.git\/decide\/tracker/);
  assert.ok(repo.has(COPY));
  repo.decide('uninstall');
  assert.not.ok(repo.has(COPY));
});

test('doctor says how old the copy is', () => {
  using box = new Sandbox();
  const repo = box.repo();
  const diagnose = (state?: object): string => {
    if (state) writeTrackerCopy(repo, THREADS, state);
    const { status, message } = repo.json('doctor').checks.find(({ name }) => name === 'tracker');
    return `${status}: ${message}`;
  };
  const daysAgo = (days: number) => new Date(Date.now() - days * 86_400_000).toISOString();
  assert.match(diagnose(), /^ok: .* not been downloaded/);
  assert.match(
    diagnose({ asOf: daysAgo(3) }),
    /^ok: .* 1 thread of team\/library, and is 3 days old/,
  );
  assert.match(diagnose({ asOf: daysAgo(40) }), /^warn: .* 40 days old/);
  assert.match(diagnose({ asOf: daysAgo(0), complete: false }), /^warn: .*not complete/);
});

test('init prints the command, and at a terminal offers to run it', async () => {
  using box = new Sandbox();
  using forge = await serveGitHub();
  forge.tracker.addThread(1);
  const [piped, declining, agreeing] = ['a', 'b', 'c'].map((name) =>
    pointAtForge(box.repo(name).commit('Start'), 'github', forge.url),
  );
  assert.match((await attemptOnline(piped, ['init'])).stdout, 'git decide tracker fetch');
  const answer = async (repo, key: string): Promise<string> => {
    using tmux = new Tmux(repo, 160, 60);
    await tmux.type('git decide init');
    await tmux.until(/pull requests of team\/library.*\[y\/N]/s);
    tmux.press(key);
    tmux.press('Enter');
    return await tmux.until(/git add/);
  };
  assert.match(await answer(declining, 'n'), 'git decide tracker fetch');
  assert.equal(forge.requests, []);
  const screen = await answer(agreeing, 'y');
  assert.match(screen, 'has 1 thread of team/library');
  assert.not.match(screen, 'git decide tracker fetch');
});

test("an agent may bring a copy up to date, but the first fetch is a person's", () => {
  using box = new Sandbox();
  const repo = box.repo().write({ '.decide.yml': 'guard: deny\n' });
  repo.accepted('Dates');
  const guard = (command: string): string => {
    const input = JSON.stringify({ tool_name: 'Bash', tool_input: { command } });
    return repo.attempt(['hook', 'guard'], { input }).stdout;
  };
  assert.match(guard('git decide tracker fetch'), /"deny".*the first one is for a person/);
  writeTrackerCopy(repo, THREADS);
  assert.not.match(guard('git decide tracker fetch'), 'deny');
  assert.match(guard('git -c decide.forgeRepo=a/b decide tracker fetch'), /"deny".*forgeRepo/);
  assert.match(guard('git decide tracker forget'), '"deny"');
});

test.run();
