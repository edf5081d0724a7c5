import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { discover } from '../../lib/app/discover/discover.js';
import { briefInitText } from '../../lib/cli/init-text.js';
import { grepLines } from '../../lib/git/changes/mentions.js';
import { openRepository } from '../../lib/git/repository.js';
import { createStyle } from '../../lib/system/colour.js';
import { traceGitRuns } from '../support/git-runs.js';
import { Sandbox } from '../support/sandbox.js';
import { dependOn } from './shop.js';

test('a second discover searches only the files that have changed', () => {
  using box = new Sandbox();
  const repo = dependOn(
    dependOn(box.repo(), ['moment'], 'Start'),
    ['dayjs'],
    'Replace moment with dayjs',
  );
  const listSearches = () =>
    traceGitRuns(repo, 'git-decide', 'discover').runs.flatMap(
      (run) => /^grep .* --(.*)$/.exec(run)?.[1] ?? [],
    );
  repo.write({ 'untracked.js': '1\n' }).decide('init');
  assert.equal(listSearches(), []);
  repo.write({ 'new.js': '2\n' });
  assert.equal(listSearches(), [' new.js', ' new.js']);
});

test('a saved search follows every way in which the files change', () => {
  using box = new Sandbox();
  const line = "import 'kit';\n";
  const repo = box
    .repo()
    .write({ 'a.js': line, 'b.js': line, 'c.js': '', '.git/decide/keep': '' })
    .commit('Start');
  const opened = openRepository(repo.dir, box.env);
  const steps: [change: () => unknown, found: string][] = [
    [() => {}, 'a.js b.js'],
    [() => repo.write({ 'a.js': '', '*.js': line }), '*.js b.js'],
    [() => repo.git('checkout', 'a.js'), '*.js a.js b.js'],
    [() => repo.write({ '*.js': null, 'b.js': null, 'c.js': line }).commit('Move'), 'a.js c.js'],
    [() => repo.git('reset', '-q', '--hard', 'HEAD~'), 'a.js b.js'],
  ];
  for (const [change, found] of steps) {
    change();
    assert.is(
      grepLines(opened, ['kit'], ['import'])
        .map(({ path }) => path)
        .join(' '),
      found,
    );
  }
});

test('an init that runs out of time says so, and the next review goes on, once', async () => {
  using box = new Sandbox();
  const repo = dependOn(box.repo(), ['moment'], 'Start');
  dependOn(repo, ['dayjs'], 'Replace moment with dayjs\n\nIts dates are mutable.');
  const discovered = await discover(repo.workspace(), { withinMs: 0 });
  const result = {
    dryRun: false,
    changes: [],
    hosts: [],
    fetched: null,
    adr: [],
    imported: null,
    discovered,
    next: [],
  };
  assert.match(
    briefInitText(result, createStyle(false, {}), { report: null, moreFacts: [] }),
    /stopped early.*git decide review/,
  );
  assert.match(repo.decide('review'), 'Use dayjs, not moment');
  const { runs } = traceGitRuns(repo, 'git-decide', 'review');
  assert.not.match(runs.join('\n'), 'ls-files -z --cached --others');
});

test.run();
