import { type Decision, labelOf } from '../../domain/decision.js';

/** What every result says of the decision that it points at. */
export interface Citation extends Pick<Decision, 'id' | 'number' | 'title' | 'status'> {
  /** The label that people cite. */
  ref: string;
}

export function citationOf(decision: Decision): Citation {
  const { id, number, title, status } = decision;
  return { id, number, ref: labelOf(decision), title, status };
}
