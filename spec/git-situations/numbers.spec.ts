import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { mergingTeam } from '../support/merging.js';
import { Sandbox } from '../support/sandbox.js';
import { startTeam } from '../support/team.js';

const PURGE = ['--reason', 'A secret', '--yes'];

test('a purged number is given to no other decision, even by a clone that was offline', () => {
  using box = new Sandbox();
  const { a, join } = startTeam(box);
  const offline = join('offline');
  const { id } = offline.accepted('Made offline');
  a.accepted('Leak');
  assert.match(a.decide('purge', '1', ...PURGE), /gets a new number, and its waivers/);
  assert.is(join('fresh').accepted('Queues').number, 2);
  offline.decide('sync');
  assert.is(offline.json('show', id).number, 2);
});

test('under rulings: merge, a branch that took a purged number is renumbered once it is merged', () => {
  using box = new Sandbox();
  const { lead, branch, merge } = mergingTeam(box);
  const late = branch('late');
  const { id } = late.accepted('Made on a branch');
  lead.accepted('Leak');
  lead.commit('Rule').decide('purge', '2', ...PURGE);
  lead.commit('Purge').git('push', '-q');
  merge(late.commit('Rule'));
  lead.git('pull', '-q');
  assert.equal([lead.json('show', id).number, lead.accepted('Next').number], [3, 4]);
});

test.run();
