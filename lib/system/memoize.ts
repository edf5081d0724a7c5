/**
 * Returns a function that remembers up to `maxEntries` results by key, and forgets them all when
 * full.
 */
export function createMemoizer<T>(
  maxEntries: number,
): (key: string, compute: (key: string) => T) => T {
  const results = new Map<string, T>();
  return (key, compute) => {
    let result = results.get(key);
    if (result === undefined) {
      result = compute(key);
      if (results.size >= maxEntries) results.clear();
      results.set(key, result);
    }
    return result;
  };
}
