import { admit, nextAfter } from '../domain/admission.js';
import type { Author, Decision, Evidence, Proposal } from '../domain/decision.js';
import { followedName } from '../domain/decision.js';
import { UserError } from '../domain/errors.js';
import {
  type DecisionEvent,
  type EventBody,
  formatOf,
  isRuling,
  isSignable,
  type Logged,
  OUTGROWN,
} from '../domain/event.js';
import { foldDecision, foldSigned, waiversOf } from '../domain/fold.js';
import { ruleFormat } from '../domain/rule.js';
import type { Reviewer } from '../domain/settings.js';
import { requireIdentity } from '../git/identity.js';
import { SIGNING_HINT, type SigningKey, signingKeyOf } from '../git/ssh-signing.js';
import type { Additions } from '../store/append.js';
import { type Encoded, encodeEvent } from '../store/codec.js';
import { signEvents } from '../store/sign-events.js';
import type { Catalog } from './catalog.js';
import type { Project } from './project.js';

export interface AddOptions {
  /** With no author or time, so that every clone makes the same event from the same document. */
  anonymous?: boolean;
  /** With `anonymous`: the author and time of the revision that it repeats. */
  stamp?: Pick<Proposal, 'by' | 'at'> | undefined;
  /** Keep a new decision in this clone until someone accepts it. */
  local?: boolean;
  /** The events that it follows, where those are not the newest. */
  after?: string[] | undefined;
}

/** The highest number that `findDecision` takes. */
const LAST_NUMBER = 999_999_999;

/** The events that one command will write. Reads through it see them already. */
export class Draft {
  readonly #added: Encoded[] = [];
  readonly #events = new Map<string, Logged[]>();
  readonly #folded = new Map<string, Decision | null>();
  /** Decisions that this draft moves from the never-pushed ref into the log. */
  readonly #published = new Set<string>();
  #lastNumber: number | undefined;
  #highestAdded = 0;
  #isFromDocuments = false;
  #key: SigningKey | null | undefined;

  constructor(
    readonly project: Project,
    readonly catalog: Catalog,
  ) {}

  /**
   * A draft for what documents say. Their statuses are rulings that people have made already, by
   * merging them here or in another repository, so any front end may record them.
   */
  static fromDocuments(project: Project, catalog: Catalog): Draft {
    const draft = new Draft(project, catalog);
    draft.#isFromDocuments = true;
    return draft;
  }

  /** True where reviewers are listed. */
  get isReviewed(): boolean {
    return this.project.log.trust.reviewers.length > 0;
  }

  /** False where reviewers are listed and the user's signing key is not one of theirs. */
  get canRule(): boolean {
    return !this.isReviewed || this.#signer() !== undefined;
  }

  get isEmpty(): boolean {
    return this.#added.length === 0;
  }

  /** True if finishing it takes the user's signature. */
  get signs(): boolean {
    return this.#added.some(({ event }) => isSignable(event)) && this.#signingKey() !== null;
  }

  /** What it holds so far, unsigned. */
  get added(): readonly Encoded[] {
    return this.#added;
  }

