// When to try a forge again. It follows GitHub's documented advice, which suits the others too.
import { backOffMs, type HttpReply, readRetryAfterMs } from '../http/reply.js';

const RETRIES = 3;
const MINUTE_MS = 60_000;
/** A fetch that would have to wait longer stops, and says when to come back. */
const MAX_WAIT_MS = 2 * MINUTE_MS;

/** Returns how long to wait after attempt `attempt` (counted from 0) failed, or null to give up. */
export function chooseForgeWaitMs(attempt: number, reply: HttpReply | null): number | null {
  if (attempt >= RETRIES) return null;
  if (!reply) return backOffMs(attempt);
  const mayClear = reply.status === 408 || reply.status >= 500;
  const waitMs = mayClear
    ? (readRetryAfterMs(reply.headers) ?? backOffMs(attempt))
    : readLimitWaitMs(reply, attempt);
  return waitMs !== null && waitMs <= MAX_WAIT_MS ? waitMs : null;
}

/** Returns how long a rate limit lasts, or null if the reply is not about a rate limit. */
export function readLimitWaitMs(
  { status, headers, body }: HttpReply,
  attempt: number,
): number | null {
  if (status !== 403 && status !== 429) return null;
  const asked = readRetryAfterMs(headers);
  if (asked !== null) return asked;
  const untilReset = Number(headers['x-ratelimit-reset']) * 1000 - Date.parse(headers.date ?? '');
  // Both times are in whole seconds, so one more second is sure to pass the reset.
  if (headers['x-ratelimit-remaining'] === '0' && untilReset >= 0) return untilReset + 1000;
  return status === 429 || /rate limit/i.test(body) ? MINUTE_MS * 2 ** attempt : null;
}
