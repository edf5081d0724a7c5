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
import { replyIn } from './completion.js';
import type { Endpoint } from './endpoint.js';

export interface ModelPrompt {
  /** Names the schema. */
  name: string;
  /** Describes the reply's shape too, since some servers ignore the schema. */
  system: string;
  user: string;
  schema: JsonObject;
}

/** Ways to ask for JSON, from the strictest. A server that refuses one is tried with the next. */
const FORMATS = ['json_schema', 'json_object', 'text'] as const;
const ABOUT_FORMAT = /response.?format|json.?(?:schema|object|mode)|structured.?output/i;

/** How many of them each server has refused. */
const refusedFormats = new WeakMap<Endpoint, number>();

// Retries follow the policy of OpenAI's and Anthropic's own clients.
const RETRIES = 2;
const LONGEST_WAIT_MS = 60_000;

/** Asks for one JSON object. The caller still has to check what is in it. `env` names any proxy. */
export async function complete(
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
    mostBytes: LIMITS.documentBytes,
    chooseWaitMs,
  });
  for (let at = refusedFormats.get(endpoint) ?? 0; ; at++) {
    const reply = await transport
      .post(url, requestOf(model, prompt, FORMATS[at]))
      .catch((error) => {
        throw error instanceof TransportError ? modelFailure(endpoint, error.message) : error;
      });
    if (reply.status < 300) {
      refusedFormats.set(endpoint, at);
      return replyIn(reply.body);
    }
    if (!ABOUT_FORMAT.test(reply.body) || at === FORMATS.length - 1)
      throw modelFailure(endpoint, describeRefusal(reply, key));
  }
}

// No temperature and no token limit: servers disagree on them, and some refuse them.
function requestOf(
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

function modelFailure({ url }: Endpoint, fault: string): UserError {
  return new UserError('model', `The model at ${url.origin} ${fault}.`, {
    hint: 'Check the server, decide.modelUrl, decide.model and the key.',
  });
}

/** How long to wait after the failure of attempt `attempt`, counted from 0. Null gives up. */
export function chooseWaitMs(attempt: number, reply: HttpReply | null): number | null {
  if (attempt >= RETRIES || (reply && !mayClear(reply))) return null;
  const asked = reply && readRetryAfterMs(reply.headers);
  return asked === null ? backOffMs(attempt) : Math.min(asked, LONGEST_WAIT_MS);
}

function mayClear({ status, headers, body }: HttpReply): boolean {
  const advice = headers['x-should-retry'];
  if (advice === 'true' || advice === 'false') return advice === 'true';
  // A looser format is tried at once instead.
  if (ABOUT_FORMAT.test(body)) return false;
  if (status === 429) return !body.includes('insufficient_quota');
  return status === 408 || status === 409 || status >= 500;
}
