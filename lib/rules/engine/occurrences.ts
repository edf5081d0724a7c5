/** One place where a file breaks a rule. */
export interface Occurrence {
  line: number;
  /** The line, to show. */
  text: string;
  /**
   * The offending module, package or matched text. It stays the same when the statement is
   * reworded.
   */
  key: string;
  /** The statement or line, which tells one occurrence from another with the same key. */
  context: string;
  /** True for an import, which a formatter may split in several. */
  divisible?: boolean;
}

export interface Difference {
  added: Occurrence[];
  removed: Occurrence[];
}

/**
 * Pairs each occurrence with its old counterpart, even one that was moved, reworded or split, and
 * returns the unpaired occurrences.
 */
export function diffOccurrences(before: Occurrence[], after: Occurrence[]): Difference {
  const changed = removePairs({ removed: before, added: after }, occurrenceKey);
  const split = new Map<string, Set<string>>();
  for (const occurrence of changed.removed.filter(({ divisible }) => divisible)) {
    split.set(
      occurrence.key,
      new Set([...(split.get(occurrence.key) ?? []), ...listTokens(occurrence)]),
    );
  }
  const { added, removed } = removePairs(changed, ({ key }) => key);
  const isPart = (occurrence: Occurrence): boolean =>
    listTokens(occurrence).every((token) => split.get(occurrence.key)?.has(token));
  return {
    added: added.filter((occurrence) => !split.has(occurrence.key) || !isPart(occurrence)),
    removed,
  };
}

/** Returns the added occurrences that did not simply move from another file of the same change. */
export function excludeMoved(differences: Difference[]): Set<Occurrence> {
  const added = differences.flatMap((difference) => difference.added);
  const removed = differences.flatMap((difference) => difference.removed);
  return new Set(excludeKnown(removed, added));
}

export function excludeKnown(known: Occurrence[], occurrences: Occurrence[]): Occurrence[] {
  return removePairs({ added: occurrences, removed: known }, occurrenceKey).added;
}

function removePairs(
  { added, removed }: Difference,
  identify: (occurrence: Occurrence) => string,
): Difference {
  if (added.length === 0 || removed.length === 0) return { added, removed };
  const spare = new Map<string, Occurrence[]>();
  for (const occurrence of removed) {
    const alike = spare.get(identify(occurrence)) ?? [];
    spare.set(identify(occurrence), alike);
    alike.push(occurrence);
  }
  const unpaired = added.filter((occurrence) => !spare.get(identify(occurrence))?.pop());
  return { added: unpaired, removed: [...spare.values()].flat() };
}

function occurrenceKey(occurrence: Occurrence): string {
  return `${occurrence.key}\n${listTokens(occurrence).join(' ')}`;
}

/**
 * Returns the words that identify an occurrence. Spacing, quotes, punctuation and an import's path
 * to its module are left out, because a formatter may change them.
 */
function listTokens({ context, key, divisible }: Occurrence): string[] {
  if (!divisible) return context.match(/\w+/g) ?? [];
  const words = context.replace(/["'`][^"'`]*["'`]|^from \S+/g, '').match(/\w+/g) ?? [];
  return words.filter((word) => word !== 'type' && !key.split('/').includes(word));
}
