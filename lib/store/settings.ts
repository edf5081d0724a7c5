import path from 'node:path';
import { isUserError } from '../domain/errors.js';
import { SETTINGS_FILE, type Settings } from '../domain/settings.js';
import { readObjects } from '../git/objects.js';
import type { Repository } from '../git/repository.js';
import { decodeText } from '../system/encoding.js';
import { readOrNull } from '../system/files.js';
import { type Memo, openMemo } from '../system/memo.js';

export interface LoadedSettings {
  settings: Settings;
  /** What was ignored, such as a misspelt key. */
  warnings: string[];
  /** Set where these are the settings of an earlier commit, since the file is broken. */
  fault?: string;
}

/** Reads the work tree's `.decide.yml`, or returns null if there is none. */
export async function readWorkingSettings(repo: Repository): Promise<LoadedSettings | null> {
  const bytes = repo.root === null ? null : readOrNull(path.join(repo.root, SETTINGS_FILE));
  if (bytes === null) return null;
  return openSettingsMemo(repo).getOrCompute(bytes.toString('latin1'), () =>
    parseSettingsBytes(bytes, SETTINGS_FILE),
  );
}

export interface CommittedOptions {
  /** The only keys to read. A mistake in another key is not an error. */
  only?: (keyof Settings)[];
  /**
   * If the file is broken, uses its last valid version, so that a change can still fix the file.
   */
  orEarlier?: boolean;
}

/** Reads the `.decide.yml` of a commit, given by its id. `where` names the commit in messages. */
export function readCommittedSettings(
  repo: Repository,
  commit: string,
  where: string,
  { only, orEarlier }: CommittedOptions = {},
): Promise<LoadedSettings | null> {
  const memo = openSettingsMemo(repo);
  return memo.getOrCompute(`${only} ${orEarlier} ${commit}`, async () => {
    const [bytes] = readObjects(repo, [`${commit}:${SETTINGS_FILE}`]);
    if (!bytes) return null;
    const name = `${SETTINGS_FILE} of ${where}`;
    try {
      return await memo.getOrCompute(`${only} ${bytes.toString('latin1')}`, () =>
        parseSettingsBytes(bytes, name, only),
      );
    } catch (error) {
      if (!orEarlier || !isUserError(error)) throw error;
      const { readEarlierVersions } = await import('../git/history.js');
      for (const earlier of readEarlierVersions(repo, commit, SETTINGS_FILE)) {
        const read = await parseSettingsBytes(earlier, name, only).catch(() => null);
        if (read)
          return { ...read, fault: `${error.message} Its last valid version is used instead.` };
      }
      throw error;
    }
  });
}

/**
 * Reuses the cached settings of the commit `from` for the commit `to`. The two commits must be
 * known to have the same file.
 */
export function copyCachedSettings(repo: Repository, from: string, to: string): void {
  const memo = openSettingsMemo(repo);
  const known = memo.list().find(({ inputs }) => inputs.replace(/^[\w,]+ true /, '') === from);
  if (known?.value && !known.value.fault && from !== to)
    memo.save(known.inputs.replace(from, to), known.value);
}

async function parseSettingsBytes(
  bytes: Buffer,
  name: string,
  only?: string[],
): Promise<LoadedSettings> {
  const { parseSettings } = await import('./settings-file.js');
  return parseSettings(decodeText(bytes), name, only);
}

/** Keeps the last few results, so that a warm hook needs neither the YAML parser nor git. */
function openSettingsMemo(repo: Repository): Memo<LoadedSettings | null> {
  return openMemo(repo, 'cache/settings', { maxEntries: 12, onlyIfInUse: true });
}
