import fs from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import type { FileEdit } from '../../lib/agents/protocol/edit.js';
import { predictChanges } from '../../lib/app/agent/changes.js';
import { guard, guardDraft } from '../../lib/app/guard/guard.js';
import { guardPushedCommits } from '../../lib/app/guard/push.js';
import { openProject } from '../../lib/app/open/project.js';
import { guardChanges } from '../../lib/enforce/subject.js';
import { placesIn } from '../support/dates-repo.js';
import { type Folder, Sandbox } from '../support/sandbox.js';

const SQL = 'select 1;\n-- café\n';
const CRLF = SQL.replaceAll('\n', '\r\n');

function repoWith(box: Sandbox, files: Record<string, string>, ...flags: string[]): Folder {
  const repo = box.repo().write({ '.decide.yml': 'guard: deny\n', ...files });
  repo.commit('Start').accepted('Rules', 'Yes', ...flags);
  return repo.commit('Rules');
}

async function blocksEdit(repo: Folder, edit: FileEdit): Promise<boolean> {
  const project = await openProject(repo.workspace());
  const plan = { edits: [edit], files: [], unseen: [], overreaches: [], commands: [] };
  const { violations } = await guardChanges(project, predictChanges(project.repo, plan));
  return violations.length > 0;
}

test('a frozen file keeps its line ends, encoding and mode', async () => {
  using box = new Sandbox();
  const names = ['bom', 'crlf', 'latin', 'mode', 'same', 'wide'];
  const files = Object.fromEntries(names.map((name) => [`old/${name}`, SQL]));
  const repo = repoWith(box, files, '--rule', 'FORBID_PATH: old/**');
  const path = 'old/same';
  assert.ok(await blocksEdit(repo, { kind: 'write', path, content: CRLF }));
  assert.not.ok(await blocksEdit(repo, { kind: 'write', path, content: SQL }));
  const replacements = [{ from: '\n', to: '\r\n', all: true }];
  assert.ok(await blocksEdit(repo, { kind: 'replace', path, replacements }));
  assert.is((await guardDraft(repo.workspace(), { path, content: CRLF })).violations.length, 1);

  repo.write({
    'old/bom': `\ufeff${SQL}`,
    'old/crlf': CRLF,
    'old/latin': Buffer.from(SQL, 'latin1'),
    'old/wide': Buffer.from(`\ufeff${SQL}`, 'utf16le'),
  });
  fs.chmodSync(repo.path('old/mode'), 0o755);
  const expected = names.filter((name) => name !== 'same').map((name) => `old/${name}:1`);
  assert.equal(await placesIn(repo), expected);
  repo.git('add', '-A');
  assert.equal(await placesIn(repo, 'staged'), expected);
  assert.equal(await placesIn(repo.commit('Convert'), { range: 'HEAD~..HEAD' }), expected);
});

test('what the checkout converts is no change to a frozen file', async () => {
  using box = new Sandbox();
  const files = { 'old/a': SQL, 'old/b': CRLF, 'old/c': SQL };
  const repo = repoWith(box, files, '--rule', 'FORBID_PATH: old/**');
  repo.git('config', 'core.autocrlf', 'true');
  repo.git('config', 'core.fileMode', 'false');
  repo.git('config', 'diff.autoRefreshIndex', 'false');
  repo.write({ '.git/info/attributes': 'old/b text\n', 'old/a': CRLF, 'old/b': CRLF });
  fs.chmodSync(repo.path('old/c'), 0o755);
  assert.equal(await placesIn(repo), []);
  assert.not.ok(await blocksEdit(repo, { kind: 'write', path: 'old/a', content: SQL }));
});

test("a merge that joins one side's mode with the other's text has not changed the file", async () => {
  using box = new Sandbox();
  const repo = repoWith(box, { 'old/a': SQL }, '--rule', 'FORBID_PATH: old/**');
  repo.git('switch', '-qc', 'side');
  fs.chmodSync(repo.path('old/a'), 0o755);
  repo.commit('Mode').git('switch', '-q', 'main');
  repo.write({ 'old/a': `${SQL}-- more\n` }).commit('Text');
  repo.git('merge', '--no-commit', 'side');
  assert.equal(await placesIn(repo, 'staged'), []);
});

test('text that cannot be decoded is not checked, and other files are not reported', async () => {
  using box = new Sandbox();
  const rules = ['--rule', 'FORBID_LITERAL: BANNED', '--rule'];
  const repo = repoWith(
    box,
    {},
    ...rules,
    '{kind: FORBID_LITERAL, value: 禁止, include_paths: [ja/**]}',
  );
  const bytes = (text: string) => Buffer.from(text, 'latin1');
  const wide = (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le');
  const doubtful = {
    'appended.txt': Buffer.concat([wide('a\r\n'), bytes('BANNED!\n')]),
    'ja/shift-jis.txt': bytes('\x8b\xd6\x8e\x7e\n'),
    'marked.php': bytes('\xff\xfe<?php BANNED(); ?>'),
    'notes.unknown': bytes('BANNED\n\0\n'),
    'requirements.txt': bytes('leftpad # \0\x01'),
    'utf-32be': bytes('\0\0\xfe\xff\0\0\x01\x07'),
    'utf-32le': bytes('\xff\xfe\0\0B\0\0\0\n\0\0\0'),
  };
  repo.write(doubtful).write({
    'big-endian.txt': wide('BANNED\n').swap16(),
    'empty.txt': wide(''),
    'image.png': bytes('\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01'),
    'ja/wide.txt': wide('こんにちは\r\nありがとう\n'),
    'latin.txt': bytes('caf\xe9 BANNED\n'),
  });
  const { violations, unchecked } = await guard(repo.workspace());
  assert.equal(unchecked.map(({ path }) => path).sort(), Object.keys(doubtful));
  assert.equal(
    violations.map(({ path }) => path),
    ['big-endian.txt', 'latin.txt'],
  );
});

test("upstream's changelog entries are not a branch's own in a fork that is behind", async () => {
  using box = new Sandbox();
  const repo = repoWith(box, {}, '--rule', 'REQUIRE_CHANGE: NEWS', '--path', 'src/**');
  const fetched = (remote: string, branch: string) => {
    repo.git('config', `remote.${remote}.url`, box.root);
    repo.git('update-ref', `refs/remotes/${remote}/${branch}`, 'HEAD');
  };
  const countAtPush = async () => {
    const input = `HEAD ${repo.git('rev-parse', 'HEAD')} refs/heads/work 0\n`;
    const report = await guardPushedCommits(await openProject(repo.workspace()), input);
    return report.violations.length;
  };
  fetched('origin', 'main');
  repo.write({ NEWS: 'Theirs\n' }).commit('Theirs');
  fetched('upstream', 'main');
  repo.write({ 'src/a': 'a\n' }).commit('Mine');
  assert.is(await countAtPush(), 1);
  repo.write({ NEWS: 'Mine\n' }).commit('My entry');
  fetched('origin', 'work');
  repo.write({ 'src/a': 'b\n' }).commit('Follow up');
  assert.is(await countAtPush(), 0);
});

test.run();
