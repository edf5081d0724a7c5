import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { UserError } from '../domain/errors.js';
import { readOrNull } from '../system/files.js';
import { buildShellCall } from '../system/shell.js';
import { configValue } from './checkout.js';
import type { Repository } from './repository.js';
import { runProgram } from './run.js';

export interface SigningKey {
  /** The key's type and base64 text. */
  publicKey: string;
  /** Null where only ssh-agent holds the key. */
  file: string | null;
}

const FILES_PER_CALL = 200;
export const SIGNING_HINT =
  'Run `git config gpg.format ssh` and `git config user.signingKey ~/.ssh/id_ed25519.pub`.';

/** Returns the type and base64 text of the OpenSSH public key in `text`, without its comment. */
export function extractPublicKey(text: string): string | null {
  const match = /(?:^|\s|::)((?:ssh|ecdsa|sk)-[\w@.-]+)\s+(AAAA[\w+/]+=*)/.exec(text);
  return match ? `${match[1]} ${match[2]}` : null;
}

/** Returns the SSH key that git would sign a commit with. */
export function findSigningKey(repo: Repository): SigningKey | null {
  const setting = configValue(repo, 'user.signingkey') ?? runDefaultKeyCommand(repo);
  if (setting === null) return null;
  const literal = extractPublicKey(setting);
  if (literal) return { publicKey: literal, file: null };
  const file = path.resolve(repo.cwd, expandConfigPath(repo, 'user.signingkey', setting));
  if (!fs.existsSync(file)) return null;
  const publicKey =
    extractPublicKey(`${readOrNull(file)}\n${readOrNull(`${file}.pub`)}`) ??
    extractPublicKey(runProgram(repo, 'ssh-keygen', ['-y', '-f', file]).stdout.toString());
  return publicKey === null ? null : { publicKey, file };
}

/** Asks git to expand `~`, `~user` or `%(prefix)` at the start of a path in its config. */
function expandConfigPath(repo: Repository, name: string, setting: string): string {
  if (!/^(?:~|%\(prefix\)|:\(optional\))/.test(setting)) return setting;
  const { ok, stdout } = runProgram(repo, 'git', ['config', '-z', '--type=path', '--get', name]);
  return ok ? stdout.toString().slice(0, -1) : setting;
}

function runDefaultKeyCommand(repo: Repository): string | null {
  const command = configValue(repo, 'gpg.ssh.defaultkeycommand');
  return (
    command &&
    extractPublicKey(runProgram(repo, ...buildShellCall(repo.env, command)).stdout.toString())
  );
}

/** Returns one base64 signature for each text. */
export function signTexts(
  repo: Repository,
  key: SigningKey,
  namespace: string,
  texts: string[],
): string[] {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'git-decide-sign-'));
  const save = (name: string, text: string): string => {
    fs.writeFileSync(path.join(folder, name), text);
    return path.join(folder, name);
  };
  try {
    const keyFile = key.file ?? save('key.pub', `${key.publicKey}\n`);
    const files = texts.map((text, index) => save(String(index), text));
    // ssh-keygen takes many files and asks for a passphrase once; other signers take one.
    const setting = configValue(repo, 'gpg.ssh.program');
    const program = setting && expandConfigPath(repo, 'gpg.ssh.program', setting);
    const step = program === null ? FILES_PER_CALL : 1;
    for (let start = 0; start < files.length; start += step) {
      const args = [
        '-Y',
        'sign',
        '-n',
        namespace,
        '-f',
        keyFile,
        ...files.slice(start, start + step),
      ];
      const { ok, stderr } = runProgram(repo, program ?? 'ssh-keygen', args);
      if (!ok) throw new UserError('signing', `Could not sign: ${stderr}`, { hint: SIGNING_HINT });
    }
    return files.map((file) => `${readOrNull(`${file}.sig`) ?? ''}`.replace(/-----.*|\s/g, ''));
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
}
