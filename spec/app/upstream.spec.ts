import fs from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { askUpstream } from '../../lib/app/upstream/ask.js';
import { checkUpstream } from '../../lib/app/upstream/check.js';
import { fetchUpstream } from '../../lib/app/upstream/fetch.js';
import type { UpstreamState } from '../../lib/app/upstream/open.js';
import { searchUpstream } from '../../lib/app/upstream/search.js';
import { toFailure } from '../../lib/domain/errors.js';
import { LIMITS } from '../../lib/domain/limits.js';
import { readMirrorState, saveMirrorState } from '../../lib/store/mirror.js';
import { kep, rfc } from '../support/designs.js';
import { completion, modelServer } from '../support/model-server.js';
import { Sandbox } from '../support/sandbox.js';

const summary = (title: string, text: string) => `# KEP-1: ${title}\n\n## Summary\n\n${text}\n\n`;
const KEPS = {
  ...kep(
    'sig-a/11-ballast',
    'rejected',
    summary('Ballast', 'Pad idle nodes with dummy pods to reserve memory.'),
  ),
  ...kep('sig-a/12-drop-pager', 'rejected', summary('Remove the pager from kubectl', 'It is old.')),
  ...kep(
    'sig-a/13-tide-tables',
    'replaced',
    summary('Tide tables', 'Forecast the load of a node.'),
  ),
  ...kep(
    'sig-a/14-lighthouse',
    'provisional',
    `${summary('Lighthouse', 'Announce a gateway.')}## Alternatives\n\n### Use multicast beacons\n\nThey are too noisy.`,
  ),
  ...kep(
    'sig-b/15-volume-snapshots',
    'implemented',
    `${summary('Avoid stale volume snapshots', 'A controller expires volume snapshots.')}## Design\n\nThe deadline is kept in the status, because clocks drift.\n\n## Alternatives\n\n### Cron jobs\n\nWe could sweep with them. However, a missed run leaks disks.\n\n### Add a reapAfter field\n\nThis was rejected: it cannot be changed.`,
  ),
};

function setUp(files: Record<string, string> = KEPS) {
  const box = new Sandbox();
  const mirror = box.repo('mirror').write(files).commit('Start');
  mirror.git('config', 'uploadpack.allowFilter', 'true');
  const workspace = box.folder('elsewhere').workspace();
  const fetch = (project = 'kubernetes', from = `file://${mirror.dir}`) =>
    fetchUpstream(workspace, { project, from });
  const check = (topic: string, project = 'kubernetes') =>
    checkUpstream(workspace, { project, topic });
  return { box, mirror, workspace, fetch, check, [Symbol.dispose]: () => box[Symbol.dispose]() };
}

const failure = (promise: Promise<unknown>) => promise.then(() => null, toFailure);

test('a rejected proposal and a named alternative are rulings, and nothing else is', async () => {
  using it = setUp();
  const { documents, rejected, alternatives } = await it.fetch();
  assert.equal([documents, rejected, alternatives], [5, 2, 2]);
  const ruledOut = [
    'add ballast to idle nodes',
    'drop the pager from kubectl',
    'expire volume snapshots with cron jobs',
    'add a reapAfter field to snapshots',
  ];
  const open = [
    'use the pager in kubectl',
    'use cron jobs',
    'send invoices with cron jobs',
    'expire volume snapshots with a controller',
    'keep stale volume snapshots',
    'tide tables',
    'announce a gateway with multicast beacons',
    'rewrite it in COBOL',
  ];
  for (const topic of ruledOut) assert.is((await it.check(topic)).verdict, 'ruled_out', topic);
  for (const topic of open) assert.is((await it.check(topic)).verdict, 'no_recorded_ruling', topic);
});

test('a source that speaks against the topic never stands under "no ruling" alone', async () => {
  using it = setUp();
  await it.fetch();
  const topics = {
    'reserve memory on idle nodes with dummy pods': /Its status is "rejected"/,
    'sweep old volume snapshots on a schedule': /Cron jobs/,
  };
  for (const [topic, source] of Object.entries(topics)) {
    const { verdict, possibly_ruled_out, sources } = await it.check(topic);
    assert.equal([verdict, possibly_ruled_out], ['no_recorded_ruling', true], topic);
    assert.match(sources[0]?.text ?? '', source);
  }
  for (const topic of ['expire volume snapshots with a controller', 'rewrite it in COBOL']) {
    assert.is((await it.check(topic)).possibly_ruled_out, false, topic);
  }
});

test('an index that an earlier version made asks to be made again', async () => {
  using it = setUp();
  const { folder, coverage } = await it.fetch();
  assert.not.match(coverage.note, 'earlier version');
  saveMirrorState(folder, { ...readMirrorState(folder), reader: undefined } as UpstreamState);
  assert.match((await it.check('ballast')).coverage.note, 'git decide try kubernetes');
});

