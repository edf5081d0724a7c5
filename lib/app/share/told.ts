// Remembers what the last push said, so that the next one says only what is new.
import type { Repository } from '../../git/repository.js';
import type { Notice, Workspace } from '../../project/workspace.js';
import { readChecked, writeChecked } from '../../system/checked-file.js';
import { statePath } from '../../system/state-files.js';

type Topic = 'log' | 'waiting' | 'uncommitted' | 'notices';

/**
 * Saves `facts` as all that is true of the topic, and returns those that were not true at the last
 * push. So a fact that goes away and comes back is new again.
 */
export function takeNewFacts(repo: Repository, topic: Topic, facts: string[]): string[] {
  const file = statePath(repo, 'told-at-push');
  const told = readChecked<Partial<Record<Topic, string[]>>>(file) ?? {};
  const known = new Set(told[topic]);
  const fresh = facts.filter((fact) => !known.has(fact));
  if (fresh.length > 0 || facts.length < known.size)
    writeChecked(file, { ...told, [topic]: facts });
  return fresh;
}

export async function isQuietPush(workspace: Workspace): Promise<boolean> {
  const { readPushFlags } = await import('../../git/push-flags.js');
  return readPushFlags(workspace).isQuiet;
}

/** A quiet push does not mark its notices as told, so the next ordinary push prints them. */
export function selectPushNotices(repo: Repository, notices: Notice[], isQuiet: boolean): Notice[] {
  const messages = notices.map(({ message }) => message);
  const fresh = isQuiet ? [] : takeNewFacts(repo, 'notices', messages);
  return notices.filter(({ message, isUrgent }) => isUrgent || fresh.includes(message));
}
