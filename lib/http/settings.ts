// Validates the settings that every server has: its address and its token.
import { UserError } from '../domain/errors.js';

/** `key` is the setting in git config that gave the address. */
export function parseServerUrl(address: string, key: string, example: string): URL {
  const url = URL.canParse(address) ? new URL(address) : null;
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password) return url;
  const fault = 'must be an http or https address, with no user or password in it';
  throw new UserError('bad-settings', `${key} ${fault}.`, {
    hint: `Run \`git config ${key} ${example}\`.`,
  });
}

/** Returns null for an empty value. An error refers to the token by `name`, and never quotes it. */
export function parseToken(value: string | undefined, name: string): string | null {
  const token = value?.trim() ?? '';
  if (/^[!-~]*$/.test(token)) return token || null;
  throw new UserError('bad-settings', `${name} has a space or an unusual character in it.`, {
    hint: 'Check the environment variable that holds it.',
  });
}
