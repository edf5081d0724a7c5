import { UserError } from './errors.js';

const KB = 1024;
const MB = 1024 * KB;

export const LIMITS = {
  titleBytes: KB,
  pathBytes: 4 * KB,
  fieldBytes: 256 * KB,
  documentBytes: 5 * MB,
  sourceBytes: 5 * MB,
  transcriptBytes: 500 * MB,
  /** One MCP message. */
  messageBytes: 64 * MB,
  /**
   * The length of one search term in characters, and the number of terms for one subject or option.
   */
  termLength: 80,
  terms: 50,
  /**
   * The size of one card of terms, the number of cards on one ref, and the number that are read for
   * one decision.
   */
  cardBytes: 32 * KB,
  cards: 100_000,
  cardsOfDecision: 100,
  batch: 1000,
  nesting: 100,
} as const;

export function sizeText(bytes: number): string {
  return bytes >= MB ? `${bytes / MB} MB` : `${bytes / KB} KB`;
}

export function overLimitError(what: string, limit: string, hint: string): UserError {
  return new UserError('limit', `${what} is over the limit of ${limit}.`, { hint });
}

export function exceedsBytes(text: string, limit: number): boolean {
  // A UTF-16 unit takes one to three bytes in UTF-8, so most texts need no encoding.
  if (text.length * 3 <= limit) return false;
  return text.length > limit || new TextEncoder().encode(text).length > limit;
}

export function requireSize(what: string, text: string, limit: number): void {
  if (exceedsBytes(text, limit))
    throw overLimitError(what, sizeText(limit), 'Shorten or split it.');
}

/**
 * Throws if `value` is nested too deeply. It walks level by level, so that no input can overflow
 * the stack.
 */
export function requireShallow(what: string, value: unknown): void {
  let level = [value].filter(isContainer);
  for (let depth = 1; level.length > 0; depth++) {
    if (depth > LIMITS.nesting) {
      throw overLimitError(`The nesting of ${what}`, `${LIMITS.nesting} levels`, 'Flatten it.');
    }
    level = [
      ...new Set(level.flatMap((container) => Object.values(container).filter(isContainer))),
    ];
  }
}

function isContainer(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}
