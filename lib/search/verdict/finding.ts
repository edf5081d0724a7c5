import type { Decision } from '../../domain/decision.js';
import type { Objection } from './objections.js';

/**
 * Why a likely match is not a sure one. `wording`: it repeats only part of the option. `context`:
 * the record is about something else. `chosen`: this or another decision also chose it.
 */
export type Doubt = 'wording' | 'context' | 'chosen';

/** An objection that a topic runs into. */
export interface Finding extends Objection {
  decision: Decision;
  /** How much of the option the topic repeats, from 0 to 1. */
  share: number;
  /** Null when the topic surely proposes the option. */
  doubt: Doubt | null;
}
