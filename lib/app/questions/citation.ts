import { type Named, toNamed, withRef } from '../../domain/decision.js';

/** The fields by which every result identifies its decision. */
export interface Citation extends Named {
  /** The label that people cite. */
  ref: string;
}

export function toCitation(decision: Named): Citation {
  return withRef(toNamed(decision));
}
