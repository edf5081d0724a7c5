import type { Status } from '../domain/decision.js';

/** The ways to find decisions without reading them all. `filing.ts` files them. */
export interface Lookups {
  status: Status;
  number: number;
  /** The number that a reviewer's ruling gave it, whatever was said since. */
  'signed-number': number;
  /** The path of its document. */
  source: string;
  commit: string;
  patch: string;
  /** The id that one of its edges points at. */
  edge: string;
  /** `enforced` is for rules in force, and `unconfined` for one that holds for every file. */
  flag: 'waiting' | 'linked' | 'enforced' | 'unconfined';
}

export function lookupKey<By extends keyof Lookups>(by: By, value: Lookups[By] | ''): string {
  return `${by}:${value}`;
}