test("every answer links to the project's own page at the commit, and states its coverage", async () => {
  using it = setUp();
  await it.fetch();
  const commit = it.mirror.git('rev-parse', 'HEAD');
  const page = `https://github.com/kubernetes/enhancements/blob/${commit}/keps/sig-b/15-volume-snapshots/README.md`;
  const project = 'kubernetes';
  const ruling = await it.check('expire volume snapshots with cron jobs');
  const reasoning = await it.check('keep the snapshot deadline in the status');
  const searched = await searchUpstream(it.workspace, { project, query: 'snapshots' });
  const asked = await askUpstream(it.workspace, {
    project,
    question: 'why is the snapshot deadline in the status?',
  });
  assert.equal(
    ruling.sources.map(({ url, binding }) => [url, binding]),
    [[`${page}#cron-jobs`, true]],
  );
  assert.match(ruling.reason, /^kubernetes:15.*leaks disks/);
  assert.equal(
    reasoning.sources.map(({ url, binding }) => [url, binding]),
    [[`${page}#design`, false]],
  );
  assert.is(searched.results[0]?.url, page);
  assert.ok(asked.sources.some(({ url }) => url === `${page}#design`));
  for (const { coverage } of [ruling, reasoning, searched, asked]) {
    assert.is(coverage.commit, commit);
    assert.match(coverage.note, /closed without merging.*not approval/);
  }
});

test('a withdrawn part of an RFC is ruled out, though the RFC proposes it', async () => {
  const banner =
    '## This RFC was previously approved, but part of it later **withdrawn**\n\nThe wick attribute was withdrawn.\n\n';
  using it = setUp({ 'text/7-lanterns.md': banner + rfc('Add lanterns, and a wick attribute.') });
  assert.is((await it.fetch('rust')).documents, 1);
  assert.is((await it.check('use the wick attribute', 'rust')).verdict, 'ruled_out');
  assert.is((await it.check('add lanterns', 'rust')).verdict, 'no_recorded_ruling');
});

test("the user's model writes the answer, and its sources keep their links", async () => {
  using it = setUp();
  using model = await modelServer(() =>
    completion({ sentences: [{ text: 'A controller.', sources: [1] }] }),
  );
  await it.fetch();
  const repo = it.box.repo();
  repo.git('config', 'decide.modelUrl', model.url);
  repo.git('config', 'decide.model', 'small');
  const input = { project: 'kubernetes', question: 'what expires volume snapshots?' };
  const { answer, sources } = await askUpstream({ ...it.workspace, cwd: repo.dir }, input);
  assert.match(answer, 'Written by small');
  assert.match(sources[0]?.url ?? '', '15-volume-snapshots');
});

test('a read never fetches', async () => {
  using it = setUp();
  assert.match((await failure(it.check('ballast')))?.hint ?? '', 'git decide try kubernetes');
  assert.not(it.box.home.has('.cache'));
});

test('only the documents are fetched, without history', async () => {
  using it = setUp({ ...KEPS, 'keps/sig-a/11-ballast/figure.png': 'pixels' });
  it.mirror.commit('Later');
  const { folder } = await it.fetch();
  const objects = it.box.home.git(
    '--git-dir',
    folder,
    'cat-file',
    '--batch-all-objects',
    '--batch-check',
  );
  for (const name of ['HEAD^', 'HEAD:keps/sig-a/11-ballast/figure.png']) {
    assert.not.match(objects, it.mirror.git('rev-parse', name));
  }
});

test('a failed fetch leaves the last index, and a good one replaces it', async () => {
  using it = setUp();
  await it.fetch();
  const before = await it.check('ballast');
  const wrong = it.box.repo('wrong').write({ 'a.md': 'a' }).commit('Start');
  const sources = [wrong.dir, it.box.repo('empty').dir, `${wrong.dir}-gone`];
  for (const from of sources) {
    assert.match((await failure(it.fetch('kubernetes', from)))?.hint ?? '', 'still in use');
    assert.equal(await it.check('ballast'), before);
  }
  it.mirror.write({ 'keps/sig-a/11-ballast': null }).commit('Drop it');
  assert.is((await it.fetch()).documents, 4);
  assert.is((await it.check('ballast')).verdict, 'no_recorded_ruling');
});

test('links and coverage agree after a fetch that was cut off before its last step', async () => {
  using it = setUp();
  const state = `${(await it.fetch()).folder}/decide/mirror`;
  const old = fs.readFileSync(state);
  const commit = it.mirror.commit('Later').git('rev-parse', 'HEAD');
  await it.fetch();
  fs.writeFileSync(state, old);
  const { sources, coverage } = await it.check('ballast');
  assert.is(coverage.commit, commit);
  assert.match(sources[0]?.url ?? '', commit);
});

test('a document over the limit is left out with a warning', async () => {
  const sized = (bytes: number) => rfc('Big.', '```\n').padEnd(bytes, 'x');
  using it = setUp({
    'text/1-under.md': sized(LIMITS.documentBytes),
    'text/2-over.md': sized(LIMITS.documentBytes + 1),
  });
  assert.is((await it.fetch('react')).documents, 1);
  assert.match(it.workspace.notices[0]?.message ?? '', /2-over.*5 MB/);
});

test.run();
