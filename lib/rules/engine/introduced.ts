/** One place where a file breaks a rule. */
export interface Hit {
  line: number;
  /** The line, to show. */
  text: string;
  /** What is wrong there: a module, a package or the matched text. Rewording keeps it. */
  key: string;
  /** The statement or line, which tells one hit from another with the same key. */
  context: string;
  /** True for an import, which a formatter may split in several. */
  divisible?: boolean;
}

export interface Comparison {
  added: Hit[];
  removed: Hit[];
}

/** Pairs each hit with the old one that it is, however that was moved, reworded or split. */
export function compareHits(before: Hit[], after: Hit[]): Comparison {
  const changed = pairOff({ removed: before, added: after }, signature);
  const split = new Map<string, Set<string>>();
  for (const hit of changed.removed.filter(({ divisible }) => divisible)) {
    split.set(hit.key, new Set([...(split.get(hit.key) ?? []), ...tokens(hit)]));
  }
  const { added, removed } = pairOff(changed, ({ key }) => key);
  const isPart = (hit: Hit): boolean => tokens(hit).every((one) => split.get(hit.key)?.has(one));
  return { added: added.filter((hit) => !split.has(hit.key) || !isPart(hit)), removed };
}

/** The added hits that did not simply move here from another file of the same change. */
export function notMoved(comparisons: Comparison[]): Set<Hit> {
  const added = comparisons.flatMap((one) => one.added);
  const removed = comparisons.flatMap((one) => one.removed);
  return new Set(notAmong(removed, added));
}

export function notAmong(known: Hit[], hits: Hit[]): Hit[] {
  return pairOff({ added: hits, removed: known }, signature).added;
}

function pairOff({ added, removed }: Comparison, identify: (hit: Hit) => string): Comparison {
  if (added.length === 0 || removed.length === 0) return { added, removed };
  const spare = new Map<string, Hit[]>();
  for (const hit of removed) {
    const alike = spare.get(identify(hit)) ?? [];
    spare.set(identify(hit), alike);
    alike.push(hit);
  }
  const unpaired = added.filter((hit) => !spare.get(identify(hit))?.pop());
  return { added: unpaired, removed: [...spare.values()].flat() };
}

function signature(hit: Hit): string {
  return `${hit.key}\n${tokens(hit).join(' ')}`;
}

/** Spacing, quotes and punctuation are a formatter's. So is an import's way to its module. */
function tokens({ context, key, divisible }: Hit): string[] {
  if (!divisible) return context.match(/\w+/g) ?? [];
  const words = context.replace(/["'`][^"'`]*["'`]|^from \S+/g, '').match(/\w+/g) ?? [];
  return words.filter((word) => word !== 'type' && !key.split('/').includes(word));
}
