import { createHash } from 'node:crypto';
import type { Folder, Sandbox } from './sandbox.js';

/** A bare remote, and a first clone that has run `init` and pushed. */
export function startTeam(box: Sandbox, ...initFlags: string[]) {
  const remote = box.repo('remote.git', '--bare', ...initFlags);
  remote.git('config', 'uploadpack.allowFilter', 'true');
  const a = box.repo('a', ...initFlags).write({ 'src/app.js': 'export const one = 1;\n' });
  a.git('remote', 'add', 'origin', `file://${remote.dir}`);
  a.decide('init');
  a.commit('Start').git('push', '-q', '-u', 'origin', 'main');
  const join = (name: string, ...cloneFlags: string[]): Folder => {
    const clone = box.clone(remote, name, ...cloneFlags);
    clone.decide('init');
    return clone;
  };
  return { remote, a, join };
}

export function eventFiles(repo: Folder, ref = 'refs/decisions/log'): string[] {
  return repo.git('ls-tree', '-r', '--name-only', ref).split('\n').filter(Boolean);
}

export function readEvents(repo: Folder) {
  return eventFiles(repo).map((file) => ({
    id: file.slice(3, -5),
    ...JSON.parse(repo.git('show', `refs/decisions/log:${file}`)),
  }));
}

/** Adds a file to the log as another program would, and gives its id. */
export function plantEvent(repo: Folder, event: object | string, name?: string): string {
  const text = typeof event === 'string' ? event : JSON.stringify(event);
  const id = name ?? createHash('sha256').update(text).digest('hex');
  const env = { GIT_INDEX_FILE: `${repo.box.root}/plant-index` };
  const blob = repo.must('git', ['hash-object', '-w', '--stdin'], { input: text });
  repo.must('git', ['read-tree', 'refs/decisions/log'], { env });
  const entry = `100644,${blob},${id.slice(0, 2)}/${id}.json`;
  repo.must('git', ['update-index', '--add', '--cacheinfo', entry], { env });
  commitToLog(repo, repo.must('git', ['write-tree'], { env }));
  return id;
}

export function commitToLog(repo: Folder, tree: string): void {
  const commit = repo.git('commit-tree', '-p', 'refs/decisions/log', '-m', 'By hand', tree);
  repo.git('update-ref', 'refs/decisions/log', commit);
}

/** Gives the repository's user an SSH signing key, and returns the path of its public half. */
export function giveKey(repo: Folder, name: string, ...type: string[]): string {
  const file = `${repo.box.root}/${name}-key`;
  repo.must('ssh-keygen', [
    '-q',
    '-N',
    '',
    '-C',
    name,
    '-f',
    file,
    '-t',
    ...(type.length ? type : ['ed25519']),
  ]);
  repo.git('config', 'gpg.format', 'ssh');
  repo.git('config', 'user.signingKey', `${file}.pub`);
  repo.git('config', 'user.name', name);
  return `${file}.pub`;
}

/** Every object that some ref leads to, as text. */
export function reachableText(repo: Folder): string {
  const ids = repo.git('rev-list', '--objects', '--all', '--no-object-names');
  return repo.must('git', ['cat-file', '--batch'], { input: `${ids}\n` });
}