  /** The decisions that it proposes, amends or accepts. */
  get made(): Set<string> {
    const making = this.#added.filter(({ event }) =>
      /^(?:proposed|amended|accepted)$/.test(event.type),
    );
    return new Set(making.map(({ event }) => event.decision));
  }

  /** The evidence that leaves this clone with it, from every revision that was kept here until now. */
  get publishedEvidence(): Evidence[] {
    return [...this.#published]
      .flatMap((id) => this.#eventsOf(id).filter(({ local }) => local))
      .flatMap(({ event }) => ('evidence' in event && event.evidence) || []);
  }

  /** The decision as it will be, or null if there is none with that id. */
  get(id: string): Decision | null {
    if (!this.#events.has(id)) return this.catalog.get(id);
    const followed = followedName(id) === null ? null : this.catalog.get(id);
    if (followed) return { ...followed, waivers: waiversOf(admit(this.#eventsOf(id))) };
    if (!this.#folded.has(id)) this.#folded.set(id, foldDecision(this.#eventsOf(id)));
    return this.#folded.get(id) ?? null;
  }

  /** As `get`, without what no reviewer signed: an edge, a move, a number or a reopening. */
  signed(id: string): Decision | null {
    return this.isReviewed && followedName(id) === null
      ? foldSigned(this.#eventsOf(id))
      : this.get(id);
  }

  /** True if it was purged. An import must not bring it back. */
  wasPurged(id: string): boolean {
    return this.#eventsOf(id).some(({ event, counts }) => counts && event.type === 'purged');
  }

  /** The first free one above the highest. An unsigned number is only stepped over. */
  nextNumber(): number {
    this.#lastNumber ??= this.catalog
      .valuesOf(this.isReviewed ? 'signed-number' : 'number')
      .map(Number)
      .reduce((most, number) => (number < LAST_NUMBER ? Math.max(most, number) : most), 0);
    let next = Math.max(this.#lastNumber, this.#highestAdded) + 1;
    while (this.catalog.where('number', next).length > 0) next++;
    this.#lastNumber = next;
    return next;
  }

  /** Gives the event's id within this draft. Signing changes it, so read results back afterwards. */
  add(decision: string, body: EventBody, options: AddOptions = {}): string {
    if (isRuling(body)) this.#requireRuler(body);
    const earlier = this.#eventsOf(decision);
    const revision = 'revision' in body ? body.revision : undefined;
    const wasLocal = earlier.length > 0 && earlier.every(({ local }) => local);
    const local =
      earlier.length === 0 ? Boolean(options.local) : wasLocal && body.type !== 'accepted';
    // A shared event never rests on one that other clones cannot get.
    if (!local && earlier.some((one) => one.local && (wasLocal || one.id === revision)))
      this.#published.add(decision);
    const seen = earlier.filter((one) => local || !one.local || this.#published.has(decision));
    const repeated = { by: options.stamp?.by ?? undefined, at: options.stamp?.at ?? undefined };
    const stamp = options.anonymous ? repeated : this.#stamp();
    const event: DecisionEvent = {
      ...body,
      v: formatOf(body, earlier),
      decision,
      after:
        options.after ??
        (local
          ? nextAfter(seen, revision)
          : this.project.rulings.chooseAfter(body, seen, this.isReviewed && isSignable(body))),
      ...stamp,
      ...(!options.anonymous && isRuling(body) && { trunk: this.project.published?.tip }),
    };
    const outgrows = event.v > 1 && isRuling(body) && hasFirstFormatRules(this.get(decision));
    const encoded = encodeEvent(event);
    this.#added.push(encoded);
    if ('number' in body && (body.number ?? 0) < LAST_NUMBER)
      this.#highestAdded = Math.max(this.#highestAdded, body.number ?? 0);
    const signer = isSignable(body) ? this.#signer()?.name : null;
    this.#events.set(decision, [
      ...earlier,
      {
        id: encoded.id,
        event,
        counts: true,
        signer: signer ?? null,
        local,
        reviewed: this.isReviewed,
        ...(this.project.rulings.usesFiles && isRuling(body) && !local && { onlyInFile: true }),
      },
    ]);
    this.#folded.delete(decision);
    if (outgrows) this.add(decision, OUTGROWN, options);
    return encoded.id;
  }

  /** What to append, signed where reviewers are listed. */
  finish(): Additions {
    const key = this.signs ? this.#signingKey() : null;
    const events = key ? signEvents(this.project.log, key, this.#added) : this.#added;
    const isLocal = ({ event }: Encoded): boolean =>
      this.#eventsOf(event.decision).every(({ local }) => local);
    const published = [...this.#published]
      .flatMap((id) => this.catalog.eventsOf(id).filter(({ local }) => local))
      .flatMap(({ event }) => (event.type === 'unreadable' ? [] : [encodeEvent(event)]));
    return {
      shared: [...published, ...events.filter((event) => !isLocal(event))],
      local: events.filter(isLocal),
    };
  }

  #eventsOf(id: string): Logged[] {
    return this.#events.get(id) ?? this.catalog.eventsOf(id);
  }

  #stamp(): { by: Author; at: string } {
    const { workspace, repo } = this.project;
    const by = { ...requireIdentity(repo), via: workspace.via, agent: workspace.agent };
    return { by, at: workspace.now().toISOString() };
  }

  #signer(): Reviewer | undefined {
    const { reviewers } = this.project.log.trust;
    return reviewers.find(({ key }) => key === this.#signingKey()?.publicKey);
  }

  #signingKey(): SigningKey | null {
    if (this.#key === undefined) {
      const listed = this.project.listedReviewers;
      const key = listed.length > 0 ? signingKeyOf(this.project.repo) : null;
      this.#key = listed.some((reviewer) => reviewer.key === key?.publicKey) ? key : null;
    }
    return this.#key;
  }

  #requireRuler({ type }: EventBody): void {
    const { via } = this.project.workspace;
    if (!this.#isFromDocuments && via !== 'cli' && via !== 'review')
      throw new Error(`Only a person rules: ${type} from ${via}.`);
    if (this.canRule) return;
    const names = this.project.log.trust.reviewers.map(({ name }) => name).join(', ');
    throw new UserError(
      'signing',
      `Only a reviewer's signed ruling counts here, and your key is not listed.`,
      {
        hint: `Ask a reviewer (${names}). If you are one: ${SIGNING_HINT}`,
      },
    );
  }
}

function hasFirstFormatRules(decision: Decision | null): boolean {
  const rules = decision?.status === 'accepted' ? decision.rules : [];
  return rules.length > 0 && rules.every((rule) => ruleFormat(rule) === 1);
}
