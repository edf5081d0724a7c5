import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { openProject } from '../../lib/app/open/project.js';
import { prepareStudyBatch } from '../../lib/app/study/batch.js';
import { backtest } from '../../lib/enforce/backtest.js';
import { Sandbox } from '../support/sandbox.js';
import { giveKey, startTeam } from '../support/team.js';
import { firstTask, LOGGING, NOTES, notedShop, TOKEN, tasksIn } from './shop.js';

const LEFT = { quote: 'We left lodash and jQuery behind.' };
const LODASH = { ...LEFT, title: 'Helpers', chosen: 'Built-in methods', rejected: ['lodash'] };
const JQUERY = { ...LEFT, title: 'The DOM', chosen: 'querySelector', rejected: ['jQuery'] };
const paths = (hits) => hits.map(({ path }) => path);

test('a finding is a local proposal for its folder, with its line and its backtest', async () => {
  using box = new Sandbox();
  const repo = notedShop(box);
  const { answer } = await firstTask(repo, 'instructions');
  const { recorded, backtests } = await answer({ ...LOGGING, status: 'accepted' });
  const { status, local, proposal, paths: scope } = repo.json('show', recorded[0]);
  assert.equal([status, local, scope, repo.tip()], ['proposed', true, ['web/**'], '']);
  assert.equal(proposal.evidence, [{ quote: LOGGING.quote, source: 'web/AGENTS.md', line: 3 }]);
  assert.is(proposal.origin.source, 'study');
  assert.equal(paths(backtests[0].standing), ['web/a.js', 'web/a.test.js']);
  assert.is(backtests[0].blocked[0].subject, 'Start');
  assert.equal(await tasksIn(repo), []);
});

