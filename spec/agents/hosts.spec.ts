import fs from 'node:fs';
import path from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { findHookHost, HOSTS, listHookHosts } from '../../lib/agents/hosts.js';
import { readCall } from '../../lib/agents/protocol/call.js';
import { findUserFolders } from '../../lib/agents/user-folders.js';
import { PACKAGES } from '../hosts/packages.js';
import { PROJECT } from '../support/sandbox.js';

test('each file of lib/agents/hosts is listed once, under its own name', () => {
  const files = fs.readdirSync(path.join(PROJECT, 'lib/agents/hosts'));
  assert.equal(HOSTS.map(({ name }) => `${name}.ts`).sort(), files.sort());
});

test('a host has a file for hooks exactly where it has hooks', () => {
  for (const { name, hooks, script, project, user } of HOSTS) {
    for (const files of [user(findUserFolders({ HOME: '/home' })), ...(project ? [project] : [])])
      assert.is(files.hooks !== null, (hooks ?? script) !== null, name);
  }
});

test('a host names only hosts that call hooks', () => {
  for (const { name, hooks, protocol } of listHookHosts()) {
    for (const other of [
      hooks?.flag ?? name,
      protocol.runsAs,
      ...Object.keys(protocol.borrowedHooks),
    ])
      assert.is(findHookHost(other).name, other);
  }
});

test("each tool that a host's matcher selects is one that the guard reads", () => {
  for (const host of listHookHosts()) {
    for (const tool_name of host.hooks?.matcher.split('|') ?? [])
      assert.ok(readCall(JSON.stringify({ tool_name }), 'guard', host).action, tool_name);
  }
});

test('the manual gives the version of each host that is run', () => {
  const page = fs.readFileSync(path.join(PROJECT, 'docs/agents.md'), 'utf8');
  for (const [, version] of Object.values(PACKAGES)) assert.match(page, `| ${version} |`);
});

test.run();
