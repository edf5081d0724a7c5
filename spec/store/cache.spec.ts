import fs from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { openProject } from '../../lib/app/open/project.js';
import { search } from '../../lib/app/questions/search.js';
import { list } from '../../lib/app/read/list.js';
import { propose } from '../../lib/app/record/propose.js';
import { deprecate } from '../../lib/app/record/rulings.js';
import { loadSnapshot } from '../../lib/store/cache/snapshot.js';
import { Sandbox } from '../support/sandbox.js';

const record = (workspace, at) =>
  propose(
    workspace,
    [{ fields: { title: `Topic${at} of queues`, chosen: 'x', rules: [`FORBID_PATH: a${at}/**`] } }],
    { accept: true },
  );

async function everything(workspace) {
  const project = await openProject(workspace);
  const counts = await project.read((catalog) => [
    ['decisions', 'accepted', 'rules'].map((name) => catalog.count(name)),
    catalog
      .findByGuardKeys(['r:/a1', 'r:/a3'])
      .map(({ title }) => title)
      .sort(),
  ]);
  const { results } = await search(workspace, { query: 'topic5 queues', limit: 1 });
  return [await list(workspace), counts, results];
}

function cacheFiles(repo) {
  const folder = repo.path('.git/decide/cache');
  return fs
    .readdirSync(folder, { recursive: true })
    .map((name) => `${folder}/${name}`)
    .filter((file) => fs.statSync(file).isFile());
}

test('a cache that grew write by write answers as a new one does, from few segments', async () => {
  using box = new Sandbox();
  const repo = box.repo();
  const workspace = repo.workspace();
  for (let at = 1; at <= 24; at++) {
    await record(workspace, at);
    if (at % 3 === 0) await deprecate(workspace, { ids: [String(at - 2)] });
  }
  const grown = await everything(workspace);
  const project = await openProject(workspace);
  const segments = loadSnapshot(project.log).segments.length;
  assert.ok(segments <= 4, `${segments} segments`);
  assert.equal(grown[1], [[24, 16, 16], ['Topic3 of queues']]);
  repo.write({ '.git/decide': null });
  assert.equal(await everything(workspace), grown);
});

test('no damage to any cache file changes an answer', async () => {
  using box = new Sandbox();
  const repo = box.repo().write({ '.decide.yml': 'log: l-1\n' });
  const workspace = repo.workspace();
  for (let at = 1; at <= 6; at++) await record(workspace, at);
  const expected = await everything(workspace);
  const flipped = (share) => (bytes) =>
    bytes.map((byte, at) => (at === Math.floor(bytes.length * share) ? byte ^ 1 : byte));
  const damages = [
    () => '',
    (bytes) => bytes.subarray(0, bytes.length >> 1),
    (bytes) => Buffer.alloc(bytes.length),
    ...[0.1, 0.5, 0.62, 0.8, 0.9, 0.99].map(flipped),
  ];
  for (const damage of damages) {
    for (const isHit of [
      (file) => /manifest|checkout|settings/.test(file),
      (file) => !/manifest/.test(file),
    ]) {
      for (const file of cacheFiles(repo).filter(isHit))
        fs.writeFileSync(file, damage(fs.readFileSync(file)));
      assert.equal(await everything(workspace), expected);
    }
  }
});

test('where the cache cannot be written, reads and writes still work', async () => {
  using box = new Sandbox();
  const repo = box.repo().write({ '.git/decide/cache': 'a file in the way' });
  await record(repo.workspace(), 1);
  assert.equal(repo.titles(), ['Topic1 of queues']);
});

test('a change of git config is seen at once', async () => {
  using box = new Sandbox();
  const repo = box.repo();
  for (const name of ['One', 'Two', 'Six']) {
    repo.git('config', '--global', 'user.name', name);
    assert.is((await record(repo.workspace(), name))[0].decision.proposal.by?.name, name);
    await list(repo.workspace());
  }
});

test.run();