test('each bad finding is refused with its cause, and the good one is kept', async () => {
  using box = new Sandbox();
  const repo = notedShop(box);
  const faults = [
    [{ quote: 'so printing to the console is out' }, /After "so printing to the".*"terminal/],
    [{ quote: 'the' }, /too short/],
    [{ quote: undefined }, /no quote/],
    [{ chosen: '' }, /no chosen/],
    [{ rules: ['FORBID_PATTERN: (?=a)'] }, /pattern/i],
    [{ rules: ["FORBID_LITERAL: {value: a, exclude_paths: ['**']}"] }, /never fire/],
    [{ paths: ['**'] }, /speaks only for web/],
    [{ rules: ['FORBID_PATH: dist/**'] }, /speaks only for web/],
    [{ rationale: `Use ${TOKEN}` }, /credential/],
    [{ terms: [TOKEN] }, /credential/],
    [{ accept: true }, /no field "accept"/],
    [{ supersedes: ['99'] }, /99/],
    [{ corrects: 'd-000000000000' }, /not a proposal from this source/],
  ] as const;
  const { answer } = await firstTask(repo, 'instructions');
  const reply = await answer(...faults.map(([one]) => ({ ...LOGGING, ...one })), 7, LODASH);
  assert.equal([reply.done, reply.refused.length], [false, faults.length + 1]);
  for (const [at, [, cause]] of faults.entries()) assert.match(reply.refused[at].why, cause);
  assert.equal(repo.titles(), ['Helpers']);
  assert.match((await firstTask(repo, 'instructions')).recorded?.[0], '(waiting) Helpers');
});

test('a rule file with globs speaks only for those', async () => {
  using box = new Sandbox();
  const text = '---\nglobs: web/**/*.js\n---\nOutput is lost, so printing to the terminal is out.';
  const repo = box.repo().write({ '.cursor/rules/log.mdc': text, 'web/cart/a.js': '' });
  const { answer } = await firstTask(repo, 'instructions');
  const scopes = [['**'], ['api/**'], ['web/cart/**']];
  const { refused } = await answer(...scopes.map((paths) => ({ ...LOGGING, paths })));
  assert.equal(
    refused.map(({ index, why }) => [index, why.includes('speaks only for web/**/*.js')]),
    [
      [0, true],
      [1, true],
    ],
  );
});

test('a file that a non-reviewer studied is still a task for whoever can accept', async () => {
  using box = new Sandbox();
  const { a, join } = startTeam(box);
  giveKey(a, 'ann');
  a.decide('reviewers', 'add', '--sign');
  a.write({ 'web/AGENTS.md': NOTES }).commit('Notes').git('push', '-q');
  const b = join('b');
  await (await firstTask(b, 'instructions')).answer(LOGGING);
  for (const clone of [b, a]) clone.decide('sync');
  const left = await Promise.all([b, a].map((clone) => tasksIn(clone, 'instructions')));
  assert.equal(
    left.map(({ length }) => length),
    [0, 1],
  );
});

test('a corrected finding replaces the first, and another from its sentence does not', async () => {
  using box = new Sandbox();
  const repo = notedShop(box);
  const { answer } = await firstTask(repo, 'instructions');
  const first = await answer(LOGGING, LODASH);
  const rules = ["FORBID_LITERAL: {value: console.log, exclude_paths: ['**/*.test.js']}"];
  const second = await answer(JQUERY, { ...LOGGING, title: 'Use the logger', rules }, LODASH);
  assert.equal(second.recorded.slice(1), first.recorded);
  assert.equal(paths(second.backtests[0].standing), ['web/a.js']);
  await answer({
    quote: 'Output that',
    title: 'Output',
    chosen: 'pino',
    corrects: first.recorded[0],
  });
  assert.equal(repo.titles(), ['Helpers', 'Output', 'The DOM']);
  assert.equal(repo.json('show', first.recorded[0]).rules, []);
});

test('what a person declined, accepted or edited is left as it is', async () => {
  using box = new Sandbox();
  const repo = notedShop(box);
  const ids = (await (await firstTask(repo, 'instructions')).answer(LOGGING, LODASH, JQUERY))
    .recorded;
  repo.decide('reject', ids[0], '--reason', 'No');
  repo.decide('accept', ids[1]);
  repo.decide('amend', ids[2], '--chosen', 'The platform');
  repo.write({ 'web/AGENTS.md': `${NOTES}\nOne more line.\n` });
  const { answer, recorded } = await firstTask(repo, 'instructions');
  assert.match(recorded?.join(), '(declined) Logging');
  const reply = await answer({ ...LOGGING, title: 'No printing', chosen: 'pino' }, LODASH, JQUERY);
  assert.equal([reply.done, reply.recorded, reply.results.map(({ id }) => id)], [true, [], ids]);
  assert.is(repo.json('show', ids[2]).chosen, 'The platform');
});

test('a record for a wider folder holds a finding, and takes its rule for that folder alone', async () => {
  using box = new Sandbox();
  const repo = notedShop(box);
  const { rules, ...logging } = { ...LOGGING, paths: ['web/cart/**'] };
  repo.accepted(logging.title, logging.chosen, '--path', 'web/**');
  const { answer } = await firstTask(repo, 'instructions');
  assert.is((await answer(logging)).results[0].as, 'skipped');
  assert.is((await answer({ ...logging, rules })).results[0].as, 'amended');
  repo.decide('accept', '1');
  const [{ rules: added }, ...others] = repo.json('list');
  assert.equal([added[0].include_paths, others], [['web/cart/**'], []]);
});

test('a task comes again only when its words change', async () => {
  using box = new Sandbox();
  const repo = notedShop(box);
  const { answer } = await firstTask(repo, 'instructions');
  await answer();
  repo.write({ 'web/AGENTS.md': null, 'web/CLAUDE.md': NOTES.replaceAll('\n', '\r\n') });
  assert.equal(await tasksIn(repo), []);
  repo.write({ 'web/CLAUDE.md': `${NOTES}Use the key ${TOKEN} here.` });
  assert.match((await firstTask(repo, 'instructions')).text, 'the key [redacted] here');
  assert.is(await answer().catch(({ code }) => code), 'not-found');
});

test('a long file comes in parts within the budget, and a quote keeps its line', async () => {
  using box = new Sandbox();
  const sections = Array.from(
    { length: 300 },
    (_, n) => `## ${n}\n\nRule ${n}. ${'Text. '.repeat(40)}\n`,
  );
  const guide = `# Guide\n\n${sections.join('\n')}`;
  const repo = notedShop(box).write({ 'CONTRIBUTING.md': guide });
  const { tasks, remaining } = await prepareStudyBatch(repo.workspace(), 100);
  assert.ok(remaining > 0 && JSON.stringify(tasks).length < 41_000);
  assert.is(tasks[0].source, 'web/AGENTS.md');
  const quote = /Rule \d+\./.exec(tasks[2].text)?.[0] ?? '';
  const input = JSON.stringify({ task: tasks[2].task, findings: [{ ...LODASH, quote }] });
  const { recorded } = JSON.parse(
    repo.attempt(['study', '--submit', '-', '--json'], { input }).stdout,
  );
  const [{ line }] = repo.json('show', recorded[0]).proposal.evidence;
  assert.match(guide.split('\n')[line - 1], quote);
});

test('a doubtful removal gives a proposal that only warns, and is linked to its commit', async () => {
  using box = new Sandbox();
  const repo = box.repo().write({ 'package.json': '{"dependencies": {\n"chalk": "4"\n}}' });
  repo
    .commit('Start')
    .write({ 'package.json': '{}' })
    .commit('Lighter installs, colours are built in');
  const commit = repo.git('rev-parse', 'HEAD');
  const { answer, facts, source } = await firstTask(repo, 'commit');
  assert.equal([source, facts?.[1]], [commit, 'Removed chalk from package.json']);
  const finding = { title: 'Colour', chosen: 'styleText', rules: ['FORBID_DEPENDENCY: chalk'] };
  const { recorded } = await answer({ ...finding, quote: 'colours are built in' });
  const { rules, links, proposal } = repo.json('show', recorded[0]);
  assert.equal(
    [rules[0].level, links[0].commit, proposal.evidence[0].commit],
    ['warn', commit, commit],
  );
});

test('a backtest that runs out of time says how little it read', async () => {
  using box = new Sandbox();
  const repo = notedShop(box);
  const decision = repo.proposed('Logging', 'pino', '--rule', LOGGING.rules[0]);
  const found = await backtest(await openProject(repo.workspace()), decision, 200, -1);
  assert.equal([found.standing, found.files_left, found.commits_checked], [[], 4, 0]);
});

test('the command exits 1 on a refusal, and 2 on input that is no submission', async () => {
  using box = new Sandbox();
  const repo = notedShop(box);
  assert.match(repo.decide('study'), /1 text for a model.*web\/AGENTS.md.*study --run/s);
  assert.match(repo.decide('audit'), 'git decide study');
  const { task } = await firstTask(repo, 'instructions');
  const submit = (given) =>
    repo.attempt(['study', '--submit', '-'], { input: JSON.stringify(given) });
  const { code, stdout } = submit({ task, findings: [LOGGING, {}] });
  assert.is(code, 1);
  assert.match(stdout, /Proposed d-.*broken in 2 places.*Refused finding 1/s);
  for (const given of [[], { task }, { task: 'constructor-1', findings: [] }])
    assert.equal([submit(given).code, submit(given).stderr.includes('hint:')], [2, true]);
  assert.is(repo.attempt(['study', '--limit', '0']).code, 2);
});

test('findings are taken from inside a fence, with or without words around it', async () => {
  using box = new Sandbox();
  const repo = notedShop(box);
  const { task } = await firstTask(repo, 'instructions');
  const json = JSON.stringify({ task, findings: [LODASH] }, null, 2);
  const yaml = `task: ${task}\nfindings:\n  - quote: ${LEFT.quote}\n    title: The DOM\n    chosen: querySelector\n    body: |\n      ~~~\n      code\n      ~~~`;
  for (const input of [
    `\ufeffHere they are:\r\n\r\n\`\`\`json\r\n${json}\r\n\`\`\`\r\nDone.`,
    `~~~yaml\n${yaml}\n~~~`,
  ])
    assert.is(repo.attempt(['study', '--submit', '-'], { input }).code, 0);
  assert.equal(repo.titles(), ['Helpers', 'The DOM']);
});

test.run();
