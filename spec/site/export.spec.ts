import fs from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { exportSite } from '../../lib/app/read/export-site.js';
import { findWebPages } from '../../lib/git/web-pages.js';
import { mergingTeam } from '../support/merging.js';
import { type Folder, Sandbox } from '../support/sandbox.js';
import { plantEvent } from '../support/team.js';

const exported = (repo: Folder) => exportSite(repo.workspace(), { folder: '../site' });

function contentsOf(site: Folder): Record<string, string> {
  const names = fs.readdirSync(site.dir, { recursive: true, encoding: 'utf8' });
  const files = names.filter((name) => fs.statSync(site.path(name)).isFile());
  return Object.fromEntries(files.map((name) => [name, site.read(name)]));
}

const textOf = (site: Folder) => Object.values(contentsOf(site)).join('\n');

test("a second export removes what was purged, and leaves others' files", async () => {
  using box = new Sandbox();
  const theirs = { CNAME: 'a', 'decisions/notes.html': 'b', 'pictures/0123456789abcdef.png': 'c' };
  const site = box.folder('site').write(theirs);
  const repo = box.repo().write({
    'adr/0001-zebra.md': '# Zebra\n\nStatus: accepted\n\n## Decision\n\nStripes. ![a](a.gif)\n',
    'adr/a.gif': 'GIF89a zebra',
  });
  repo.commit('Start').decide('import', 'adr');
  const kept = repo.accepted('Dates');
  assert.is((await exported(repo)).files.length, 2);
  assert.match(textOf(site), 'GIF89a zebra');
  site.write({ 'index.html': site.read('index.html').replaceAll('\n', '\r\n') });

  repo.decide('purge', '1', '--reason', 'Private', '--yes');
  const { files, removed } = await exported(repo);
  assert.equal(files, [{ id: kept.id, file: `decisions/${kept.id}.html` }]);
  assert.is(removed.length, 2);
  assert.not.match(textOf(site), /zebra/i);
  for (const [name, text] of Object.entries(theirs)) assert.is(site.read(name), text);
});

test('by pull request, it marks what is not merged, what has no file, and a broken file', async () => {
  using box = new Sandbox();
  const { lead, id } = mergingTeam(box);
  const site = box.folder('site');
  const by = { name: 'Dev', email: 'dev@example.com', via: 'cli' };
  plantEvent(lead, {
    v: 1,
    type: 'waived',
    decision: id,
    after: [],
    paths: ['**'],
    reason: 'x',
    by,
  });
  await exported(lead);
  assert.match(site.read(`decisions/${id}.html`), 'Not counted: it has no merged file');
  assert.not.match(textOf(site), /Not merged yet|may be incomplete/);
  lead.write({ 'docs/rulings/a.md': 'Mine\n' }).decide('deprecate', id);
  await exported(lead);
  assert.match(site.read(`decisions/${id}.html`), /may be incomplete.*<b>Not merged yet/s);
  assert.match(site.read('timeline.html'), 'Not merged yet');
});

test('a file that someone wrote or edited stops the export, or stays with a warning', () => {
  using box = new Sandbox();
  const [repo, site] = [box.repo(), box.folder('site').write({ 'index.html': 'Mine' })];
  const { id } = repo.accepted('Dates');
  const run = () => repo.attempt(['export', '../site', '--format', 'html']);
  assert.match(run().stderr, 'index.html has content that export did not write');
  assert.equal(contentsOf(site), { 'index.html': 'Mine' });

  site.write({ 'index.html': null });
  assert.is(run().code, 0);
  const page = `decisions/${id}.html`;
  site.write({ [page]: site.read(page).replace('<h1>', '<h1>My ') });
  assert.is(run().code, 2);
  repo.decide('purge', id, '--reason', 'Private', '--yes');
  assert.match(run().stderr, `${page} is the page of a decision that is gone`);
  assert.match(site.read(page), '<h1>My ');
  assert.match(site.read('index.html'), 'No decisions yet');
});

test("a proposal that stays in this clone, an address and a remote's password are not published", async () => {
  using box = new Sandbox();
  const repo = box.repo().write({ 'chat.md': "User: Let's use Zebra instead of Okapi.\n" });
  repo.git('remote', 'add', 'origin', 'https://dev:hunter2@github.com/example/shop.git');
  repo.decide('trace', 'submit', 'chat.md');
  repo.accepted('Dates');
  assert.equal(
    repo.json('list').map(({ local }) => local),
    [false, true],
  );
  await exported(repo);
  const text = textOf(box.folder('site'));
  assert.match(text, 'Dates · shop');
  assert.not.match(text, /zebra|okapi|hunter2|dev@example/i);
});

test('a clone that lacks the log does not write an empty site', () => {
  using box = new Sandbox();
  const repo = box.repo();
  repo.decide('init');
  const clone = box.clone(repo.commit('Start'), 'clone');
  const { code, stderr } = clone.attempt(['export', 'site', '--format', 'html']);
  assert.equal([code, clone.has('site')], [2, false]);
  assert.match(stderr, 'git decide sync');
});

test('a ruling on an amendment is not shown as one on the decision', async () => {
  using box = new Sandbox();
  const repo = box.repo();
  const { id } = repo.accepted('Dates', 'date-fns');
  repo.decide('amend', id, '--chosen', 'luxon');
  repo.decide('reject', id, '--reason', 'Too large');
  await exported(repo);
  const page = box
    .folder('site')
    .read(`decisions/${id}.html`)
    .replace(/<[^>]*>/g, '');
  assert.match(page, 'Amendment rejected by Dev: Too large');
  assert.not.match(page, /Rejected by|Chosen\s*luxon/);
});

test('only a known forge is linked to, from any form of its URL', () => {
  for (const url of [
    'git@github.com:a/b.git',
    'https://u:p@github.com/a/b/',
    'ssh://git@github.com:22/a/b',
  ])
    assert.is(findWebPages(url)?.file('c d#.md'), 'https://github.com/a/b/blob/HEAD/c%20d%23.md');
  assert.is(
    findWebPages('git@gitlab.com:a/b/c.git')?.commit('1f'),
    'https://gitlab.com/a/b/c/-/commit/1f',
  );
  for (const url of ['', '/srv/github.com/a/b', 'https://git.example.com/a/b'])
    assert.is(findWebPages(url), null);
});

test.run();
