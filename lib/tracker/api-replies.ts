// What `ForgeApi` returns and throws. Unlike that class, this file loads no HTTP package.
import { UserError } from '../domain/errors.js';
import { isObject, type JsonObject } from '../domain/json.js';

export interface ApiPage {
  url: string;
  items: JsonObject[];
  /** How many items the whole list has, where Gitea says. */
  total: number;
}

/** Whether the forge refused with one of these statuses. A spent rate limit does not count. */
export function isRefusedWith(error: unknown, ...statuses: number[]): boolean {
  const cause = error instanceof UserError ? error.cause : null;
  return isObject(cause) && statuses.includes(Number(cause.status));
}

export async function collectItems(pages: AsyncIterable<ApiPage>): Promise<JsonObject[]> {
  const items: JsonObject[] = [];
  for await (const page of pages) items.push(...page.items);
  return items;
}

/** Returns an empty list if the token is not allowed to see the items. */
export async function collectIfAllowed(pages: AsyncIterable<ApiPage>): Promise<JsonObject[]> {
  try {
    return await collectItems(pages);
  } catch (error) {
    if (isRefusedWith(error, 401, 403, 404)) return [];
    throw error;
  }
}
