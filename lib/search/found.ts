import type { Decision } from '../domain/decision.js';
import type { Hit } from './rank.js';

/** A hit, with the decision in its slot. */
export interface Found extends Omit<Hit, 'slot'> {
  decision: Decision;
}
