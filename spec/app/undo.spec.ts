import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { completeContent } from '../../lib/domain/decision.js';
import { isUserError } from '../../lib/domain/errors.js';
import { isRuling, type Logged } from '../../lib/domain/event.js';
import { foldDecision } from '../../lib/domain/fold.js';
import { Draft } from '../../lib/project/draft.js';
import {
  planAccept,
  planDeprecate,
  planReject,
  planSupersede,
} from '../../lib/project/plan-rulings.js';
import { planUndo } from '../../lib/project/plan-undo.js';
import { LOG_RULINGS } from '../../lib/rulings/in-log.js';
import { groupBy } from '../../lib/system/lists.js';

const IDS = ['d-000000000001', 'd-000000000002', 'd-000000000003'];
const WORDS = ['ALPHA', 'BETA', 'GAMMA'];

/** A log in memory, which a real draft writes to. With reviewers, every ruling is taken as signed. */
class Log {
  readonly events: Logged[] = [];
  #clock = 0;

  constructor(readonly hasReviewers: boolean) {}

  getEvents = (id: string) => this.events.filter(({ event }) => event.decision === id);
  get = (id: string) => foldDecision(this.getEvents(id));
  listLookupValues = () => [];
  listPurgedNumbers = () => [];
  where = () => [];

  write(plan: (draft: Draft) => unknown): Logged[] {
    const project = {
      workspace: { via: 'cli', now: () => new Date(this.#clock++) },
      repo: { env: { GIT_AUTHOR_NAME: 'Dev', GIT_AUTHOR_EMAIL: 'dev@example.com' } },
      log: { trust: { reviewers: [] } },
      listedReviewers: [],
      rulings: LOG_RULINGS,
    };
    const draft = new Draft(project as any, this as any);
    try {
      plan(draft);
    } catch (error) {
      if (isUserError(error) && /bad-transition|cycle/.test(error.code)) return [];
      throw error;
    }
    const { hasReviewers } = this;
    const written = draft.added.map(({ id, event }) => {
      const isSigned = hasReviewers && (isRuling(event) || event.type === 'connected');
      return {
        id,
        event,
        counts: true,
        signer: isSigned ? 'dev' : null,
        local: false,
        hasReviewers,
      };
    });
    this.events.push(...written);
    return written;
  }

  /** All that a ruling can change, but for who ruled, the number, and the ids of waivers. */
  describe() {
    return IDS.map((id) => {
      const { status, title, rules, edges, amendment, waivers, raced } = this.get(id) as any;
      const paths = waivers.flatMap((waiver) => (waiver.revoked ? [] : waiver.paths));
      const waits = amendment?.content ?? null;
      const targets = edges.map(({ type, to }) => `${type} ${to}`).sort();
      return { status, title, rules, targets, waits, paths: [...new Set(paths)].sort(), raced };
    });
  }
}

function draftContent(word: string, supersedes: string[] = []) {
  return completeContent({
    title: word,
    chosen: word,
    rules: [{ kind: 'FORBID_LITERAL', value: word }],
    edges: supersedes.map((to) => ({ type: 'supersedes', to })),
  });
}

const RULINGS = {
  accept: (draft, id) => planAccept(draft, id),
  reject: (draft, id) => planReject(draft, id, 'No'),
  deprecate: (draft, id) => planDeprecate(draft, id),
  supersede: (draft, id, other) => planSupersede(draft, id, IDS[other] as string),
  waive: (draft, id, other) =>
    draft.add(id, { type: 'waived', paths: [WORDS[other]], reason: 'Old' }),
  revoke(draft, id) {
    const waiver = draft.get(id).waivers.find(({ revoked }) => !revoked);
    if (waiver) draft.add(id, { type: 'revoked', waiver: waiver.id });
  },
};

const ruling = fc.tuple(
  fc.constantFrom('accept', ...Object.keys(RULINGS)),
  fc.constantFrom(...IDS),
  fc.nat(2),
);
const step = fc.oneof(
  fc.record({ amend: fc.tuple(fc.constantFrom(...IDS), fc.constantFrom(...WORDS)) }),
  { weight: 3, arbitrary: fc.record({ rule: fc.array(ruling, { minLength: 1, maxLength: 3 }) }) },
  { weight: 2, arbitrary: fc.constant({}) },
);

test('whatever was ruled, each undo restores the state before the last ruling that is left', () => {
  let undos = 0;
  const check = (hasReviewers: boolean, steps: any[]) => {
    const log = new Log(hasReviewers);
    log.write((draft) => {
      draft.add(IDS[0], { type: 'proposed', content: draftContent('ALPHA') });
      draft.add(IDS[1], { type: 'proposed', content: draftContent('BETA', [IDS[0]]) });
      const document = { path: 'a.md', hash: 'a', number: 9, status: 'rejected' } as const;
      draft.add(
        IDS[2],
        { type: 'imported', content: draftContent('GAMMA'), ...document },
        { anonymous: true },
      );
    });
    let stack: { before: unknown; rulings: Logged[]; from: number }[] = [];
    for (const { amend, rule } of steps) {
      const [before, from] = [log.describe(), log.events.length];
      if (amend) {
        log.write((draft) =>
          draft.add(amend[0], { type: 'amended', content: draftContent(amend[1]) }),
        );
        // An undo keeps an amendment that came later, so the earlier states are not expected back.
        stack = [];
      } else if (rule) {
        const rulings = log.write((draft) =>
          rule.map(([verb, ...args]) => RULINGS[verb](draft, ...args)),
        );
        if (rulings.length > 0) stack.push({ before, rulings, from });
      } else {
        const last = stack.pop();
        if (!last) continue;
        const ignored = new Set(log.events.slice(last.from).map(({ id }) => id));
        const written = log.write((draft) => {
          for (const rulings of groupBy(last.rulings, ({ event }) => event.decision).values())
            planUndo(draft, rulings, ignored);
        });
        assert.equal(log.describe(), last.before);
        assert.ok(written.every(({ event }: any) => event.v === 1));
        undos++;
      }
    }
  };
  const steps = fc.array(step, { minLength: 8, maxLength: 20 });
  fc.assert(fc.property(fc.boolean(), steps, check), {
    seed: 26,
    numRuns: 150,
  });
  assert.ok(undos > 200, `${undos}`);
});

test.run();
