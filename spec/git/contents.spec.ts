import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { readChanges } from '../../lib/git/changes/contents.js';
import { listStagedEdits } from '../../lib/git/changes/edits.js';
import { readStoredEdits } from '../../lib/git/changes/trees.js';
import { batchBySize } from '../../lib/git/objects.js';
import { openRepository } from '../../lib/git/repository.js';
import { Sandbox } from '../support/sandbox.js';

const MB = 1024 * 1024;

test('a batch stays within its bytes, and a larger object goes alone', () => {
  const objects = [0, 6, 4, 1, 30, 0, 2].map((size, at) => ({ oid: `${at}`, size }));
  assert.equal(batchBySize(objects, 10), [['0', '1', '2'], ['3'], ['4'], ['5', '6']]);
});

test('text among more binaries than one batch holds is read whole', () => {
  using box = new Sandbox();
  const repo = box.repo().write({
    ...Object.fromEntries([1, 2, 3].map((n) => [`${n}.png`, Buffer.alloc(3 * MB + n)])),
    '2.txt': 'x'.repeat(3 * MB),
    'a.js': 'last\n',
    'huge.txt': 'x'.repeat(6 * MB),
  });
  repo.git('add', '-A');
  const opened = openRepository(repo.dir, box.env);
  assert.equal(
    readChanges(opened, listStagedEdits(opened)).map(
      ({ after, opaque }) => opaque ?? after?.length,
    ),
    ['binary', 'binary', 3 * MB, 'binary', 5, 'too-large'],
  );
});

test('a tree gives what is staged, whether or not it was read along with the changes', async () => {
  using box = new Sandbox();
  const repo = box.repo().write({ 'a.json': 'staged', 'b.json': 'staged too', 'empty.json': '' });
  repo.git('add', '-A');
  const opened = openRepository(repo.write({ 'a.json': 'on disk' }).dir, box.env);
  const likely = ['absent.json', 'line\nbreak', 'a.json', 'empty.json'];
  const staged = { commit: null, edits: listStagedEdits(opened) };
  const { tree } = readStoredEdits(opened, [staged], () => likely)(staged);
  assert.equal(await Promise.all([...likely, 'b.json'].map(tree.read)), [
    null,
    null,
    'staged',
    '',
    'staged too',
  ]);
});

test.run();
