// Defines the parameters that several tools share.
import { UserError } from '../../domain/errors.js';
import { isObject } from '../../domain/json.js';
import { count, text, texts } from '../schema.js';

export const WORKSPACE_IDS = texts('Only these: "local" or followed repositories');
export const OTHER_NAMES = texts('Its other names');
export const MAX_TOKENS = count(1500, 'Token budget');
export const OFFSET = count(0, 'A next_offset');

/** An id, an id prefix, or a label such as ADR-012. A JSON number is accepted too. */
export const REFERENCE = {
  type: 'string',
  coerce: (given: unknown): unknown => (typeof given === 'number' ? String(given) : given),
} as const;

/** A rule as text. A rule in its long form may also be given as a JSON object. */
export const RULE = {
  type: 'string',
  coerce: (given: unknown): unknown => (isObject(given) ? JSON.stringify(given) : given),
} as const;

export const WHICH_DECISION = {
  number: { type: 'integer', description: 'Such as 16' },
  id: { ...REFERENCE, ...text('Or its id or ref') },
} as const;

export interface WhichDecision {
  number: number | undefined;
  id: string | undefined;
}

export function requireNumberOrId({ number, id }: WhichDecision): string | number {
  return requireEither(id ?? number, 'number or id');
}

/**
 * Returns `value`, or throws if the call gave none of the arguments in `names`. A schema cannot
 * require one of several arguments in a way that every host accepts.
 */
export function requireEither<T>(value: T | undefined, names: string): T {
  if (value !== undefined) return value;
  throw new UserError('usage', `The call needs ${names}.`, { hint: 'Give one of them.' });
}
