import type { Logged } from './event.js';
import { compareText } from './order.js';

/** One decision's events, in the order that every clone agrees on. No clock is trusted. */
export class History {
  /** Each event comes after all its predecessors. Concurrent events are sorted by id. */
  readonly events: Logged[] = [];
  readonly #byId: Map<string, Logged>;

  constructor(events: readonly Logged[]) {
    this.#byId = new Map(events.map((logged) => [logged.id, logged]));
    // Most decisions of a large log are one import, and a cold hook folds them all.
    if (events.length === 1) {
      this.events.push(...events);
      return;
    }
    const waiting = new Map<string, number>();
    const followers = new Map<string, Logged[]>([...this.#byId.keys()].map((id) => [id, []]));
    for (const logged of this.#byId.values()) {
      const parents = new Set(logged.event.after.filter((id) => this.#byId.has(id)));
      waiting.set(logged.id, parents.size);
      for (const parent of parents) followers.get(parent)?.push(logged);
    }
    const release = ({ id }: Logged): boolean =>
      waiting.set(id, (waiting.get(id) ?? 0) - 1).get(id) === 0;
    let ready = [...this.#byId.values()].filter(({ id }) => waiting.get(id) === 0);
    while (ready.length > 0) {
      for (const logged of ready.sort((a, b) => compareText(a.id, b.id))) this.events.push(logged);
      ready = ready.flatMap(({ id }) => followers.get(id) ?? []).filter(release);
    }
  }

  get(id: string): Logged | undefined {
    return this.#byId.get(id);
  }

  /** Returns `ids` and the ids of all their predecessors, including events that are absent. */
  collectPast(ids: string[]): Set<string> {
    const past = new Set(ids);
    for (const id of past) for (const parent of this.get(id)?.event.after ?? []) past.add(parent);
    return past;
  }

  /** Whether the writer of `later` had seen `earlier`. */
  follows(later: string, earlier: string): boolean {
    const seen = new Set(this.#byId.get(later)?.event.after);
    for (const id of seen) {
      if (id === earlier) return true;
      for (const parent of this.#byId.get(id)?.event.after ?? []) seen.add(parent);
    }
    return false;
  }
}
