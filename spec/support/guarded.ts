import fs from 'node:fs';
import * as assert from 'uvu/assert';
import type { Folder } from './sandbox.js';

export function forbidMarker(repo: Folder): Folder {
  repo.accepted('Tidy', 'No markers', '--rule', 'FORBID_LITERAL: FIXME');
  return repo;
}

/** Tries to commit what `forbidMarker` forbids, and cleans up. */
export function commitMarker(repo: Folder, env = {}) {
  repo.write({ 'marked.js': 'FIXME;\n' }).git('add', 'marked.js');
  const result = repo.run('git', ['commit', '-m', 'Mark'], { env });
  repo.git('rm', '-qf', 'marked.js');
  return result;
}

export function assertGuarded(repo: Folder, env = {}): void {
  const { code, text } = commitMarker(repo, env);
  assert.is.not(code, 0);
  assert.match(text, 'marked.js:1');
}

/** Every file's mode and bytes, but for git's own and the settings that uninstall keeps. */
export function filesOf(folder: Folder): Record<string, string> {
  const names = fs.readdirSync(folder.dir, { recursive: true, encoding: 'utf8' });
  const described = (name: string) => {
    const stats = fs.lstatSync(folder.path(name));
    return `${stats.mode} ${stats.isFile() ? fs.readFileSync(folder.path(name), 'latin1') : ''}`;
  };
  const kept = names.filter((name) => !/^\.decide\.yml$|^\.git\/(?!hooks|config|info)/.test(name));
  return Object.fromEntries(kept.map((name) => [name, described(name)]));
}
