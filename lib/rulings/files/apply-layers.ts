// Layers the events of ruling files over a snapshot. Only the decisions whose files changed are
// folded again.
import type { Backing } from '../../domain/event.js';
import { markUnbacked } from '../../domain/file-layer.js';
import type { Gap } from '../../domain/gap.js';
import { advanceSnapshot } from '../../store/cache/advance.js';
import type { FilesHead, KeyChooser, Layer } from '../../store/cache/format.js';
import { layerKey, type Snapshot } from '../../store/cache/snapshot.js';
import { decodeEvent } from '../../store/codec.js';
import type { Log } from '../../store/log.js';
import { sha256 } from '../../system/hash.js';
import { groupBy } from '../../system/lists.js';
import type { RulingFile, UnsoundFile } from './file.js';
import type { HeldEvent } from './shown.js';

/** An event with what makes it count. `backing` is undefined for an event that is only context. */
export interface LayerEvent extends HeldEvent {
  backing: Backing | undefined;
}

export function toLayerEvents(files: RulingFile[], backing: Backing): LayerEvent[] {
  return files.flatMap(({ rulings, context }) => [
    ...rulings.map((event) => ({ ...event, backing })),
    ...context.map((event) => ({ ...event, backing: undefined })),
  ]);
}

/** Consumes `old`: do not use it afterwards. Pass null for `layerEvents` to update only `head`. */
export function applyLayers(
  log: Log,
  chooseKeys: KeyChooser,
  old: Snapshot,
  layerEvents: LayerEvent[] | null,
  head: FilesHead,
): Snapshot {
  const changed = layerEvents ? findChangedLayers(log, old, layerEvents) : new Map();
  const save = advanceSnapshot(chooseKeys, old, { events: [], gaps: {}, files: { changed, head } });
  return save(log, old.manifest.tips);
}

function findChangedLayers(
  { trust }: Log,
  old: Snapshot,
  layerEvents: LayerEvent[],
): Map<string, Layer | null> {
  const groups = groupBy(layerEvents, ({ value }) => String(value.decision));
  const changed = new Map<string, Layer | null>();
  const isIndexed = (key: string): boolean => old.find('lookup', key).length > 0;
  for (const key of old.keys('lookup', layerKey())) {
    const id = key.slice(layerKey().length, key.indexOf(' '));
    if (!groups.has(id) && isIndexed(key)) changed.set(id, null);
  }
  for (const [id, group] of groups) {
    const digest = sha256(`${group.map((event) => event.id + event.backing)}`).slice(0, 24);
    if (isIndexed(layerKey(id, digest))) continue;
    const events = group.flatMap(({ id: event, text, backing }) => {
      const { logged } = decodeEvent(event, Buffer.from(text), trust);
      if (!logged) return [];
      return [backing ? { ...logged, backing } : markUnbacked(logged)];
    });
    changed.set(id, { digest, events });
  }
  return changed;
}

export function unsoundFileGap({ path, fault, isLater }: UnsoundFile): Gap {
  return {
    kind: 'ruling-file',
    message: `${path} does not count: ${fault}.`,
    hint: isLater
      ? 'Upgrade git-decide.'
      : 'Put it back as git-decide wrote it, or delete it and rule again. Only rulings belong in that folder.',
    ...(!isLater && { path }),
    decision: null,
    matters: true,
  };
}
