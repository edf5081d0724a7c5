import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Sandbox } from '../support/sandbox.js';

test('a rule for agents says that it needs their hooks, and rules its command out', () => {
  using box = new Sandbox();
  const repo = box.repo().commit('Start');
  repo.decide('init', '--hosts', 'none');
  const agentsCheck = () => repo.json('doctor').checks.find(({ name }) => name === 'agents');
  assert.is(agentsCheck().status, 'ok');
  const rule = ['--rule', 'FORBID_COMMAND: npm install', '--accept'];
  assert.match(repo.decide('propose', 'Packages', '--chosen', 'yarn', ...rule), 'only an agent');
  assert.is(agentsCheck().status, 'warn');
  assert.match(agentsCheck().message, 'ADR-001');
  assert.equal(
    ['npm install', 'publish to npm'].map((topic) => repo.json('check', topic).verdict),
    ['ruled_out', 'not_ruled_out'],
  );
});

test.run();
