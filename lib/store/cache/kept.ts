// A server reads the same log for every call. While the refs stand still, its snapshot stays open.
import { type Log, sameTips, type Tips } from '../log.js';
import type { Snapshot } from './snapshot.js';

const MOST_KEPT = 8;
const kept = new Map<string, Snapshot>();

/** The caller closes it, like any other. */
export function keptSnapshot(log: Log, tips: Tips): Snapshot | null {
  const snapshot = kept.get(keyOf(log));
  return snapshot && sameTips(snapshot.manifest.tips, tips) ? snapshot.share() : null;
}

export function keepSnapshot(log: Log, snapshot: Snapshot): Snapshot {
  const key = keyOf(log);
  const evicted = kept.has(key) || kept.size < MOST_KEPT ? key : (kept.keys().next().value ?? key);
  kept.get(evicted)?.close();
  kept.delete(evicted);
  kept.set(key, snapshot.share());
  return snapshot;
}

function keyOf({ repo, trust }: Log): string {
  return repo.stateDir + JSON.stringify(trust);
}
