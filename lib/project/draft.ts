import { admitEvents, chooseAfterIds, dropOvertakenEvents } from '../domain/admission.js';
import type { Author, Decision, Evidence, Proposal } from '../domain/decision.js';
import { followedName } from '../domain/decision.js';
import { UserError } from '../domain/errors.js';
import {
  buildFormatWaiver,
  chooseEventFormat,
  type DecisionEvent,
  type EventBody,
  isFormat3,
  isRuling,
  isSignable,
  type Logged,
  stopsEarlierReleases,
} from '../domain/event.js';
import { foldDecision, foldSigned, foldWaivers } from '../domain/fold.js';
import { ruleFormat } from '../domain/rule.js';
import type { Reviewer } from '../domain/settings.js';
import { requireIdentity } from '../git/identity.js';
import { findSigningKey, SIGNING_HINT, type SigningKey } from '../git/ssh-signing.js';
import type { Additions } from '../store/append.js';
import { type Encoded, encodeEvent } from '../store/codec.js';
import { signEvents } from '../store/sign-events.js';
import type { Catalog } from './catalog.js';
import { hasFormat3Event } from './format-3.js';
import type { Project } from './project.js';

export interface AddOptions {
  /** Leave out the author and time, so that every clone makes the same event from one document. */
  anonymous?: boolean;
  /** With `anonymous`: the author and time to copy from the revision that this event repeats. */
  stamp?: Pick<Proposal, 'by' | 'at'> | undefined;
  /** Keep a new decision in this clone until someone accepts it. */
  local?: boolean;
  /** The events that the new event follows, if they are not the newest ones. */
  after?: string[] | undefined;
  /** The id of the ruling that the new event helps to take back. */
  undoes?: string;
}

/** The highest number that `findDecision` accepts. */
const MAX_NUMBER = 999_999_999;

/** The events that one command will write. Reads through the draft already include them. */
export class Draft {
  readonly #added: Encoded[] = [];
  /** The places in `#added` of the events that go to the never-pushed ref. */
  readonly #localPlaces = new Set<number>();
  readonly #events = new Map<string, Logged[]>();
  readonly #folded = new Map<string, Decision | null>();
  /** Decisions that this draft moves from the never-pushed ref into the log. */
  readonly #published = new Set<string>();
  /** Decisions with a revision that stays in this clone only because it is of format 3. */
  readonly #held = new Set<string>();
  #lastNumber: number | undefined;
  #highestAdded = 0;
  #isFromDocuments = false;
  #key: SigningKey | null | undefined;

  constructor(
    readonly project: Project,
    readonly catalog: Catalog,
  ) {}

  /**
   * Returns a draft for importing documents. A document's status is a ruling that people have
   * already made, by merging the document here or in another repository, so any front end may
   * record it.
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
    return !this.isReviewed || this.#findSigner() !== undefined;
  }

  get isEmpty(): boolean {
    return this.#added.length === 0;
  }

  /** True if finishing the draft takes the user's signature. */
  get needsSignature(): boolean {
    return this.#added.some(({ event }) => isSignable(event)) && this.#getSigningKey() !== null;
  }

