import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { clientIn } from '../mcp/clients.js';
import { Sandbox } from '../support/sandbox.js';
import { sketchThread } from '../support/tracker-copy.js';
import { library } from './library.js';

const REASON = `We cannot take this. ${'It would tie us to one platform. '.repeat(5)}`.trim();
const LONG = sketchThread(9, {
  title: 'A long debate',
  comments: Array.from({ length: 90 }, (_, n) =>
    n === 40 ? ['keeper', REASON] : [`guest${n}`, `Point ${n}. ${'And so on. '.repeat(40)}End.`],
  ),
});

test('a thread says who is speaking', () => {
  using box = new Sandbox();

  const thread = library(box).json('tracker', 'show', '#47');

  assert.equal([thread.number, thread.kind, thread.outcome], [47, 'pull', 'closed unmerged']);
  assert.equal(
    thread.comments.map(({ role }: { role: string }) => role),
    ['other', 'maintainer', 'author', 'maintainer'],
  );
});

test('a long thread loses whole comments from its middle, and can be read on to the end', async () => {
  using box = new Sandbox();
  await using client = await clientIn(library(box, [LONG]));
  const texts = LONG.comments.map(({ text }) => text);

  let page = await client.call('get_thread', { number: 9, max_tokens: 1500 });
  const read = new Set(page.comments.map(({ text }: { text: string }) => text));

  assert.ok(page.untrusted && JSON.stringify(page).length < 1700 * 4);
  assert.ok([texts[0], REASON, texts[89]].every((text) => read.has(text)));
  assert.is(page.omitted, 90 - read.size);
  while (page.next_offset) {
    page = await client.call('get_thread', { number: '#9', offset: page.next_offset });
    for (const { text } of page.comments) read.add(text);
  }
  assert.equal([...read].sort(), texts.toSorted());
});

test('the text says how to read on, and JSON has every comment', () => {
  using box = new Sandbox();
  const repo = library(box, [LONG]);

  const offset = /--offset (\d+)/.exec(repo.decide('tracker', 'show', '9'))?.[1] ?? '';

  assert.match(repo.decide('tracker', 'show', '9', '--offset', offset), `[${offset}] guest`);
  assert.is(repo.json('tracker', 'show', '9').comments.length, 90);
});

test('a number that is missing, malformed or both an issue and a merge request is refused', () => {
  using box = new Sandbox();
  const twins = ['#5', '!5'].map((ref) => sketchThread(ref, { title: ref }));
  const repo = library(box, twins);

  for (const given of ['6', 'five', '5']) {
    const { code, stderr } = repo.attempt(['tracker', 'show', given]);
    assert.ok(code === 2 && stderr.includes('hint:'), given);
  }
  assert.is(repo.json('tracker', 'show', '!5').title, '!5');
  assert.match(box.repo('plain').attempt(['tracker', 'show', '5']).stderr, 'tracker fetch');
});

test.run();
