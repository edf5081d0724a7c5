import fs from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { check } from '../../lib/app/questions/check.js';
import { search } from '../../lib/app/questions/search.js';
import { amend } from '../../lib/app/record/amend.js';
import { propose } from '../../lib/app/record/propose.js';
import { Agent, bash } from '../support/agent.js';
import { Sandbox } from '../support/sandbox.js';

const FLOATS = { option: 'Floating point', why: 'it drifts' };
const LEDGER = { title: 'Ledger amounts', chosen: 'Whole numbers', rejected: [FLOATS] };
const TERMED = {
  ...LEDGER,
  terms: ['money', 'tariff', 'forex', 'exchange rate'],
  rejected: [{ ...FLOATS, terms: ['doubles', 'IEEE 754', 'numbers'] }],
};

const record = (repo, ...all: object[]) =>
  propose(
    repo.workspace(),
    all.map((fields) => ({ fields })),
    { accept: true },
  );
const best = async (repo, query: string) => (await search(repo.workspace(), { query })).results[0];
const verdictOn = async (repo, topic: string) => {
  const { verdict, possibly_ruled_out } = await check(repo.workspace(), { topic });
  return possibly_ruled_out ? 'possibly' : verdict;
};

test('terms change neither the id nor the log, and `show` gives them as `propose` takes them', async () => {
  using box = new Sandbox();
  const repo = box.repo();
  const [{ decision }] = await record(repo, LEDGER);
  const tip = repo.tip();
  assert.is(await best(repo, 'forex'), undefined);
  repo.write({ 'in.json': JSON.stringify(TERMED) });
  assert.is(repo.json('propose', '--file', 'in.json').id, decision.id);
  assert.is(repo.tip(), tip);
  const shown = repo.json('show', '1');
  assert.equal([shown.terms, shown.rejected], [TERMED.terms, TERMED.rejected]);
  assert.match(repo.decide('show', '1'), /Terms +money, .*\n +for "Floating point": doubles/);
  assert.match(repo.decide('amend', '1', '--term', 'cash'), /Changed the search terms/);
  assert.is(await best(repo, 'forex'), undefined);
  await record(repo, TERMED);
  assert.equal(repo.json('show', '1').terms.sort(), ['cash', ...TERMED.terms].sort());
});

test('a term finds its record, firmly only where the rest of the query bears it out', async () => {
  using box = new Sandbox();
  const repo = box.repo();
  await record(repo, TERMED, { title: 'Queue', chosen: 'SQS' });
  for (const query of ['forex', 'tariffs and forex', 'forex tariffs at checkout', 'doubles'])
    assert.equal((await best(repo, query)).weak, false, query);
  assert.equal((await best(repo, 'forex')).fields, ['terms']);
  assert.is((await best(repo, 'money for team offsites')).weak, true);
});

test('terms raise a doubt, and neither make nor unmake a ruling', async () => {
  using box = new Sandbox();
  const repo = box.repo();
  const topic = 'use floating point for ledger amounts';
  const terms = ['use', 'floating', 'point', 'ledger', 'amounts'];
  await record(repo, TERMED, { title: 'Floating windows', chosen: 'Docked', terms });
  assert.is(await verdictOn(repo, topic), 'ruled_out');
  assert.is(await verdictOn(repo, 'store tariffs as doubles'), 'possibly');
  assert.is(await verdictOn(repo, 'IEEE 754'), 'possibly');
  for (const open of ['stop using doubles', 'whole numbers', 'forex'])
    assert.is(await verdictOn(repo, open), 'not_ruled_out', open);
});

test("an option's terms wait with its amendment", async () => {
  using box = new Sandbox();
  const repo = box.repo();
  await record(repo, { ...LEDGER, rejected: [] });
  await amend(repo.workspace(), { id: '1', fields: { rejected: TERMED.rejected } });
  assert.is(await verdictOn(repo, 'doubles'), 'not_ruled_out');
  repo.decide('accept', '1');
  assert.is(await verdictOn(repo, 'doubles'), 'possibly');
});

test('the prompt hook takes new terms into the cache, and the guard of a command leaves them', async () => {
  using box = new Sandbox();
  const repo = box.repo();
  const others = [...'abcdefgh'].map((letter) => ({ title: `Topic ${letter}`, chosen: 'Yes' }));
  await record(repo, LEDGER, ...others);
  await record(repo, TERMED);
  const cached = () =>
    (fs.readdirSync(repo.path('.git/decide/cache'), { recursive: true }) as string[]).filter(
      (file) => /^index-.*\/(?!manifest)/.test(file),
    );
  const [before, agent] = [cached(), new Agent(repo)];
  await agent.verdict(bash('npm test'));
  assert.equal(cached(), before);
  assert.match(await agent.told('prompt', { prompt: 'Keep prices in doubles' }), /Ledger amounts/);
  const added = cached().filter((file) => !before.includes(file));
  const size = (files: string[]) =>
    files.reduce((sum, file) => sum + fs.statSync(repo.path(`.git/decide/cache/${file}`)).size, 0);
  assert.ok(added.length > 0 && size(added) < size(before) / 2);
  assert.match(repo.decide('context', '--task', 'Add forex support'), /Ledger amounts/);
});

test('a credential, a long term or too many are refused before anything is written', () => {
  using box = new Sandbox();
  const repo = box.repo();
  const token = `ghp_${'a1B2'.repeat(9)}`;
  const cases: [object, RegExp][] = [
    [{ terms: [token] }, /credential/],
    [{ rejected: [{ option: 'A', terms: [token] }] }, /credential/],
    [{ terms: ['word '.repeat(20)] }, /80 characters/],
    [{ terms: Array.from({ length: 51 }, (_, at) => `t${at}`) }, /50 terms/],
    [{ terms: [{ a: 1 }] }, /must be text/],
  ];
  for (const [fields, message] of cases) {
    const input = JSON.stringify({ ...LEDGER, ...fields });
    assert.match(repo.attempt(['propose', '--file', '-'], { input }).stderr, message);
  }
  assert.is(repo.git('for-each-ref'), '');
});

test.run();
