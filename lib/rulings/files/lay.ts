// Layers the events of ruling files over a snapshot. Only the decisions whose files changed are
// folded again.
import type { Backing } from '../../domain/event.js';
import { withoutFile } from '../../domain/file-layer.js';
import type { Gap } from '../../domain/gap.js';
import { advance } from '../../store/cache/advance.js';
import type { Filer, FilesHead, Layer } from '../../store/cache/format.js';
import { laidKey, type Snapshot } from '../../store/cache/snapshot.js';
import { decodeEvent } from '../../store/codec.js';
import type { Log } from '../../store/log.js';
import { sha256 } from '../../system/hash.js';
import { groupBy } from '../../system/lists.js';
import type { RulingFile, UnsoundFile } from './file.js';
import type { Carried } from './shown.js';

/** An event with what makes it count. `backing` is undefined for an event that is only context. */
export interface Laid extends Carried {
  backing: Backing | undefined;
}

export function laidBy(files: RulingFile[], backing: Backing): Laid[] {
  return files.flatMap(({ rulings, context }) => [
    ...rulings.map((event) => ({ ...event, backing })),
    ...context.map((event) => ({ ...event, backing: undefined })),
  ]);
}

/** Consumes `old`: do not use it afterwards. Pass null for `layerEvents` to update only `head`. */
export function lay(
  log: Log,
  chooseKeys: Filer,
  old: Snapshot,
  layerEvents: Laid[] | null,
  head: FilesHead,
): Snapshot {
  const changed = layerEvents ? changedLayers(log, old, layerEvents) : new Map();
  const save = advance(chooseKeys, old, { events: [], gaps: {}, files: { changed, head } });
  return save(log, old.manifest.tips);
}

function changedLayers(
  { trust }: Log,
  old: Snapshot,
  layerEvents: Laid[],
): Map<string, Layer | null> {
  const groups = groupBy(layerEvents, ({ value }) => String(value.decision));
  const changed = new Map<string, Layer | null>();
  const isIndexed = (key: string): boolean => old.find('lookup', key).length > 0;
  for (const key of old.keys('lookup', laidKey())) {
    const id = key.slice(laidKey().length, key.indexOf(' '));
    if (!groups.has(id) && isIndexed(key)) changed.set(id, null);
  }
  for (const [id, group] of groups) {
    const digest = sha256(`${group.map((event) => event.id + event.backing)}`).slice(0, 24);
    if (isIndexed(laidKey(id, digest))) continue;
    const events = group.flatMap(({ id: event, text, backing }) => {
      const { logged } = decodeEvent(event, Buffer.from(text), trust);
      if (!logged) return [];
      return [backing ? { ...logged, backing } : withoutFile(logged)];
    });
    changed.set(id, { digest, events });
  }
  return changed;
}

export function fileGap({ path, fault, isLater }: UnsoundFile): Gap {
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
