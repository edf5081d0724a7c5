import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { list } from '../../lib/app/read/list.js';
import { propose } from '../../lib/app/record/propose.js';
import { accept, reject } from '../../lib/app/record/rulings.js';
import { Sandbox } from '../support/sandbox.js';
import { eventFiles, startTeam } from '../support/team.js';

const ACTIONS = ['write', 'write', 'rule', 'rule', 'push', 'push', 'pull', 'prune', 'delete'];

test('five clones that write, push, pull and prune at random end with every event', async () => {
  using box = new Sandbox();
  const { a, remote, join } = startTeam(box);
  const clones = [a, ...['b', 'c', 'd', 'e'].map((name) => join(name))];
  const written = new Set();
  const script = fc.sample(fc.tuple(fc.nat(4), fc.constantFrom(...ACTIONS), fc.boolean()), {
    seed: 1225,
    numRuns: 80,
    unbiased: true,
  });
  for (const [step, [who, action, yes]] of script.entries()) {
    const clone = clones[who];
    const workspace = clone.workspace();
    if (action === 'write')
      await propose(workspace, [{ fields: { title: `Step ${step}`, chosen: 'x' } }], {
        accept: yes,
      });
    if (action === 'rule') {
      const ids = (await list(workspace, { status: 'proposed' })).slice(0, 1).map(({ id }) => id);
      await (yes ? accept : reject)(workspace, { ids, reason: 'By chance' });
    }
    if (action === 'push' || action === 'pull') clone.git(action, '-q');
    if (action === 'prune') clone.git('fetch', '-q', '--prune', '--force');
    if (action === 'delete' && yes) remote.git('update-ref', '-d', 'refs/decisions/log');
    for (const file of eventFiles(clone)) written.add(file);
  }
  for (const action of ['push', 'pull']) for (const clone of clones) clone.git(action, '-q');
  const records = a.json('list');
  assert.ok(written.size > 25, `only ${written.size} events`);
  for (const clone of clones) {
    const held = new Set(eventFiles(clone));
    assert.equal(
      [...written].filter((file) => !held.has(file as string)),
      [],
    );
    assert.equal(clone.json('list'), records);
  }
  const numbers = records.flatMap(({ number }) => number ?? []);
  assert.is(new Set(numbers).size, numbers.length);
});

test.run();
