import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { isQuotedFrom } from '../../lib/prose/quotes.js';
import { clientIn } from '../mcp/clients.js';
import { TOKEN } from '../study/shop.js';
import { type Folder, Sandbox } from '../support/sandbox.js';
import { Tmux } from '../support/tmux.js';
import { sketchThread, writeTrackerCopy } from '../support/tracker-copy.js';

const PAGE = 'https://forge.example/team/library/pull/47';
const WORDS = 'a parser, and never a web framework';
const ROUTER = sketchThread(47, {
  title: 'Add a router to the public API',
  body: `It saves a dependency. Try it with ${TOKEN} today.`,
  comments: [
    ['keeper', 'Thanks, but this is **a parser**, and never\na web framework.'],
    ['visitor', '> a parser, and never a web framework\n\nFair enough, closing.'],
  ],
});

const cite = (repo: Folder, thread: string, quote: string, title = 'Scope') =>
  repo.proposed(title, 'Parsing only', '--thread', thread, '--quote', quote);

function readPage(repo: Folder, id: string): string {
  const { files } = repo.json('export', '--format', 'html', 'site');
  return repo.read(`site/${files.find((one: { id: string }) => one.id === id).file}`);
}

test('a quote is found as people type or paste it, and other words are not', () => {
  const text = [
    "We **don't** want `fetch()` here -- see [the notes](https://example.com/n).",
    '> It is “too\n> slow” on phones.',
    '- first, it leaks\n- and it _blocks_ the caller',
  ].join('\n');
  const found = [
    'we don’t want fetch() here — see the notes.',
    "**don't** want `fetch()`",
    '"It is "too slow" on phones."',
    'first it leaks and it blocks the caller',
    '…want fetch() here […] blocks the caller…',
  ];
  const missing = [
    'We want fetch() here',
    'blocks the caller … want fetch()',
    'We … it',
    '“” ``',
    '… …',
  ];
  assert.equal(
    found.filter((quote) => !isQuotedFrom(text, quote)),
    [],
  );
  assert.equal(
    missing.filter((quote) => isQuotedFrom(text, quote)),
    [],
  );
});

test('the evidence names the thread and whoever first wrote the words', () => {
  using box = new Sandbox();
  const repo = writeTrackerCopy(box.repo(), [ROUTER]);
  const { id, status, proposal } = cite(repo, '#47', WORDS);
  assert.equal(proposal.evidence, [{ quote: WORDS, source: '#47', url: PAGE, author: 'keeper' }]);
  assert.is(status, 'proposed');
  for (const shown of [repo.decide('show', id), repo.decide('review')])
    assert.ok(shown.includes(WORDS) && shown.includes(PAGE), shown);
  assert.is(
    cite(repo, '47', 'router to the public', 'Title').proposal.evidence[0].author,
    'visitor',
  );
  assert.not.match(JSON.stringify(cite(repo, '47', `with ${TOKEN} today`, 'Body')), TOKEN);
});

test('without the words, the thread or a copy, it exits 2 with a hint and writes nothing', () => {
  using box = new Sandbox();
  const repo = box.repo();
  const refusal = (...flags: string[]): string => {
    const { code, stdout } = repo.attempt([
      'propose',
      '--title',
      'T',
      '--chosen',
      'C',
      '--json',
      ...flags,
    ]);
    const { error } = JSON.parse(stdout);
    assert.ok(code === 2 && error.hint, stdout);
    return error.code;
  };
  assert.is(refusal('--thread', '47', '--quote', WORDS), 'not-found');
  writeTrackerCopy(repo, [ROUTER]);
  assert.is(refusal('--thread', '48', '--quote', WORDS), 'not-found');
  assert.is(refusal('--thread', '47', '--quote', 'routers are welcome'), 'bad-input');
  assert.is(refusal('--thread', '47', '--quote', 'public API It saves'), 'bad-input');
  assert.is(refusal('--thread', '47', '--quote', 'a'), 'usage');
  assert.is(refusal('--thread', '47'), 'usage');
  assert.is(refusal('--thread', 'router', '--quote', WORDS), 'usage');
  assert.equal(repo.titles(), []);
});

