// Represents the parts of a config that could be known only by running it.
import { isObject } from '../../domain/json.js';

/** The key under which an object holds a spread or a key that is not known. */
export const UNKNOWN_KEY = '\0';

/**
 * A value that only running the code would reveal. For a call, the arguments may still be known.
 */
export class UnknownValue {
  readonly text: string;
  readonly call: { name: string; receiver: unknown; args: unknown[] } | undefined;

  constructor(text: string, call?: UnknownValue['call']) {
    this.text = text;
    this.call = call;
  }
}

/** A function, which can be evaluated if its body only declares constants and returns. */
export class SimpleFunction extends UnknownValue {
  readonly apply: (args: unknown[]) => unknown;

  constructor(text: string, apply: SimpleFunction['apply']) {
    super(text);
    this.apply = apply;
  }
}

/** A string of which only the start is known. */
export class PartlyKnownText extends UnknownValue {
  readonly start: string;

  constructor(text: string, start: string) {
    super(text);
    this.start = start;
  }
}

export function getMember(value: unknown, key: unknown, text: string): unknown {
  const isPlain = typeof value === 'object' && value !== null && !(value instanceof UnknownValue);
  const hasKey = isPlain && typeof key !== 'object' && Object.hasOwn(value, String(key));
  return hasKey ? Reflect.get(value, String(key)) : new UnknownValue(text);
}

/** Returns the first part of `value` that is not known. */
export function findUnknownValue(value: unknown, depth = 0): UnknownValue | undefined {
  if (value instanceof UnknownValue) return value;
  if (depth > 6 || (!isObject(value) && !Array.isArray(value))) return undefined;
  for (const [key, member] of Object.entries(value)) {
    // A ban still works without its message, so a computed message is ignored.
    const found = key === 'message' ? undefined : findUnknownValue(member, depth + 1);
    if (found) return found;
  }
  return undefined;
}
