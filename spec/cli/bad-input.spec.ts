import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Sandbox } from '../support/sandbox.js';
import { plantEvent } from '../support/team.js';

const PROPOSE = ['propose', '--title', 'T', '--chosen', 'C'];

function refused(folder, args, cause, options?) {
  const { code, stdout, stderr } = folder.attempt(args, options);
  assert.equal([code, stdout], [2, ''], `${args[0]}: ${stderr}`);
  assert.match(stderr, cause);
  assert.match(stderr, /^hint: /m);
  assert.not.match(stderr, /^\s+at /m);
}

test('each mistake gets its cause and a hint, and writes nothing', () => {
  using box = new Sandbox();
  const repo = box.repo();
  repo.accepted('Standing');
  const tip = repo.tip();
  refused(box.folder('plain'), ['list'], /not a git repository/);
  refused(repo, ['-C', 'nowhere', 'list'], /no folder/);
  refused(repo, PROPOSE, /name and email/, { env: { HOME: box.folder('empty').dir } });
  refused(repo, ['show', '9999'], /9999/);
  refused(repo, ['acept', '1'], /Did you mean `git decide accept`/);
  refused(repo, ['list', '--stats', 'x'], /Did you mean --status/);
  refused(repo, ['list', '--status', 'open'], /open/);
  refused(repo, ['reject', '1'], /--reason is required/);
  refused(repo, ['propose'], /needs a title/);
  refused(repo, ['propose', '--edit'], /no terminal/);
  refused(repo, ['propose', '--title', 'T'], /what was chosen/);
  refused(repo, [...PROPOSE, '--title', 'U'], /only once/);
  refused(repo, [...PROPOSE, '--rule', 'FORBID_LITTERAL: x'], /FORBID_LITTERAL/);
  refused(repo, [...PROPOSE, '--date', '03/04/2019'], /year first/);
  refused(
    repo,
    [...PROPOSE, '--rationale', `Use ghp_${'Ab3dE9'.repeat(6)}`],
    /rationale .*credential \(token\)/,
  );
  refused(repo, ['propose', '--file', '-'], /no field "titel"/, { input: 'titel: x' });
  assert.is(repo.tip(), tip);
});

test('an ambiguous id lists the candidates', () => {
  using box = new Sandbox();
  const repo = box.repo();
  const input = JSON.stringify(
    Array.from({ length: 17 }, (_, at) => ({ title: `T${at}`, chosen: 'x' })),
  );
  const starts = JSON.parse(
    repo.attempt(['propose', '--file', '-', '--json'], { input }).stdout,
  ).map(({ id }) => id.slice(0, 3));
  const shared = starts.find((start, at) => starts.indexOf(start) !== at);
  refused(repo, ['show', shared], /ambiguous.*\n {2}d-\w{12} {2}T\d+\n {2}d-\w{12} {2}T\d+/);
});

test('each limit holds just under, and refuses by name just over', () => {
  using box = new Sandbox();
  const repo = box.repo();
  const batch = (count) =>
    Array.from({ length: count }, (_, at) => ({ title: `T${at}`, chosen: 'x' }));
  const limits: [RegExp, (over: number) => unknown][] = [
    [/title .*1 KB/, (over) => ({ title: 'é'.repeat(512) + 'x'.repeat(over), chosen: 'x' })],
    [
      /rationale .*256 KB/,
      (over) => ({ title: 'T', chosen: 'x', rationale: 'x'.repeat(256 * 1024 + over) }),
    ],
    [/1000 proposals/, (over) => batch(1000 + over)],
  ];
  const env = { NODE_OPTIONS: '--max-old-space-size=256' };
  for (const [cause, make] of limits) {
    refused(repo, ['propose', '--file', '-'], cause, { input: JSON.stringify(make(1)), env });
    assert.is(
      repo.attempt(['propose', '--file', '-'], { input: JSON.stringify(make(0)), env }).code,
      0,
    );
  }
  assert.is(repo.json('list').length, 1002);
  repo.git('fsck', '--strict');
});

test('a malformed event hides nothing else, is never green, and can be purged', () => {
  using box = new Sandbox();
  const repo = box.repo();
  repo.accepted('Data fetching', 'TanStack Query', '--reject', 'SWR: no invalidation');
  const id = plantEvent(repo, '{"v":1,');
  assert.match(repo.attempt(['list']).text, /Data fetching\nwarning: Event \w{12} is malformed/);
  assert.is(repo.json('check', 'fetch data with SWR').verdict, 'ruled_out');
  assert.is(
    JSON.parse(repo.attempt(['check', 'use Redis', '--json']).stdout).verdict,
    'incomplete',
  );
  repo.decide('purge', id.slice(0, 12), '--reason', 'Cut short', '--yes');
  assert.is(repo.json('check', 'use Redis').verdict, 'not_ruled_out');
});

test.run();
