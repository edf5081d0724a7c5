/** Wraps `compute` so that a call with the same arguments as the last call reuses its result. */
export function memoizeLast<Args extends unknown[], T>(
  compute: (...args: Args) => T,
): (...args: Args) => T {
  let last: { args: Args; result: T } | undefined;
  return (...args) => {
    if (!last?.args.every((arg, index) => arg === args[index]))
      last = { args, result: compute(...args) };
    return last.result;
  };
}
