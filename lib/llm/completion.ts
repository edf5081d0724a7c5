import { UserError } from '../domain/errors.js';
import { isObject, type JsonObject, parseJsonObject } from '../domain/json.js';
import { requireShallow } from '../domain/limits.js';
import { excerpt } from '../prose/text.js';

const BAD_FINISH_REASONS: Record<string, string> = {
  length: 'was cut off at its length limit',
  content_filter: 'was stopped by a content filter',
  tool_calls: 'is a tool call',
};

/** A count below this is no window's size. Some servers send a placeholder. */
const MIN_WINDOW_TOKENS = 1000;
const USUAL_TOKEN_LENGTH = 4;
const MAX_TOKEN_LENGTH = 7;

/**
 * Ollama drops the start of a prompt that is longer than its window, and answers as usual. The only
 * sign is its count of tokens: far too low for the text, or a little low and just a window's size.
 */
export function requireWholePrompt(body: string, prompt: string): void {
  const usage = parseJsonObject(body)?.usage;
  const tokens = isObject(usage) ? usage.prompt_tokens : null;
  if (typeof tokens !== 'number' || tokens < MIN_WINDOW_TOKENS) return;
  const fillsWindow = Math.abs(tokens - 2 ** Math.round(Math.log2(tokens))) <= 2;
  // One token can hold a whole indentation or ruled line.
  const { length } = prompt.replace(/(\W)\1+/g, '$1');
  if (length <= tokens * (fillsWindow ? USUAL_TOKEN_LENGTH : MAX_TOKEN_LENGTH)) return;
  throw new UserError(
    'model',
    `The server seems to have cut the prompt: it counted ${tokens} tokens for ${prompt.length} characters.`,
    {
      hint: 'Give the model a larger context window. For Ollama, start it with OLLAMA_CONTEXT_LENGTH=32768.',
    },
  );
}

/** Returns the JSON object that the model wrote, from the body of a chat completion. */
export function parseCompletion(body: string): JsonObject {
  const choices = parseJsonObject(body)?.choices;
  const choice: unknown = Array.isArray(choices) ? choices[0] : null;
  if (!isObject(choice) || !isObject(choice.message))
    throw badReplyError('is not a chat completion');
  const { content, refusal } = choice.message;
  if (typeof refusal === 'string' && refusal)
    throw badReplyError(`is a refusal: ${excerpt(refusal, 200)}`);
  const fault = Object.entries(BAD_FINISH_REASONS).find(
    ([reason]) => reason === choice.finish_reason,
  );
  if (fault) throw badReplyError(fault[1]);
  const reply = extractJsonObject(contentText(content));
  if (!reply) throw badReplyError('is not a JSON object');
  return reply;
}

/** Some servers send a list of parts, with the model's reasoning among them. */
function contentText(content: unknown): string {
  if (typeof content === 'string') return content;
  const parts = Array.isArray(content) ? content.filter(isObject) : [];
  const textParts = parts.filter(({ type = 'text' }) => type === 'text' || type === 'output_text');
  return textParts.map(({ text }) => (typeof text === 'string' ? text : '')).join('');
}

/**
 * Returns the JSON object in a model's text. The model may write its reasoning first, or put a code
 * fence around the object.
 */
export function extractJsonObject(text: string): JsonObject | null {
  const answer = text.split('</think>').at(-1) ?? '';
  const fenced = answer.split(/^ *```.*$/m).filter((_, index) => index % 2 === 1);
  const braced = answer.slice(answer.indexOf('{'), answer.lastIndexOf('}') + 1);
  const reply =
    parseJsonObject(text) ??
    parseJsonObject(braced) ??
    fenced.map(parseJsonObject).findLast(Boolean);
  requireShallow("the model's reply", reply);
  return reply ?? null;
}

function badReplyError(fault: string): UserError {
  return new UserError('model', `The model's reply ${fault}.`, {
    hint: 'Try again, lower decide.modelChunk, or name another model in decide.model.',
  });
}
