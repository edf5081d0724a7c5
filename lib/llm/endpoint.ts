import { UserError } from '../domain/errors.js';
import { parseServerUrl, parseToken } from '../http/settings.js';

/** An OpenAI-compatible server, and the model to ask there. */
export interface Endpoint {
  /** The address of the server's chat completions. */
  url: URL;
  model: string;
  key: string | null;
  timeoutMs: number;
}

type Lookup = (name: string) => string | undefined;

/** Returns null if no model is configured. `setting` reads `decide.NAME` from git config. */
export function parseEndpoint(setting: Lookup, variable: Lookup): Endpoint | null {
  const base = setting('modelUrl');
  if (!base) return null;
  const model = setting('model');
  if (!model) throw badSettingError('model', 'is not set, though decide.modelUrl is', 'NAME');
  return {
    url: buildCompletionsUrl(base),
    model,
    key: parseToken(variable(setting('modelKeyEnv') ?? 'GIT_DECIDE_API_KEY'), "The model's key"),
    timeoutMs: readModelTimeoutMs(setting),
  };
}

export function readModelTimeoutMs(setting: Lookup): number {
  return Math.ceil(readNumberSetting(setting, 'modelTimeout', 600, [0.001, 86_400]) * 1000);
}

/** Returns how many characters of a transcript go into one task. */
export function readModelChunkLength(setting: Lookup): number {
  return readNumberSetting(setting, 'modelChunk', 8000, [1000, 1_000_000]);
}

function buildCompletionsUrl(base: string): URL {
  const url = parseServerUrl(base, 'decide.modelUrl', 'http://localhost:11434/v1');
  url.pathname = url.pathname.replace(/(?:\/chat\/completions)?\/?$/, '/chat/completions');
  return url;
}

function readNumberSetting(
  setting: Lookup,
  name: string,
  fallback: number,
  [min, max]: [number, number],
): number {
  const value = Number(setting(name) ?? fallback);
  if (value >= min && value <= max) return value;
  throw badSettingError(name, `must be a number from ${min} to ${max}`, String(fallback));
}

function badSettingError(name: string, fault: string, example: string): UserError {
  return new UserError('bad-settings', `decide.${name} ${fault}.`, {
    hint: `Run \`git config decide.${name} ${example}\`.`,
  });
}
