import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { UserError } from '../../../domain/errors.js';
import { type Env, runProgram } from '../../../git/run.js';
import type { Workspace } from '../../../project/workspace.js';
import { capitalise } from '../../../prose/text.js';
import { writeAtomically } from '../../../system/files.js';
import { quoteForShell } from '../../../system/shell.js';

export type Person = 'alice' | 'bob';

interface RunOptions {
  input?: string;
  /** The exit code that the demo expects. */
  expect?: number;
}

/** A scratch folder with its own HOME, where none of the user's settings, hooks or keys apply. */
export class Stage {
  readonly root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'git-decide-demo-')));
  readonly #env: Env;

  constructor({ env, program }: Workspace, hasColour: boolean) {
    const bin = path.join(this.root, 'bin');
    const script = `#!/bin/sh\nexec ${quoteForShell(program.node)} ${quoteForShell(program.bin)} "$@"\n`;
    writeAtomically(path.join(bin, 'git-decide'), script, { mode: 0o755 });
    this.#env = {
      HOME: this.root,
      PATH: [bin, env.PATH].join(path.delimiter),
      GIT_CONFIG_NOSYSTEM: '1',
      GIT_EXEC_PATH: env.GIT_EXEC_PATH,
      FORCE_COLOR: hasColour ? '1' : undefined,
    };
  }

  path(who: Person, file = ''): string {
    return path.join(this.root, who, file);
  }

  write(who: Person, file: string, text: string): void {
    writeAtomically(this.path(who, file), text);
  }

  /** Runs git in that person's clone, and returns all that it printed. */
  git(who: Person, args: string[], { input, expect = 0 }: RunOptions = {}): string {
    fs.mkdirSync(this.path(who), { recursive: true });
    const place = { cwd: this.path(who), env: { ...this.#env, ...identityEnv(who) } };
    const { code, stdout, stderr } = runProgram(place, 'git', args, { input });
    const printed = `${stdout.toString().trimEnd()}\n${stderr}`.trim();
    if (code === expect) return printed;
    throw new UserError(
      'git',
      `The demo stopped: git ${args.slice(0, 2).join(' ')} exited ${code}.\n${printed}`,
      {
        hint: `It has to run programs from ${os.tmpdir()}. TMPDIR names another folder.`,
      },
    );
  }

  remove(): void {
    fs.rmSync(this.root, { recursive: true, force: true, maxRetries: 3 });
  }
}

function identityEnv(who: Person): Env {
  const name = capitalise(who);
  const email = `${who}@example.com`;
  return {
    GIT_AUTHOR_NAME: name,
    GIT_AUTHOR_EMAIL: email,
    GIT_COMMITTER_NAME: name,
    GIT_COMMITTER_EMAIL: email,
  };
}
