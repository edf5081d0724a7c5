const BYTES_PER_TOKEN = 4;

/** Estimates from the size in bytes, so that no tokeniser is needed. */
export function estimateTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN);
}

/**
 * The first item is always kept, even if it is over budget, because an empty list would suggest
 * that nothing matched.
 */
export function takeWithinBudget<T>(items: T[], budget: number): T[] {
  let used = 0;
  const over = items.findIndex((item, index) => {
    used += estimateTokens(JSON.stringify(item));
    return index > 0 && used > budget;
  });
  return over < 0 ? items : items.slice(0, over);
}

/** Returns the start of `text` that fits the budget, ending at a line or a word if one is near. */
export function truncateToBudget(text: string, budget: number): string {
  const room = new Uint8Array(Math.min(budget * BYTES_PER_TOKEN, text.length * 3));
  const head = text.slice(0, new TextEncoder().encodeInto(text, room).read);
  if (head.length === text.length) return text;
  const breaks = [head.lastIndexOf('\n'), head.lastIndexOf(' ')];
  return head.slice(0, (breaks.find((offset) => offset > head.length * 0.7) ?? head.length) + 1);
}

export interface Page {
  body: string;
  truncated: boolean;
  /** The offset at which the next page starts. */
  next_offset?: number;
}

export function takePage(text: string, offset: number, budget: number): Page {
  const body = truncateToBudget(text.slice(offset), budget);
  const end = offset + body.length;
  return end < text.length
    ? { body, truncated: true, next_offset: end }
    : { body, truncated: false };
}
