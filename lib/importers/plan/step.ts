import type { EventBody } from '../../domain/event.js';

type Body<T extends EventBody['type']> = Extract<EventBody, { type: T }>;

/** An event to write. A ruling is on the revision that is current when its turn comes. */
export interface Step {
  decision: string;
  body:
    | Body<'imported' | 'renamed' | 'connected' | 'waived'>
    | Omit<Body<'superseded'>, 'revision'>
    | Omit<Body<'rejected'>, 'revision'>;
}
