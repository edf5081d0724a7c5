import { UserError } from '../domain/errors.js';
import type { JsonObject } from '../domain/json.js';
import { LIMITS } from '../domain/limits.js';
import {
  backOffMs,
  describeRefusal,
  type HttpReply,
  readRetryAfterMs,
  TransportError,
} from '../http/reply.js';
import { parseCompletion, requireWholePrompt } from './completion.js';
import type { Endpoint } from './endpoint.js';

export interface ModelPrompt {
  /** The name of the schema. */
  name: string;
  /**
   * The system prompt. It also describes the reply's shape, since some servers ignore the schema.
   */
  system: string;
  user: string;
  schema: JsonObject;
}

/** The ways to ask for JSON, strictest first. If a server refuses a format, the next is tried. */
const FORMATS = ['json_schema', 'json_object', 'text'] as const;
const ABOUT_FORMAT = /response.?format|json.?(?:schema|object|mode)|structured.?output/i;

/** How many of `FORMATS` each server has refused. */
const refusedFormats = new WeakMap<Endpoint, number>();

// Retries follow the policy of OpenAI's and Anthropic's own clients.
const RETRIES = 2;
const MAX_WAIT_MS = 60_000;

/** Asks for one JSON object. The caller still has to check what is in it. `env` names any proxy. */
export async function requestCompletion(
  endpoint: Endpoint,
  prompt: ModelPrompt,
  env: Record<string, string | undefined>,
): Promise<JsonObject> {
  const { url, model, key, timeoutMs } = endpoint;
  const { Transport } = await import('../http/transport.js');
  const transport = new Transport({
    server: url,
    env,
    token: key,
    followsRedirects: false,
    timeoutMs,
    maxBytes: LIMITS.documentBytes,
    chooseWaitMs,
  });
  for (let formatIndex = refusedFormats.get(endpoint) ?? 0; ; formatIndex++) {
    const reply = await transport
      .post(url, buildRequest(model, prompt, FORMATS[formatIndex]))
      .catch((error) => {
        throw error instanceof TransportError ? modelError(endpoint, error.message) : error;
      });
    if (reply.status < 300) {
      refusedFormats.set(endpoint, formatIndex);
      requireWholePrompt(reply.body, prompt.system + prompt.user);
      return parseCompletion(reply.body);
    }
    if (!ABOUT_FORMAT.test(reply.body) || formatIndex === FORMATS.length - 1)
      throw modelError(endpoint, describeRefusal(reply, key));
  }
}

// The request has no temperature or token limit: servers disagree on them, and some refuse them.
function buildRequest(
  model: string,
  { name, system, user, schema }: ModelPrompt,
  type: (typeof FORMATS)[number] = 'text',
): JsonObject {
  const isStrict = type === 'json_schema';
  const shape = isStrict
    ? ''
    : `\n\nReply with one JSON object of this schema: ${JSON.stringify(schema)}`;
  const format = isStrict ? { type, json_schema: { name, strict: true, schema } } : { type };
  return {
    model,
    messages: [
      { role: 'system', content: system + shape },
      { role: 'user', content: user },
    ],
    ...(type !== 'text' && { response_format: format }),
  };
}

function modelError({ url }: Endpoint, fault: string): UserError {
  return new UserError('model', `The model at ${url.origin} ${fault}.`, {
    hint: 'Check the server, decide.modelUrl, decide.model and the key.',
  });
}

/** Returns how long to wait after the failure of `attempt`, counted from 0, or null to give up. */
export function chooseWaitMs(attempt: number, reply: HttpReply | null): number | null {
  if (attempt >= RETRIES || (reply && !isRetryable(reply))) return null;
  const asked = reply && readRetryAfterMs(reply.headers);
  return asked === null ? backOffMs(attempt) : Math.min(asked, MAX_WAIT_MS);
}

function isRetryable({ status, headers, body }: HttpReply): boolean {
  const advice = headers['x-should-retry'];
  if (advice === 'true' || advice === 'false') return advice === 'true';
  // A refused format is not retried, because a looser format is tried at once instead.
  if (ABOUT_FORMAT.test(body)) return false;
  if (status === 429) return !body.includes('insufficient_quota');
  return status === 408 || status === 409 || status >= 500;
}
