import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Sandbox } from '../support/sandbox.js';
import { startTeam } from '../support/team.js';

const USE = 'import "moment";\n';

test('audit counts the old uses that are left, and those at the first acceptance', () => {
  using box = new Sandbox();
  const { a } = startTeam(box);
  a.write({ 'a.js': USE, 'b.js': USE, 'c.js': USE, 'd.js': USE }).commit('Work').git('push', '-q');
  const commit = a.git('rev-parse', 'HEAD').trim();
  const { id } = a.accepted('Dates', 'date-fns', '--rule', 'FORBID_DEPENDENCY: moment');
  a.accepted('Requests', 'fetch', '--rule', 'FORBID_DEPENDENCY: axios');
  a.git('mv', 'a.js', 'moved.js');
  a.git('rm', '-q', 'b.js');
  a.write({ 'c.js': '1;\n' }).commit('Migrate').git('push', '-q');
  a.decide('amend', id, '--title', 'Calendars', '--accept');
  const count = () =>
    a.json('audit').old_uses.map((uses: any) => [uses.left, uses.at_acceptance, uses.commit]);
  assert.equal(count(), [[2, 4, commit]]);
  a.write({ 'moved.js': '', 'd.js': '' });
  assert.equal(count(), [[0, 4, commit]]);
  assert.match(a.decide('audit'), /Calendars +0 left; 4 at acceptance/);
});

test.run();
