import type { Decision } from '../domain/decision.js';
import type { SearchHit } from './rank.js';

/** A search hit, with the decision in place of its slot. */
export interface FoundDecision extends Omit<SearchHit, 'slot'> {
  decision: Decision;
}
