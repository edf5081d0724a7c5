import { isObject, type JsonObject } from '../domain/json.js';
import { estimateTokens, truncateToBudget } from '../prose/tokens.js';

/** Claude Code cuts a result at 25,000 tokens, and JSON takes more of them than prose does. */
const RESULT_TOKENS = 20_000;
const CONTENT_TOKENS = 16_000;

/**
 * The limits to try in turn until a result fits: the tokens in each string, and the items in each
 * list.
 */
const TRUNCATION_LIMITS: [tokens: number, items: number][] = [
  [CONTENT_TOKENS, 200],
  [2000, 200],
  [250, 200],
  [60, 50],
  [60, 10],
  [30, 3],
];

/** Caps a caller's `max_tokens`, to leave room for the rest of the result. */
export function contentBudget(asked = CONTENT_TOKENS): number {
  return Math.min(asked, CONTENT_TOKENS);
}

/**
 * Returns compact JSON that is short enough for a host not to cut it. A result that had to be
 * shortened has `truncated: true`.
 */
export function resultText(result: JsonObject): string {
  let text = JSON.stringify(result);
  for (const cut of TRUNCATION_LIMITS) {
    if (estimateTokens(text) <= RESULT_TOKENS) break;
    text = JSON.stringify({ ...(shorten(result, cut) as JsonObject), truncated: true });
  }
  return text;
}

function shorten(value: unknown, cut: [number, number]): unknown {
  if (Array.isArray(value)) return value.slice(0, cut[1]).map((item) => shorten(item, cut));
  if (isObject(value)) {
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [key, shorten(item, cut)]),
    );
  }
  if (typeof value !== 'string') return value;
  const head = truncateToBudget(value, cut[0]);
  return head === value ? value : `${head}…`;
}
