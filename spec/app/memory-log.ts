import { chooseAfterIds } from '../../lib/domain/admission.js';
import type { Decision } from '../../lib/domain/decision.js';
import type { DecisionEvent, Logged } from '../../lib/domain/event.js';
import { foldDecision } from '../../lib/domain/fold.js';
import { planDocuments } from '../../lib/rulings/adrs/plan.js';
import { encodeEvent } from '../../lib/store/codec.js';

const PERSON = {
  by: { name: 'Dev', email: 'dev@example.com', via: 'cli' },
  at: '2026-01-01T00:00:00Z',
};

/** A log with no repository under it, to import documents into. */
export class MemoryLog {
  readonly events: Logged[] = [];

  get decisions(): Decision[] {
    const ids = new Set(this.events.map(({ event }) => event.decision));
    return [...ids].map((id) => this.get(id));
  }

  get(id: string): Decision {
    return foldDecision(this.#of(id)) as Decision;
  }

  number(wanted: number): Decision {
    return this.decisions.find(({ number }) => number === wanted) as Decision;
  }

  async import(files: Record<string, string>, trusted = true, canRule = true) {
    const documents = Object.entries(files).map(([path, text]) => ({
      path,
      bytes: Buffer.from(text),
    }));
    const plan = await planDocuments(
      { documents, isTrusted: () => trusted, exists: () => false },
      {
        decisions: this.decisions,
        whole: (id) => this.get(id),
        wasPurged: () => false,
        canRule,
      },
    );
    for (const { decision, body } of plan.steps) this.add(decision, body);
    return plan;
  }

  byPerson(id: string, body: object) {
    this.add(id, { ...body, ...PERSON });
  }

  add(decision: string, body: object) {
    const known = this.#of(decision);
    const isVerdict = /accepted|rejected|deprecated|superseded/.test((body as DecisionEvent).type);
    const on = isVerdict
      ? { revision: (this.get(decision).amendment ?? this.get(decision).proposal).revision }
      : {};
    const { id, event } = encodeEvent({
      v: 1,
      decision,
      after: chooseAfterIds(known),
      ...on,
      ...body,
    } as DecisionEvent);
    this.events.push({ id, event, counts: true, signer: null, local: false });
  }

  #of(id: string) {
    return this.events.filter(({ event }) => event.decision === id);
  }
}
