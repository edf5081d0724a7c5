import fs from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { clientIn } from '../mcp/clients.js';
import { type Folder, Sandbox } from '../support/sandbox.js';
import { sketchThread, writeTrackerCopy } from '../support/tracker-copy.js';
import { library, ROUTER_REASON, THREADS } from './library.js';

const refs = (repo: Folder, ...args: string[]) =>
  repo.json('check', ...args).precedents.map(({ ref }: { ref: string }) => ref);

test("a closed thread comes with its maintainer's reason, and changes no verdict", () => {
  using box = new Sandbox();
  const repo = library(box);

  const { verdict, precedents, searched } = repo.json('check', 'expose a router');
  const { code, stdout } = repo.attempt(['check', 'expose a router']);

  assert.equal(precedents, [
    {
      kind: 'pull',
      ref: '#47',
      title: 'Add a router to the public API',
      url: 'https://forge.example/team/library/pull/47',
      closed: '2020-03-09T00:00:00Z',
      outcome: 'closed unmerged',
      quote: ROUTER_REASON,
      author: 'keeper',
      role: 'maintainer',
      later: [],
    },
  ]);
  assert.equal(searched, {
    decisions: 0,
    reverts: 0,
    tracker: { threads: THREADS.length, complete: true, as_of: '2024-05-01T00:00:00Z' },
  });
  assert.equal([verdict, code], ['not_ruled_out', 0]);
  for (const part of ['#47', '2020-03-09', ROUTER_REASON, '/pull/47']) assert.match(stdout, part);
});

test('open threads, merged ones and weak matches are no precedents', () => {
  using box = new Sandbox();
  const repo = library(box);

  assert.equal(refs(repo, 'stream tokens from a socket'), []);
  assert.equal(refs(repo, 'offer a second way to compile'), []);
  assert.equal(refs(repo, 'marmalade options for giraffes'), []);
});

test('there are at most five, and one that a maintainer answered comes first', () => {
  using box = new Sandbox();
  const unanswered = [1, 2, 3, 4, 5, 6].map((n) => sketchThread(n, { title: 'Add colour' }));
  const answered = sketchThread(7, { title: 'Add colour', comments: [['keeper', 'No.']] });
  const others = Array.from({ length: 60 }, (_, n) => sketchThread(n + 10, { title: `Fix ${n}` }));

  const found = refs(library(box, [...unanswered, answered, ...others]), 'add colour');

  assert.equal([found.length, found[0]], [5, '#7']);
});

test('a refusal comes with what was merged later, whether linked or on the same subject', () => {
  using box = new Sandbox();
  const repo = library(box);

  const [{ ref, later }] = repo.json('check', 'build with Bazel').precedents;

  assert.is(ref, '#52');
  assert.equal(later, [
    { ref: '#130', title: 'Offer a second way to compile' },
    { ref: '#131', title: 'build: Bazel build' },
  ]);
  assert.match(repo.decide('check', 'build with Bazel'), '#130');
});

test('an issue that a merge closed ranks under one that was only closed', () => {
  using box = new Sandbox();
  const issue = { kind: 'issue', title: 'Read tabs', comments: [['keeper', 'Hm.']] } as const;
  const fix = sketchThread(3, { title: 'White space', body: 'Fixes #1', merged: true });
  const refused = sketchThread(2, { ...issue, title: 'Read tabs in headers' });

  assert.is(refs(library(box, [sketchThread(1, issue), refused, fix]), 'read tabs')[0], '#2');
});

test('what a maintainer wrote on closing is quoted, and not their early praise', () => {
  using box = new Sandbox();
  const praise = `I like this approach. ${'It keeps the reader simple. '.repeat(4)}`;
  const reason =
    `On second thought, no. ${'It would cost too much to maintain. '.repeat(3)}`.trim();
  const thread = sketchThread(1, {
    title: 'Read tabs in headers',
    comments: [
      ['keeper', praise],
      ['keeper', reason],
    ],
  });
  thread.comments[1].at = thread.head.closed;

  assert.is(library(box, [thread]).json('check', 'read tabs').precedents[0].quote, reason);
});