test('a decision that was recorded before warns that it did not gain the thread', () => {
  using box = new Sandbox();
  const repo = writeTrackerCopy(box.repo(), [ROUTER]);
  const warnings = (title: string): string =>
    repo.attempt([
      'propose',
      '--title',
      title,
      '--chosen',
      'Yes',
      '--thread',
      '47',
      '--quote',
      WORDS,
    ]).stderr;
  repo.proposed('Old');
  assert.match(warnings('Old'), '#47');
  assert.equal([warnings('New'), warnings('New')], ['', '']);
});

test('the quote reaches a teammate only once it is accepted, and accept shows it', () => {
  using box = new Sandbox();
  const remote = box.repo('remote.git', '--bare');
  const [mine, theirs] = [box.clone(remote, 'mine'), box.clone(remote, 'theirs')];
  writeTrackerCopy(mine, [ROUTER]).accepted('Other');
  const { id } = cite(mine, '47', WORDS);
  for (const clone of [mine, theirs]) clone.decide('sync');
  assert.equal(theirs.titles(), ['Other']);
  const { code, stderr } = mine.attempt(['accept', id]);
  assert.ok(code === 0 && stderr.includes(WORDS) && stderr.includes(PAGE), stderr);
  for (const clone of [mine, theirs]) clone.decide('sync');
  assert.is(theirs.json('show', id).proposal.evidence[0].url, PAGE);
  assert.match(readPage(theirs, id), `<a href="${PAGE}"`);
});

test('at a terminal, accept and review share the quote only after a yes', async () => {
  using box = new Sandbox();
  const repo = writeTrackerCopy(box.repo().commit('Start'), [ROUTER]);
  const { id } = cite(repo, '47', WORDS);
  using tmux = new Tmux(repo, 160, 40);
  await tmux.type(`git-decide accept ${id}; echo exit=$?`);
  assert.match(await tmux.until(/y\/N/), WORDS);
  tmux.press('n', 'Enter');
  await tmux.until(/exit=2/);
  assert.is(repo.tip(), '');

  await tmux.type('clear; git-decide review; echo exit=$?');
  await tmux.until((screen) => tmux.ask('alternate_on') === '1' && screen.includes('Evidence'));
  assert.match(tmux.screen, PAGE);
  tmux.press('y', 'q');
  await tmux.until(/y\/N/);
  tmux.press('y', 'Enter');
  await tmux.until(/exit=0/);
  assert.is(repo.json('show', id).status, 'accepted');
});

test('an address that is not a web page is never a link, and a login stays text', () => {
  using box = new Sandbox();
  const title = 'Add a router';
  const repo = writeTrackerCopy(box.repo(), [
    sketchThread(1, { title, url: 'javascript:alert(1)' }),
    sketchThread(2, { title, url: 'https://forge.example/"><b>', author: '<b>\u001b[2J' }),
  ]);
  const [script, markup] = ['1', '2'].map((number) => cite(repo, number, title, `T${number}`).id);
  const shown = repo.decide('review') + repo.attempt(['accept', script, markup]).text;
  assert.ok(!shown.includes('javascript:') && !shown.includes('\u001b'), shown);
  assert.not.match(readPage(repo, script), 'javascript:');
  assert.not.match(readPage(repo, markup), /"><b>["\ufffd]/);
});

test('an agent cites a thread by its number or its ref', async () => {
  using box = new Sandbox();
  const repo = writeTrackerCopy(box.repo(), [ROUTER, { ...ROUTER, ref: '!9' }]);
  await using server = await clientIn(repo);
  for (const [thread, source] of [
    [47, '#47'],
    ['!9', '!9'],
  ]) {
    const { id } = await server.call('propose', {
      title: source,
      chosen: 'Parsing',
      thread,
      quote: WORDS,
    });
    const { local, proposal } = repo.json('show', id);
    assert.equal([local, proposal.evidence[0].source], [true, source]);
  }
  const made = { title: 'Made up', chosen: 'Routers', thread: 47, quote: 'routers are welcome' };
  assert.ok((await server.client.callTool({ name: 'propose', arguments: made })).isError);
  assert.equal(repo.titles(), ['!9', '#47']);
});

test.run();
