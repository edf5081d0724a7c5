import type { Edge, Status } from '../../domain/decision.js';
import { isLive } from '../../domain/decision.js';
import { isEventuallySupersededBy } from '../../domain/supersession.js';
import type { Step } from './step.js';

/** The status and edges that a record will have once the import is written. */
export interface PlannedState {
  status: Status;
  edges: Edge[];
}

/** Keeps both ends of each supersession consistent, whichever document states it. */
export class SupersessionPlanner {
  readonly steps: Step[] = [];
  readonly #states: Map<string, PlannedState>;

  constructor(states: Map<string, PlannedState>) {
    this.#states = states;
  }

  /**
   * Handles `next` saying that it replaces `old`. Returns false, and does nothing, if that would
   * close a cycle.
   */
  replace(old: string, next: string): boolean {
    if (this.#closesCycle(old, next)) return false;
    const before = this.#states.get(old);
    const edge: Edge = { type: 'superseded_by', to: next };
    if (before && isLive(before)) {
      this.steps.push({ decision: old, body: { type: 'superseded', successor: next } });
      this.#states.set(old, { status: 'superseded', edges: [...before.edges, edge] });
    }
    this.connect(old, edge);
    return true;
  }

  /**
   * Handles `old` saying that `next` replaced it. Returns false, and does nothing, if that would
   * close a cycle.
   */
  recordReplaced(old: string, next: string): boolean {
    if (this.#closesCycle(old, next)) return false;
    this.#add(old, { type: 'superseded_by', to: next });
    this.connect(next, { type: 'supersedes', to: old });
    return true;
  }

  /** Names the successor of a record that is already superseded. */
  completeReplaced(old: string, next: string): void {
    if (this.#states.get(old)?.status !== 'superseded' || this.#closesCycle(old, next)) return;
    this.connect(old, { type: 'superseded_by', to: next });
    this.connect(next, { type: 'supersedes', to: old });
  }

  /**
   * Records that `next` replaces only a part of `old`. The `supersedes` edge is written too,
   * because a release that reads the document as a whole supersession would retire `old` at its
   * next import unless that edge already exists.
   */
  replaceInPart(old: string, next: string): void {
    const edge: Edge = { type: 'supersedes', to: old };
    this.steps.push({ decision: next, body: { type: 'connected', edge, partly: true } });
    this.connect(old, { type: 'related_to', to: next });
  }

  #closesCycle(old: string, next: string): boolean {
    return isEventuallySupersededBy((id) => this.#states.get(id) ?? null, next, old);
  }

  connect(decision: string, edge: Edge): void {
    if (this.#add(decision, edge)) this.steps.push({ decision, body: { type: 'connected', edge } });
  }

  /** Returns false if the record is unknown or already has the edge. */
  #add(id: string, edge: Edge): boolean {
    const { status, edges } = this.#states.get(id) ?? {};
    if (!status || !edges || edges.some(({ type, to }) => type === edge.type && to === edge.to))
      return false;
    this.#states.set(id, { status, edges: [...edges, edge] });
    return true;
  }
}