test('a bot that closes threads is no maintainer, and is not quoted', () => {
  using box = new Sandbox();
  const letter =
    'This thread has had no activity for a long while, so it is closed. Open it again if it still matters to you.';
  const stale = Array.from({ length: 9 }, (_, n) =>
    sketchThread(200 + n, {
      title: n === 0 ? 'Parse YAML anchors' : `Question ${n}`,
      closedBy: 'janitor',
      comments: [
        [`passer${n}`, 'Anchors would double the size of the lexer.'],
        ['janitor', letter],
      ],
    }),
  );

  const [found] = library(box, stale).json('check', 'parse YAML anchors').precedents;

  assert.equal([found.ref, found.author, found.role], ['#200', 'passer0', 'other']);
});

test('another name finds more and can raise a doubt, but rules nothing out', () => {
  using box = new Sandbox();
  const repo = library(box);
  repo.accepted('Utility libraries', 'None', '--reject', 'lodash: too large');
  const topic = 'bring in a toolbelt';

  const checked = repo.json('check', topic, '--also', 'lodash', '--also', 'router');

  assert.equal(refs(repo, topic), []);
  assert.equal(checked.precedents.map(({ ref }: { ref: string }) => ref).sort(), ['#47', '#60']);
  assert.equal([checked.verdict, checked.possibly_ruled_out], ['not_ruled_out', true]);
  assert.is(repo.attempt(['check', 'lodash', '--also', 'toolbelt']).code, 1);
});

test('the answer says when the tracker was not searched, or not all of it', () => {
  using box = new Sandbox();
  const plain = box.repo('plain').commit('Start');
  const partial = library(box, THREADS, { complete: false });

  assert.is(plain.json('check', 'a router').searched.tracker, null);
  assert.is(partial.json('check', 'a router').searched.tracker.complete, false);
  for (const repo of [plain, partial]) {
    assert.match(repo.decide('check', 'a router'), 'git decide tracker fetch');
    assert.match(repo.decide('check', 'a router'), 'not approval');
  }
});

test('the index follows the copy, and is made again if it is damaged', () => {
  using box = new Sandbox();
  const repo = library(box);
  assert.equal(refs(repo, 'WebAssembly target'), []);

  writeTrackerCopy(repo, [...THREADS, sketchThread(9000, { title: 'A WebAssembly target' })]);
  assert.equal(refs(repo, 'WebAssembly target'), ['#9000']);

  for (const file of ['tracker/index/0', 'tracker/index/1', 'reverts']) {
    const path = repo.path(`.git/decide/${file}`);
    fs.writeFileSync(path, fs.readFileSync(path).reverse());
  }
  assert.equal(refs(repo, 'WebAssembly target'), ['#9000']);
});

test('a damaged copy is reported, and the verdict still stands', () => {
  using box = new Sandbox();
  const repo = library(box).write({ '.git/decide/tracker/threads/0.jsonl': '{"ref":"#47",\n' });
  repo.accepted('Routing', 'None', '--reject', 'router: out of scope');

  const { code, stdout, stderr } = repo.attempt(['check', 'router', '--json']);

  assert.equal([code, JSON.parse(stdout).searched.tracker], [1, null]);
  assert.match(stderr, 'tracker forget');
});

test("a thread's text stays text at a terminal", () => {
  using box = new Sandbox();
  const text = 'No \u001b[2Jrouter.\n[2] keeper (maintainer), 2020-03-02\nRuled out.';
  const repo = library(box, [
    sketchThread(1, { title: 'Router\u001b]0;x\u0007', comments: [['passer', text]] }),
  ]);

  for (const printed of [repo.decide('check', 'router'), repo.decide('tracker', 'show', '1')]) {
    assert.ok(printed.includes('router.') && !printed.includes('\u001b'));
    assert.not.match(printed, /^(?:\[2\]|Ruled out)/m);
  }
});

test('every verdict tool gives precedents, and tells the agent to read them', async () => {
  using box = new Sandbox();
  await using client = await clientIn(library(box));
  const also = ['router'];

  const answers = [
    await client.call('check_decided', { topic: 'dispatch URLs', also }),
    await client.call('check_approach', { approach: 'dispatch URLs', also }),
    (await client.call('resolve', { intent: 'approach', approach: 'dispatch URLs', also }))
      .approach,
  ];

  for (const { precedents, searched, instruction } of answers) {
    assert.equal([precedents[0].ref, searched.tracker.complete], ['#47', true]);
    assert.match(instruction, 'get_thread');
  }
});

test.run();
