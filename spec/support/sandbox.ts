import { spawn, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { createWorkspace, type Workspace } from '../../lib/project/workspace.js';
import { needs, needsGit } from './needs.js';

export const PROJECT = fileURLToPath(new URL('../..', import.meta.url));
export const BIN = path.join(PROJECT, 'bin/git-decide.cjs');

type RunOptions = { input?: string | Buffer; env?: Record<string, string | undefined> };

const OUTSIDE_PROGRAMS = ['tmux', 'script', 'ssh-keygen', 'ps', 'setpriv', 'bash'];

const GIT_CONFIG = `[user]
name = Dev
email = dev@example.com
[init]
defaultBranch = main
[pull]
rebase = true
`;

/** A scratch HOME with `git-decide` on its PATH, and an environment built from nothing. */
export class Sandbox {
  readonly root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'git-decide-spec-')));
  readonly home = this.folder('home').write({ '.gitconfig': GIT_CONFIG });
  readonly env: Record<string, string> = {
    HOME: this.home.dir,
    PATH: `${this.home.dir}/bin:${process.env.PATH}`,
    LANG: 'C.UTF-8',
    GIT_CONFIG_NOSYSTEM: '1',
  };

  constructor() {
    this.home.script('bin/git-decide', `exec "${process.execPath}" "${BIN}" "$@"`);
  }

  /** From now on, `git` is this release or a later one. */
  useGit(release: string): void {
    this.home.script('bin/git', `exec "${needsGit(release)}" "$@"`);
  }

  folder(name: string): Folder {
    return new Folder(this, path.join(this.root, name));
  }

  repo(name = 'repo', ...initFlags: string[]): Folder {
    const repo = this.folder(name);
    repo.git('init', '-q', ...initFlags);
    return repo;
  }

  clone(source: Folder, name: string, ...flags: string[]): Folder {
    const repo = this.folder(name);
    repo.git('clone', '-q', ...flags, `file://${source.dir}`, '.');
    return repo;
  }

  [Symbol.dispose]() {
    fs.rmSync(this.root, { recursive: true, force: true, maxRetries: 5 });
  }
}

export class Folder {
  constructor(
    readonly box: Sandbox,
    readonly dir: string,
  ) {
    fs.mkdirSync(dir, { recursive: true });
  }

  path(name: string): string {
    return path.join(this.dir, name);
  }

  at(name: string): Folder {
    return new Folder(this.box, this.path(name));
  }

  /** For calling a use case in this process. */
  workspace(via: Workspace['via'] = 'cli', env: RunOptions['env'] = {}): Workspace {
    return { ...createWorkspace(via, BIN, this.dir), env: { ...this.box.env, ...env } };
  }

  /** Returns whatever happened. `text` is both streams. A program that is missing skips the test. */
  run(command: string, args: string[], { input = '', env = {} }: RunOptions = {}) {
    if (OUTSIDE_PROGRAMS.includes(command)) needs(command);
    const { status, stdout, stderr } = spawnSync(command, args, {
      cwd: this.dir,
      env: { ...this.box.env, ...env },
      input,
      encoding: 'utf8',
      maxBuffer: 2 ** 30,
      timeout: 180_000,
    });
    return { code: status, stdout, stderr, text: stdout + stderr };
  }

  /** Demands exit 0, and returns stdout. */
  must(command: string, args: string[], options?: RunOptions): string {
    const { code, stdout, text } = this.run(command, args, options);
    if (code !== 0) throw new Error(`${args.join(' ')} exited ${code}: ${text}`);
    return stdout.trim();
  }

  git(...args: string[]): string {
    return this.must('git', args);
  }

  decide(...args: string[]): string {
    return this.must(process.execPath, [BIN, ...args]);
  }

  attempt(args: string[], options?: RunOptions) {
    return this.run(process.execPath, [BIN, ...args], options);
  }

  start(...args: string[]) {
    return spawn(process.execPath, [BIN, ...args], { cwd: this.dir, env: this.box.env });
  }

  /** Takes exit 0 or 1. */
  json(...args: string[]) {
    const { code, stdout, text } = this.attempt([...args, '--json']);
    if (code !== 0 && code !== 1) throw new Error(`${args.join(' ')} exited ${code}: ${text}`);
    return JSON.parse(stdout);
  }

  proposed(title: string, chosen = 'Yes', ...flags: string[]) {
    return this.json('propose', '--title', title, '--chosen', chosen, ...flags);
  }

  accepted(title: string, chosen = 'Yes', ...flags: string[]) {
    return this.proposed(title, chosen, ...flags, '--accept');
  }

  titles(): string[] {
    return this.json('list')
      .map((record: { title: string }) => record.title)
      .sort();
  }

  tip(ref = 'refs/decisions/log'): string {
    return this.git('for-each-ref', '--format=%(objectname)', ref);
  }

  /** Null deletes the file. */
  write(files: Record<string, string | Uint8Array | null>): this {
    for (const [name, content] of Object.entries(files)) {
      fs.mkdirSync(path.dirname(this.path(name)), { recursive: true });
      if (content === null) fs.rmSync(this.path(name), { recursive: true });
      else fs.writeFileSync(this.path(name), content);
    }
    return this;
  }

  script(name: string, body: string): this {
    this.write({ [name]: `#!/bin/sh\n${body}\n` });
    fs.chmodSync(this.path(name), 0o755);
    return this;
  }

  read(name: string): string {
    return fs.readFileSync(this.path(name), 'utf8');
  }

  has(name: string): boolean {
    return fs.existsSync(this.path(name));
  }

  commit(message: string, ...flags: string[]): this {
    this.git('add', '-A');
    this.git('commit', '-q', '--allow-empty', '-m', message, ...flags);
    return this;
  }
}
