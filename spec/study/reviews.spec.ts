import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { runStudy } from '../../lib/app/study/run.js';
import { estimateTokens } from '../../lib/prose/tokens.js';
import type { Thread } from '../../lib/tracker/thread.js';
import { clientIn } from '../mcp/clients.js';
import { completion, modelServer } from '../support/model-server.js';
import { Sandbox } from '../support/sandbox.js';
import { sketchThread, writeTrackerCopy } from '../support/tracker-copy.js';
import { firstTask, notedShop, tasksIn } from './shop.js';

/** A pull request with review comments. The higher its number, the newer they are. */
function reviewed(number: number, ...texts: string[]): Thread {
  const at = new Date(Date.UTC(2020, 0, 1, number)).toISOString();
  const inline = { kind: 'inline', at, author: { login: `reviewer${number}` } } as const;
  return sketchThread(number, {
    title: 'A change',
    comments: texts.map((text) => ['', text, inline]),
  });
}

const manyReviewed = (count: number): Thread[] =>
  Array.from({ length: count }, (_, at) =>
    reviewed(at + 1, `Remark ${at + 1}: ${'and so on '.repeat(30)}`),
  );

const PULLS = [
  reviewed(1, 'Prices are kept in **cents** here.', 'Please use our Money type.'),
  reviewed(2, 'No floats for prices, please.'),
  reviewed(3, 'Please use our Money type.'),
];
const CENTS = {
  quotes: ['Prices are kept in cents', 'No floats for prices'],
  title: 'Prices',
  chosen: 'Whole cents',
};

test("the task has what reviewers opened with, without code or URLs, and the files' own words", async () => {
  using box = new Sandbox();
  const inline = { kind: 'inline' } as const;
  const mixed = sketchThread(4, {
    title: 'A change',
    comments: [
      [
        'keeper',
        '> their words\nSee [the guide](https://a.example/g) https://b.example\n```js\nx()\n```\n#1 again',
        inline,
      ],
      ['keeper', '```suggestion\nonly code here\n```', inline],
      ['keeper', 'A reply to someone', { ...inline, reply: true }],
      ['keeper', 'A comment on the whole change'],
      ['visitor', 'A note by the author', inline],
      ['', 'A remark by a program', { ...inline, author: { login: 'linter', bot: true } }],
    ],
  });
  const repo = writeTrackerCopy(notedShop(box), [
    mixed,
    reviewed(2, `In ${'1f'.repeat(20)}: An older remark`),
  ]);
  const [task, ...others] = repo.json('study', '--kind', 'reviews').tasks;
  assert.equal([task.text, others], ['#4 See the guide #1 again\n#2 An older remark', []]);
  assert.ok(task.untrusted);
  assert.match(task.facts[0], /web\/AGENTS.md.*printing to the terminal is out/);
  assert.equal(repo.json('study', '--kind', 'instructions').remaining, 0);
});

test('a finding needs words from two pull requests, and its proposal links to both', async () => {
  using box = new Sandbox();
  const repo = writeTrackerCopy(notedShop(box), PULLS);
  const { answer } = await firstTask(repo, 'reviews');
  const unsound = [
    ['Prices are kept in cents'],
    ['Prices are kept in cents', 'kept in **cents** here'],
    ['Prices are kept in cents', '#1 Please use our Money type'],
    [...CENTS.quotes, 'Words that nobody wrote'],
    ['Prices are kept in cents', 'prices, please. #1 Prices are'],
    ['Prices are kept in cents', 'use'],
    ['Prices are kept in cents', 7],
    undefined,
  ].map((quotes) => ({ ...CENTS, quotes }));
  const { refused, recorded } = await answer(...unsound, {
    ...CENTS,
    rules: ['FORBID_LITERAL: parseFloat'],
  });
  assert.is(refused.length, unsound.length);
  const { local, rules, proposal } = repo.json('show', `${recorded[0]}`);
  assert.equal([local, rules[0].level], [true, 'warn']);
  assert.equal(
    proposal.evidence.map(({ url }: { url: string }) => url),
    [PULLS[0]?.head.url, PULLS[1]?.head.url],
  );
});

