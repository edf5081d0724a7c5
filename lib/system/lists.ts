/** Groups items by key. The groups are in the order of their first items. */
export function groupBy<T>(
  items: Iterable<T>,
  getKey: (item: T) => string,
): Map<string, [T, ...T[]]> {
  const groups = new Map<string, [T, ...T[]]>();
  for (const item of items) {
    const key = getKey(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/** Keeps the last item with each key, at the position of the first item with that key. */
export function distinctBy<T>(items: readonly T[], getKey: (item: T) => string): T[] {
  return [...new Map(items.map((item) => [getKey(item), item])).values()];
}

/** Keeps the first item with each key. */
export function firstOfEach<T>(items: T[], getKey: (item: T) => string): T[] {
  return [...groupBy(items, getKey).values()].map(([first]) => first);
}

export function concatUint32(lists: Uint32Array[]): Uint32Array {
  if (lists.length === 1) return lists[0] as Uint32Array;
  const joined = new Uint32Array(lists.reduce((sum, list) => sum + list.length, 0));
  let offset = 0;
  for (const list of lists) {
    joined.set(list, offset);
    offset += list.length;
  }
  return joined;
}

/** Counts the numbers that are less than `limit`, in a list that is in rising order. */
export function countBelow(sorted: number[], limit: number): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((sorted[middle] as number) < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}
