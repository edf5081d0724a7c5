import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { type Folder, Sandbox } from '../support/sandbox.js';
import { firstTask, LOGGING, NOTES, notedShop } from './shop.js';

const { rules: RULES, ...ADVICE } = LOGGING;
const { quote } = ADVICE;
const NARROWED = ["FORBID_LITERAL: {value: console.log, exclude_paths: ['**/*.test.js']}"];

/** Records a decision with no rule from the notes, and edits them so that they are a task again. */
async function recordAdvice(repo: Folder) {
  const first = await firstTask(repo, 'instructions');
  const [id] = (await first.answer({ ...ADVICE, terms: ['stdout'] })).recorded;
  repo.write({ 'web/AGENTS.md': `${NOTES}\nOne more line.\n` }).commit('More notes');
  return id;
}

function guardPrinting(repo: Folder): number {
  return repo.write({ 'web/b.js': 'console.log(4);\n' }).attempt(['guard']).code;
}

test('a named decision gets a proved and backtested rule, which binds once it is accepted', async () => {
  using box = new Sandbox();
  const repo = notedShop(box);
  const id = await recordAdvice(repo);
  repo.decide('accept', id);
  const { answer, recorded } = await firstTask(repo, 'instructions');
  assert.equal(recorded, [`${id} (accepted) Logging: The logger; no rule`]);

  const dead = ["FORBID_LITERAL: {value: a, exclude_paths: ['**']}"];
  const reply = await answer(
    { quote, adds_to: id, rules: dead },
    { quote, adds_to: 'd-000000000000', rules: RULES },
    { quote, adds_to: id, rules: ['FORBID_PATH: dist/**'] },
    { quote, adds_to: id, rules: RULES, title: 'Another title', terms: ['other'] },
  );
  assert.equal(
    [reply.refused.map(({ index }) => index), reply.recorded, reply.backtests[0].standing_count],
    [[0, 1, 2], [id], 2],
  );
  const corrected = await answer({ quote, adds_to: id, corrects: id, rules: NARROWED });
  assert.equal([corrected.backtests[0].standing_count, guardPrinting(repo)], [1, 0]);

  repo.decide('accept', id);
  const [{ title, rules, proposal }, ...others] = repo.json('list');
  assert.equal(
    [title, rules.map((rule) => rule.exclude_paths), proposal.evidence.length, others],
    ['Logging', [['**/*.test.js']], 1, []],
  );
  assert.equal([guardPrinting(repo), repo.json('search', 'stdout').results[0].id], [1, id]);
});

test('a restated decision takes the rule too, and a declined rule is not offered again', async () => {
  using box = new Sandbox();
  const repo = notedShop(box);
  const id = await recordAdvice(repo);
  repo.decide('accept', id);
  const { answer } = await firstTask(repo, 'instructions');
  const outcome = async (finding) => (await answer(finding)).results[0].as;
  assert.is(await outcome(LOGGING), 'amended');
  repo.decide('reject', id, '--reason', 'Too strict');
  assert.is(await outcome(LOGGING), 'skipped');

  assert.is(await outcome({ ...LOGGING, rules: NARROWED }), 'amended');
  await answer({ ...ADVICE, corrects: id });
  const { status, rules, amendment } = repo.json('show', id);
  assert.equal([status, rules, amendment], ['accepted', [], null]);
});

test("a waiting proposal keeps a person's edit through a rule and its correction", async () => {
  using box = new Sandbox();
  const repo = notedShop(box);
  const id = await recordAdvice(repo);
  repo.decide('amend', id, '--chosen', 'pino');
  const { answer } = await firstTask(repo, 'instructions');
  await answer({ quote, adds_to: id, rules: RULES });
  await answer({ ...LOGGING, corrects: id, rules: NARROWED });
  const { chosen, rules, local } = repo.json('show', id);
  assert.equal(
    [chosen, rules.length, rules[0].exclude_paths, local],
    ['pino', 1, ['**/*.test.js'], true],
  );
});

test("a conversation's rule stays in the clone, in a successor that leaves one decision in force", async () => {
  using box = new Sandbox();
  const repo = notedShop(box);
  const { id } = repo.accepted('Logging', 'The logger', '--reject', 'Printing: it is lost');
  repo.attempt(['trace', 'submit', '-'], { input: `user: Output ${quote}.` });
  const tip = repo.tip();
  const { answer } = await firstTask(repo, 'transcript');
  const [successor] = (await answer({ quote, adds_to: id, rules: RULES })).recorded;
  await answer({ quote, adds_to: id, corrects: successor, rules: NARROWED });
  assert.equal([repo.tip(), guardPrinting(repo)], [tip, 0]);

  repo.decide('accept', successor);
  const [kept, ...others] = repo.json('list', '--status', 'accepted');
  assert.equal(
    [kept.id, kept.rejected[0].option, kept.rules.length, others, guardPrinting(repo)],
    [successor, 'Printing', 1, [], 1],
  );
});

test('an imported ADR takes a rule from instructions, and is never superseded from a conversation', async () => {
  using box = new Sandbox();
  const adr = '# 1. Logging\n\n## Status\n\nAccepted\n\n## Decision\n\nThe logger\n';
  const repo = notedShop(box).write({ 'docs/adr/0001-logging.md': adr }).commit('Decide');
  repo.decide('import', 'docs/adr');
  repo.attempt(['trace', 'submit', '-'], { input: `user: Output ${quote}.` });
  const { recorded } = await (await firstTask(repo, 'transcript')).answer(LOGGING);
  assert.equal(repo.json('show', recorded[0]).edges, []);

  await (await firstTask(repo, 'instructions')).answer({ quote, adds_to: 'ADR-001', rules: RULES });
  repo.decide('accept', '1');
  repo
    .write({ 'docs/adr/0001-logging.md': `${adr}\n## Consequences\n\nLess noise.\n` })
    .commit('Edit');
  repo.decide('import', 'docs/adr');
  assert.is(guardPrinting(repo), 1);
});

test.run();
