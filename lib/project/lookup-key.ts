import type { Status } from '../domain/decision.js';

/**
 * The ways to find decisions without reading them all. `chooseCacheKeys` indexes each decision by
 * these.
 */
export interface Lookups {
  status: Status;
  number: number;
  /** The number that a reviewer's ruling gave the decision, whatever later events say. */
  'signed-number': number;
  /** The path of the decision's document. */
  source: string;
  commit: string;
  patch: string;
  /** The id that one of the decision's edges points at. */
  edge: string;
  /**
   * `lapsed` marks a ruling that does not count or has raced, `enforced` rules in force, and
   * `unconfined` a rule that applies to every file.
   */
  flag: 'waiting' | 'lapsed' | 'linked' | 'enforced' | 'unconfined';
}

export function lookupKey<By extends keyof Lookups>(by: By, value: Lookups[By] | ''): string {
  return `${by}:${value}`;
}
