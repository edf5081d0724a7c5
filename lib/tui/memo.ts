/** Keeps the last result, and gives it again for the very same arguments. */
export function memo<Args extends unknown[], T>(
  compute: (...args: Args) => T,
): (...args: Args) => T {
  let last: { args: Args; result: T } | undefined;
  return (...args) => {
    if (!last?.args.every((arg, at) => arg === args[at])) last = { args, result: compute(...args) };
    return last.result;
  };
}