  /** True if the draft shares the log's first event of format 3. */
  get startsFormat3(): boolean {
    const isShared = (logged: Logged): boolean =>
      !logged.local || this.#published.has(logged.event.decision);
    const events = [...this.#events.values()].flatMap(dropOvertakenEvents);
    return events.filter(isShared).some(stopsEarlierReleases) && !hasFormat3Event(this.catalog);
  }

  /** True if the draft keeps a revision in this clone, since it would be the first of format 3. */
  get holdsBackFormat3(): boolean {
    return [...this.#held].some((id) => !this.#published.has(id));
  }

  /** The events added so far, unsigned. */
  get added(): readonly Encoded[] {
    return this.#added;
  }

  /** Lists the events added so far to one decision. */
  listAddedTo(id: string): Logged[] {
    return this.#getEvents(id).slice(this.catalog.getEvents(id).length);
  }

  /** The evidence that this draft will share, from every revision that was local until now. */
  get publishedEvidence(): Evidence[] {
    return [...this.#published]
      .flatMap((id) => this.#getEvents(id).filter(({ local }) => local))
      .flatMap(({ event }) => ('evidence' in event && event.evidence) || []);
  }

  /** Returns the decision as it will be after this draft, or null if none has that id. */
  get(id: string): Decision | null {
    if (!this.#events.has(id)) return this.catalog.get(id);
    const followed = followedName(id) === null ? null : this.catalog.get(id);
    if (followed) return { ...followed, waivers: foldWaivers(admitEvents(this.#getEvents(id))) };
    if (!this.#folded.has(id)) this.#folded.set(id, foldDecision(this.#getEvents(id)));
    return this.#folded.get(id) ?? null;
  }

  /** Like `get`, but ignores any edge, move, number or reopening that no reviewer signed. */
  getSigned(id: string): Decision | null {
    return this.isReviewed && followedName(id) === null
      ? foldSigned(this.#getEvents(id))
      : this.get(id);
  }

  /** Returns true if the decision was purged. An import must not bring it back. */
  wasPurged(id: string): boolean {
    return this.#getEvents(id).some(({ event, counts }) => counts && event.type === 'purged');
  }

  /**
   * Returns the first free number above the highest ever used. A number that no reviewer signed is
   * skipped, but does not count as the highest.
   */
  nextNumber(): number {
    this.#lastNumber ??= this.catalog
      .listLookupValues(this.isReviewed ? 'signed-number' : 'number')
      .map(Number)
      .concat(this.catalog.listPurgedNumbers())
      .reduce((highest, number) => (number < MAX_NUMBER ? Math.max(highest, number) : highest), 0);
    let next = Math.max(this.#lastNumber, this.#highestAdded) + 1;
    while (this.catalog.where('number', next).length > 0) next++;
    this.#lastNumber = next;
    return next;
  }

  /**
   * Adds an event, and returns its id within this draft. Signing changes the id, so read results
   * back after the write.
   */
  add(decision: string, body: EventBody, options: AddOptions = {}): string {
    if (isRuling(body)) this.#requireRightToRule(body);
    const earlier = this.#getEvents(decision);
    const revision = 'revision' in body ? body.revision : undefined;
    const v = chooseEventFormat(body, earlier);
    const wasLocal = earlier.length > 0 && earlier.every(({ local }) => local);
    const isPrivate =
      earlier.length === 0 ? Boolean(options.local) : wasLocal && !endsWait(body, earlier);
    const local = isPrivate || this.#mustHoldBack(body, v, earlier);
    if (local && !isPrivate && v === 3) this.#held.add(decision);
    // A shared event must not depend on a local one, which other clones cannot fetch.
    if (!local && earlier.some((logged) => logged.local && (wasLocal || logged.id === revision)))
      this.#published.add(decision);
    const seen = earlier.filter(
      (logged) => local || !logged.local || this.#published.has(decision),
    );
    const repeated = { by: options.stamp?.by ?? undefined, at: options.stamp?.at ?? undefined };
    const stamp = options.anonymous ? repeated : this.#createStamp();
    const chooseAfter = (): string[] =>
      local
        ? chooseAfterIds(seen, revision)
        : this.project.rulings.chooseAfter(body, seen, this.isReviewed && isSignable(body));
    const event: DecisionEvent = {
      ...body,
      v,
      decision,
      after: options.after ?? chooseAfter(),
      ...stamp,
      ...(options.undoes && { undoes: options.undoes }),
      ...(!options.anonymous && isRuling(body) && { trunk: this.project.defaultBranch?.tip }),
    };
    const needsFormatWaiver = v > 1 && isRuling(body) && this.#blocksBeforeFormat(decision, v);
    const encoded = encodeEvent(event);
    if (local) this.#localPlaces.add(this.#added.length);
    this.#added.push(encoded);
    if ('number' in body && (body.number ?? 0) < MAX_NUMBER)
      this.#highestAdded = Math.max(this.#highestAdded, body.number ?? 0);
    const signer = isSignable(body) ? this.#findSigner()?.name : null;
    this.#events.set(decision, [
      ...earlier,
      {
        id: encoded.id,
        event,
        counts: true,
        signer: signer ?? null,
        local,
        hasReviewers: this.isReviewed,
        ...(this.project.rulings.usesFiles && isRuling(body) && !local && { onlyInFile: true }),
      },
    ]);
    this.#folded.delete(decision);
    // The waiver follows no event, so that it counts in a release that cannot read the others.
    if (needsFormatWaiver) this.add(decision, buildFormatWaiver(v), { ...options, after: [] });
    return encoded.id;
  }

  /** Returns the events to append, signed if reviewers are listed. */
  finish(): Additions {
    const key = this.needsSignature ? this.#getSigningKey() : null;
    const events = key ? signEvents(this.project.log, key, this.#added) : this.#added;
    // Signing changes an event's id, so an event is known by its place in the list.
    const isLocal = ({ event }: Encoded, index: number): boolean =>
      !this.#published.has(event.decision) && this.#localPlaces.has(index);
    const published = [...this.#published]
      .flatMap((id) => dropOvertakenEvents(this.catalog.getEvents(id)).filter(({ local }) => local))
      .flatMap(({ event }) => (event.type === 'unreadable' ? [] : [encodeEvent(event)]));
    return {
      shared: [...published, ...events.filter((event, index) => !isLocal(event, index))],
      local: events.filter(isLocal),
    };
  }

  /**
   * Anyone may propose, an agent included, so a proposal must not be the log's first format 3 event.
   * It waits in this clone, and so does a rejection of it. This does not apply to a document that
   * people have merged, or where reviewers are listed, since only their rulings stop a release.
   */
  #mustHoldBack(body: EventBody, format: number, earlier: Logged[]): boolean {
    if (this.isReviewed || this.#isFromDocuments) return false;
    if (body.type === 'rejected')
      return earlier.some((old) => old.id === body.revision && old.local && isFormat3(old));
    return format === 3 && !isRuling(body) && !hasFormat3Event(this.catalog);
  }

  /** True if a release that cannot read this format blocks by the decision's rules. */
  #blocksBeforeFormat(id: string, format: number): boolean {
    const decision = this.get(id);
    const rules = decision?.status === 'accepted' ? decision.rules : [];
    const isWaived = this.#getEvents(id).some(
      ({ event, counts }) => counts && event.type === 'waived' && event.before_format === format,
    );
    return rules.length > 0 && rules.every((rule) => ruleFormat(rule) < format) && !isWaived;
  }

  #getEvents(id: string): Logged[] {
    return this.#events.get(id) ?? this.catalog.getEvents(id);
  }

  #createStamp(): { by: Author; at: string } {
    const { workspace, repo } = this.project;
    const by = { ...requireIdentity(repo), via: workspace.via, agent: workspace.agent };
    return { by, at: workspace.now().toISOString() };
  }

  #findSigner(): Reviewer | undefined {
    const { reviewers } = this.project.log.trust;
    return reviewers.find(({ key }) => key === this.#getSigningKey()?.publicKey);
  }

  #getSigningKey(): SigningKey | null {
    if (this.#key === undefined) {
      const listed = this.project.listedReviewers;
      const key = listed.length > 0 ? findSigningKey(this.project.repo) : null;
      this.#key = listed.some((reviewer) => reviewer.key === key?.publicKey) ? key : null;
    }
    return this.#key;
  }

  #requireRightToRule({ type }: EventBody): void {
    const { via } = this.project.workspace;
    if (!this.#isFromDocuments && via !== 'cli' && via !== 'review')
      throw new Error(
        `Only a person can accept, reject or waive. ${via} tried to record "${type}".`,
      );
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

/** True for an event that takes a decision which waits in this clone into the log. */
function endsWait(body: EventBody, earlier: Logged[]): boolean {
  if (body.type !== 'imported') return body.type === 'accepted';
  return isRuling(body) && earlier.some(({ event }) => event.type === 'imported');
}
