// The parts of the transport that callers can import without loading its packages.
import { isObject, parseJsonObject } from '../domain/json.js';
import { excerpt } from '../prose/text.js';

export interface HttpReply {
  url: string;
  status: number;
  /** The keys are in lower case. */
  headers: Record<string, string | undefined>;
  body: string;
}

/**
 * Thrown when no usable reply came. The message completes a sentence whose subject is the server.
 */
export class TransportError extends Error {
  override readonly name = 'TransportError';
}

/** Returns how long the server asked us to wait, or null. */
export function readRetryAfterMs(headers: HttpReply['headers']): number | null {
  const exact = Number.parseFloat(headers['retry-after-ms'] ?? '');
  if (exact >= 0) return exact;
  const after = headers['retry-after'] ?? '';
  const wait = /^[\d.]+$/.test(after) ? Number(after) * 1000 : Date.parse(after) - Date.now();
  return wait >= 0 ? wait : null;
}

/** Returns a wait that doubles with each failed attempt. `attempt` counts from 0. */
export function backOffMs(attempt: number): number {
  return Math.min(500 * 2 ** attempt, 8000) * (1 - Math.random() / 4);
}

/**
 * Returns a text such as "answered 401: Bad key", whether the server or a proxy wrote the body. The
 * text never contains `key`.
 */
export function describeRefusal({ status, body }: HttpReply, key: string | null): string {
  const text = key ? body.replaceAll(key, '[key]') : body;
  const json = parseJsonObject(text);
  const message = isObject(json?.error) ? json.error.message : (json?.error ?? json?.message);
  const words = typeof message === 'string' ? message : text.replace(/<[^<>]*>/g, ' ');
  const complaint = excerpt(words, 200).replace(/\.$/, '');
  return `answered ${status}${complaint && `: ${complaint}`}`;
}
