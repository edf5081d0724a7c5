import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { rfc } from '../support/designs.js';
import { Sandbox } from '../support/sandbox.js';

function vueMirror(box: Sandbox): string {
  const alternatives =
    '# Alternatives\n\n## Use a portal directive\n\nThis was rejected as \u001b[31mimplicit.\n\n## Slot outlets\n\nThey could work.';
  const files = { 'active-rfcs/0025-teleport.md': rfc('Add a teleport component.', alternatives) };
  return box.repo('mirror').write(files).commit('Start').dir;
}

test('try works outside a repository, and check, search and ask then take --in', () => {
  using box = new Sandbox();
  const here = box.folder('plain');
  box.env.XDG_CACHE_HOME = box.folder('cache').dir;
  assert.is(here.attempt(['check', 'teleport', '--in', 'vue']).code, 2);
  assert.match(
    here.decide('try', 'vue', '--from', vueMirror(box)),
    /Indexed 1 Vue RFC:[\s\S]*mcpServers/,
  );
  assert.ok(box.folder('cache').has('git-decide/upstream/vue.git'));
  const ruled = here.attempt(['check', 'teleport with a portal directive', '--in', 'vue']);
  assert.is(ruled.code, 1);
  assert.match(ruled.stdout, /^Ruled out[\s\S]*vuejs\/rfcs\/blob\/.*#use-a-portal-directive/);
  assert.not.match(ruled.stdout, '\u001b');
  const possible = here.decide('check', 'teleport through slot outlets', '--in', 'vue');
  assert.match(possible, /^Possibly ruled out[\s\S]*Considered "Slot outlets": They could work/);
  for (const command of ['check', 'search', 'ask']) {
    assert.match(
      here.decide(command, 'teleport', '--in', 'vue'),
      /0025-teleport[\s\S]*not approval/,
    );
  }
  assert.match(
    here.attempt(['ask', 'x', '--in', 'vue', '--scope', 'a']).stderr,
    'cannot be used with',
  );
});

test('--connect adds the server and nothing else, and a wrong name fetches nothing', () => {
  using box = new Sandbox();
  const repo = box.repo().write({ '.mcp.json': '{"mcpServers": {"mine": {}}}' }).commit('Start');
  const args = ['try', 'vue', '--from', vueMirror(box), '--connect'];
  assert.is(repo.attempt([...args, 'nobody']).code, 2);
  assert.not(box.home.has('.cache'));
  repo.decide(...args, 'claude');
  assert.equal(Object.keys(JSON.parse(repo.read('.mcp.json')).mcpServers), ['mine', 'git-decide']);
  assert.is(repo.git('status', '--porcelain'), 'M .mcp.json');
  box.folder('plain').decide(...args, 'codex');
  assert.match(box.home.read('.codex/config.toml'), 'git-decide');
});

test.run();
