import fs from 'node:fs';
import path from 'node:path';
import { isUserError } from '../domain/errors.js';
import { SETTINGS_FILE, type Settings } from '../domain/settings.js';
import { readObjects } from '../git/objects.js';
import type { Repository } from '../git/repository.js';
import { readChecked, writeChecked } from '../system/checked-file.js';
import { decodeText } from '../system/encoding.js';
import { readOrNull } from '../system/files.js';
import { cachePath } from '../system/state-files.js';

export interface ReadSettings {
  settings: Settings;
  /** What was ignored, such as a misspelt key. */
  warnings: string[];
  /** Set where these are the settings of an earlier commit, since the file is broken. */
  fault?: string;
}

/** The working tree's `.decide.yml`, or null if there is none. */
export async function workingSettings(repo: Repository): Promise<ReadSettings | null> {
  const bytes = repo.root === null ? null : readOrNull(path.join(repo.root, SETTINGS_FILE));
  if (bytes === null) return null;
  return remembered(repo, bytes.toString('latin1'), () => parse(bytes, SETTINGS_FILE));
}

export interface CommittedOptions {
  /** The other keys are not read, and a mistake in one of them is no error. */
  only?: (keyof Settings)[];
  /** Where the file is broken, take its last sound version, so that a change can still mend it. */
  orEarlier?: boolean;
}

/** The `.decide.yml` of a commit, given by its id. `where` names the commit in messages. */
export function committedSettings(
  repo: Repository,
  commit: string,
  where: string,
  { only, orEarlier }: CommittedOptions = {},
): Promise<ReadSettings | null> {
  return remembered(repo, `${only} ${orEarlier} ${commit}`, async () => {
    const [bytes] = readObjects(repo, [`${commit}:${SETTINGS_FILE}`]);
    if (!bytes) return null;
    const name = `${SETTINGS_FILE} of ${where}`;
    try {
      return await remembered(repo, `${only} ${bytes.toString('latin1')}`, () =>
        parse(bytes, name, only),
      );
    } catch (error) {
      if (!orEarlier || !isUserError(error)) throw error;
      const { earlierTexts } = await import('../git/history.js');
      for (const earlier of earlierTexts(repo, commit, SETTINGS_FILE)) {
        const read = await parse(earlier, name, only).catch(() => null);
        if (read) return { ...read, fault: `${error.message} Its last sound version is used.` };
      }
      throw error;
    }
  });
}

/** For two commits that are known to have the same file: what was read of one stands for the other. */
export function carrySettings(repo: Repository, from: string, to: string): void {
  const known = recall(repo);
  const [key, value] = known.find(([one]) => one.replace(/^[\w,]+ true /, '') === from) ?? [];
  if (key && value && !value.fault && from !== to) remember(repo, key.replace(from, to), value);
}

async function parse(bytes: Buffer, name: string, only?: string[]): Promise<ReadSettings> {
  const { parseSettings } = await import('./settings-file.js');
  return parseSettings(decodeText(bytes), name, only);
}

const MOST_REMEMBERED = 12;

/** Keeps the last few results, so that a warm hook needs neither the YAML parser nor git. */
async function remembered(
  repo: Repository,
  input: string,
  compute: () => Promise<ReadSettings | null> | null,
): Promise<ReadSettings | null> {
  const known = recall(repo).find(([key]) => key === input);
  if (known) return known[1];
  const value = await compute();
  remember(repo, input, value);
  return value;
}

function recall(repo: Repository): [string, ReadSettings | null][] {
  return readChecked(cachePath(repo, 'cache/settings')) ?? [];
}

function remember(repo: Repository, input: string, value: ReadSettings | null): void {
  if (!fs.existsSync(repo.stateDir)) return;
  const entries = [[input, value], ...recall(repo)].slice(0, MOST_REMEMBERED);
  writeChecked(cachePath(repo, 'cache/settings'), entries);
}
