import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Sandbox } from '../support/sandbox.js';
import { dependOn, discovered } from './shop.js';

const titles = async (repo, confidence = 'high') =>
  (await discovered(repo, 'history')).found
    .filter((one) => one.confidence === confidence)
    .map(({ title }) => title)
    .sort();

test('a swap gives its successor, its own reason, its commit, and a rule that only warns', async () => {
  using box = new Sandbox();
  const repo = dependOn(box.repo(), ['moment'], 'Start');
  const body = '> Part of the plan.\n\nMoment has mutable dates. That bit us.\n\nSigned-off-by: A';
  dependOn(repo, ['date-fns'], `refactor(dates): replace moment with date-fns (#12)\n\n${body}`);
  const [{ chosen, rejected, rules, evidence }] = (await discovered(repo)).found;
  assert.equal(
    [chosen, rejected, evidence[0].commit, evidence[0].line],
    [
      'date-fns',
      [{ option: 'moment', why: 'Moment has mutable dates. That bit us.' }],
      repo.git('rev-parse', 'HEAD'),
      3,
    ],
  );
  assert.equal(
    rules.map(({ kind, value, level }) => [kind, value, level]),
    [['FORBID_DEPENDENCY', 'moment', 'warn']],
  );
});

test('a successor is named only by the commit that brought it in, and only while it is here', async () => {
  using box = new Sandbox();
  const repo = dependOn(box.repo(), ['chalk'], 'Start');
  dependOn(repo, ['kleur'], 'Replace chalk with kleur');
  dependOn(repo, ['picocolors'], 'Use picocolors instead of kleur');
  assert.equal(await titles(repo), ['Do without chalk', 'Use picocolors, not kleur']);
  const { chosen, caveats } = (await discovered(repo)).found.find(({ title }) =>
    /chalk/.test(title),
  );
  assert.equal([chosen, /kleur/.test(caveats[0])], ['No chalk', true]);
});

test('what a commit adopts in place of something else is no successor', async () => {
  using box = new Sandbox();
  const repo = dependOn(box.repo(), ['pidusage'], 'Start');
  dependOn(repo, ['execa'], "Use execa instead of the user's shell");
  assert.equal([await titles(repo), await titles(repo, 'low')], [[], ['Do without pidusage']]);
});

test('each swap in a body is sure, whatever the subject says', async () => {
  using box = new Sandbox();
  const repo = dependOn(box.repo(), ['moment', 'chalk', 'ramda'], 'Start');
  const swaps = '- Replace moment with dayjs\n- Replace chalk with kleur';
  dependOn(repo, ['dayjs', 'kleur', 'ramda'], `Clean up the reports\n\n${swaps}`);
  const body = 'Replace ramda (large) with\nlodash/merge (small).';
  dependOn(repo, ['dayjs', 'kleur', 'lodash', 'zod'], `Check settings with zod\n\n${body}`);
  assert.equal(await titles(repo), [
    'Use dayjs, not moment',
    'Use kleur, not chalk',
    'Use lodash, not ramda',
  ]);
});

test('what came back, moved, is still imported or fell out of use is no decision', async () => {
  using box = new Sandbox();
  const repo = dependOn(box.repo(), ['back', 'moved', 'kept', 'idle', '@types/x'], 'Start');
  dependOn(repo, ['moved', 'kept', 'idle', '@types/x'], 'Drop back');
  dependOn(repo, ['moved'], 'Add the server', 'server');
  dependOn(repo, ['kept', 'idle', '@types/x'], 'Drop moved');
  repo.write({ 'src/a.js': "import 'kept';\n" });
  dependOn(repo, ['idle', '@types/x'], 'Drop kept');
  dependOn(repo, ['@types/x'], 'Remove unused dependencies');
  dependOn(repo, ['back'], 'Tidy');
  dependOn(repo, ['sample'], 'Add an example', 'examples/one');
  dependOn(repo, ['other'], 'Replace sample with other', 'examples/one');
  assert.equal([await titles(repo), await titles(repo, 'low')], [[], []]);
});

test('a removal that its message does not explain is doubtful, and is not proposed', async () => {
  using box = new Sandbox();
  const repo = dependOn(box.repo(), ['left-pad'], 'Start');
  dependOn(repo, [], 'Speed up the report');
  assert.equal(await titles(repo, 'low'), ['Do without left-pad']);
  const { found, more } = repo.json('discover');
  assert.equal([found, more], [[], { high: 0, low: 1 }]);
});

test('a word that ends a long path by chance names no successor', async () => {
  using box = new Sandbox();
  const needs = (name) => ({ 'go.mod': `module shop\n\nrequire ${name} v1.0.0\n`, 'a.go': name });
  const repo = box.repo().write(needs('example.com/a/vfsgen')).commit('Start');
  repo.write(needs('example.com/b/common/assets')).commit('Replace vfsgen with embed for assets');
  assert.equal(await titles(repo), ['Do without example.com/a/vfsgen']);
});

test('the reason may be in the merge, and a manifest is followed through a move', async () => {
  using box = new Sandbox();
  const repo = dependOn(box.repo(), ['request'], 'Start', 'old');
  repo.git('switch', '-qc', 'topic');
  dependOn(repo, ['got'], 'Replace request with got', 'old').git('switch', '-q', 'main');
  repo.git('merge', '--no-ff', '-m', 'Merge pull request #1\n\nIt is deprecated.', 'topic');
  repo.git('mv', 'old', 'web');
  const [{ rejected }] = (await discovered(repo.commit('Move'))).found;
  assert.equal(rejected, [{ option: 'request', why: 'It is deprecated.' }]);
});

test('a later run sees new commits, and forgets those of another branch', async () => {
  using box = new Sandbox();
  const repo = dependOn(box.repo(), ['moment', 'chalk'], 'Start');
  dependOn(repo, ['dayjs', 'chalk'], 'Replace moment with dayjs');
  assert.equal(await titles(repo), ['Use dayjs, not moment']);
  dependOn(repo, ['dayjs', 'kleur'], 'Replace chalk with kleur');
  assert.is((await titles(repo)).length, 2);
  repo.git('reset', '-q', '--hard', 'HEAD^');
  dependOn(repo, ['dayjs'], 'Speed things up');
  assert.equal(await titles(repo), ['Use dayjs, not moment']);
});

test('a shallow clone says what it could not see, and sees it once it is whole', async () => {
  using box = new Sandbox();
  const source = dependOn(box.repo(), ['moment'], 'Start');
  dependOn(source, ['dayjs'], 'Replace moment with dayjs').commit('Later');
  const repo = box.clone(source, 'shallow', '--depth', '1');
  const { found, unseen } = await discovered(repo);
  assert.equal([found, /shallow.*--unshallow/.test(unseen.join())], [[], true]);
  repo.git('fetch', '-q', '--unshallow');
  assert.equal(await titles(repo), ['Use dayjs, not moment']);
});

test.run();