test('words that are on two pull requests count for whichever is not quoted yet', async () => {
  using box = new Sandbox();
  const repo = writeTrackerCopy(box.repo(), [
    ...PULLS,
    reviewed(4, 'Please use our Money type.', 'It rounds for you.'),
  ]);
  const { answer } = await firstTask(repo, 'reviews');
  const quotes = ['use our Money type', 'It rounds for you'];
  const [id] = (await answer({ quotes, title: 'Sums', chosen: 'Money' })).recorded;
  const { evidence } = repo.json('show', `${id}`).proposal;
  assert.equal(
    evidence.map(({ source }: { source: string }) => source),
    ['#4', '#3'],
  );
});

test('a batch keeps to its budget, outlasts a fetch, and comes again once half of it is new', async () => {
  using box = new Sandbox();
  const repo = writeTrackerCopy(box.repo(), manyReviewed(300));
  const { text = '', answer } = await firstTask(repo, 'reviews');
  const lines = text.split('\n');
  assert.ok(estimateTokens(text) > 10_000 && estimateTokens(text) <= 11_000);
  assert.ok(lines[0]?.startsWith('#300 ') && lines.every((line) => line.length <= 205));

  writeTrackerCopy(repo, manyReviewed(350));
  assert.ok((await answer({ ...CENTS, quotes: lines.slice(-2) })).done);
  assert.equal(await tasksIn(repo, 'reviews'), []);

  writeTrackerCopy(repo, manyReviewed(450));
  const [next] = await tasksIn(repo, 'reviews');
  assert.equal([next?.text.slice(0, 4), next?.recorded?.length], ['#450', 1]);
});

test('there is no task with no copy, with one pull request, or from the start of a fetch', async () => {
  using box = new Sandbox();
  const repo = box.repo();
  assert.equal(repo.json('study').tasks, []);
  const { code, stderr } = repo.attempt(['study', '--kind', 'reviews']);
  assert.ok(code === 2 && stderr.includes('tracker fetch'), stderr);
  assert.is(repo.attempt(['study', '--kind', 'gossip']).code, 2);
  assert.equal(await tasksIn(writeTrackerCopy(repo, PULLS.slice(0, 1))), []);
  assert.equal(await tasksIn(writeTrackerCopy(repo, PULLS, { complete: false })), []);
  assert.is(
    (await tasksIn(writeTrackerCopy(repo, manyReviewed(300), { complete: false }))).length,
    1,
  );
});

test('an agent gets the whole task over MCP, beside long instruction files', async () => {
  using box = new Sandbox();
  const guides = {
    'AGENTS.md': 'Keep it small. '.repeat(5000),
    'CONTRIBUTING.md': 'Sign your work.',
  };
  const repo = writeTrackerCopy(box.repo().write(guides), manyReviewed(300));
  await using server = await clientIn(repo);
  const { tasks, truncated } = await server.call('get_study_tasks', { kind: 'reviews' });
  const [{ task, text, facts }] = tasks;
  assert.not.ok(truncated);
  assert.match(facts.join(), /Sign your work.*Keep it small/);
  const findings = [{ ...CENTS, quotes: text.split('\n').slice(0, 2) }];
  const { recorded } = await server.call('submit_study', { task, findings });
  assert.is(repo.json('show', recorded[0]).proposal.evidence.length, 2);
});

test('a run says that it will send comments, and a run of another kind sends none', () => {
  using box = new Sandbox();
  const repo = writeTrackerCopy(notedShop(box), PULLS);
  box.home.script('bin/reader', `cat >> ~/prompts; echo '{"findings": []}'`);
  repo.git('config', 'decide.modelCommand', 'reader');
  assert.not.match(repo.attempt(['study', '--run', '--kind', 'instructions']).stderr, 'comments');
  assert.not.match(box.home.read('prompts'), 'Money');
  assert.match(repo.attempt(['study', '--run']).stderr, /^.*send.*comments.*reader/);
  assert.match(box.home.read('prompts'), 'Money');
});

test("a server's schema asks for a list of quotes", async () => {
  using box = new Sandbox();
  const repo = writeTrackerCopy(box.repo(), PULLS);
  using server = await modelServer(() => completion({ findings: [CENTS] }));
  repo.git('config', 'decide.modelUrl', server.url);
  repo.git('config', 'decide.model', 'small');
  await runStudy(repo.workspace(), { onTask() {} });
  const { schema } = server.requests[0].body.response_format.json_schema;
  assert.ok(schema.properties.findings.items.required.includes('quotes'));
  assert.equal(repo.titles(), ['Prices']);
});

test.run();
