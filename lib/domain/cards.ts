// Cards are stored beside the log. They hold search terms, finished tasks, removed links, and the
// branch on which an event was made. A card is never binding.
import type { Logged } from './event.js';
import { isObject, type JsonObject } from './json.js';
import { LIMITS } from './limits.js';

/** Other words that people would use for a decision's subject, and for its rejected options. */
export interface SearchTerms {
  subject: string[];
  options: OptionTerms[];
}

export const NO_TERMS: SearchTerms = { subject: [], options: [] };

export interface OptionTerms {
  option: string;
  terms: string[];
}

/** Attaches a card to one of a decision's events. The card is removed when that event is purged. */
export interface Anchor {
  decision: string;
  event: string;
}

export interface TermsCard extends SearchTerms, Anchor {
  v: 1;
  type: 'terms';
  /** The ids of the cards that this card replaces. */
  replaces: string[];
}

export interface FinishedCard extends Partial<Anchor> {
  v: 1;
  type: 'finished';
  task: string;
}

/** Records that the event was made on the branch that contains `commit`. */
export interface MadeCard extends Anchor {
  v: 1;
  type: 'made';
  commit: string;
  /** A fingerprint that identifies the commit after a rebase. */
  mark: string;
}

/** Takes back a decision's link to `commit`. */
export interface UnlinkedCard extends Anchor {
  v: 1;
  type: 'unlinked';
  commit: string;
  /** The ids of the `linked` events for that commit that the writer had seen. */
  links: string[];
}

export type Card = TermsCard | FinishedCard | MadeCard | UnlinkedCard;
export type WithId<T> = T & { id: string };

const isListOf = (value: unknown, test: (item: unknown) => boolean): boolean =>
  Array.isArray(value) && value.every(test);
const isHash = (value: unknown): boolean =>
  typeof value === 'string' && /^[\da-f]{64}$/.test(value);
const isTerm = (value: unknown): boolean =>
  typeof value === 'string' && value.length <= LIMITS.termLength;
const isOptionTerms = (value: unknown): boolean =>
  isObject(value) && typeof value.option === 'string' && isListOf(value.terms, isTerm);

/** Returns null for a card that is malformed, or that a later release wrote. */
export function parseCard(value: JsonObject): Card | null {
  const { v, type, decision, event, subject, options, replaces, task } = value;
  const isAnchored =
    typeof decision === 'string' && /^d-[\da-f]{12}$/.test(decision) && isHash(event);
  if (v !== 1) return null;
  const { commit, mark, links } = value;
  if (type === 'unlinked' && isAnchored && typeof commit === 'string' && isListOf(links, isHash))
    return { v, type, decision, event, commit, links } as UnlinkedCard;
  if (
    type === 'made' &&
    [decision, event, commit, mark].every((field) => typeof field === 'string')
  )
    return { v, type, decision, event, commit, mark } as MadeCard;
  if (type === 'finished' && typeof task === 'string')
    return { v, type, task, ...(isAnchored && ({ decision, event } as Anchor)) };
  const isWellFormed =
    isListOf(subject, isTerm) && isListOf(options, isOptionTerms) && isListOf(replaces, isHash);
  if (type !== 'terms' || !isAnchored || !isWellFormed) return null;
  const named = (options as OptionTerms[]).map(({ option, terms }) => ({ option, terms }));
  return { v, type, decision, event, subject, options: named, replaces } as TermsCard;
}

/**
 * Returns the commits whose link to a decision is taken back. A person can link such a commit
 * again, but a hook that finds its trailer in another clone cannot.
 */
export function listUnlinkedCommits(cards: UnlinkedCard[], events: Logged[]): string[] {
  if (cards.length === 0) return [];
  const removed = new Set(cards.flatMap(({ links }) => links));
  const linkedAgain = events.flatMap(({ id, event }) =>
    event.type === 'linked' && event.by && !removed.has(id) ? event.commit : [],
  );
  return cards.map(({ commit }) => commit).filter((commit) => !linkedAgain.includes(commit));
}

export function listReplacedCardIds(cards: Card[]): Set<string> {
  return new Set(cards.flatMap((card) => (card.type === 'terms' ? card.replaces : [])));
}

/** Combines the terms of one decision's cards, which must be sorted by id. */
export function foldCards(cards: WithId<TermsCard>[]): SearchTerms {
  const replaced = listReplacedCardIds(cards);
  return joinTerms(cards.filter(({ id }) => !replaced.has(id)));
}

/** Joins lists of terms, keeping each term once regardless of case, up to `LIMITS.terms`. */
export function joinTerms(all: SearchTerms[]): SearchTerms {
  const named = all.flatMap(({ options }) => options);
  const options = takeDistinct(
    named.map(({ option }) => option),
    LIMITS.terms,
  ).map((option) => ({
    option,
    terms: takeDistinct(findOptionTerms({ options: named }, option), LIMITS.terms),
  }));
  const subject = all.flatMap(({ subject }) => subject);
  return {
    subject: takeDistinct(subject, LIMITS.terms),
    options: options.filter(({ terms }) => terms.length > 0),
  };
}

export function findOptionTerms({ options }: Pick<SearchTerms, 'options'>, name: string): string[] {
  const wanted = name.toLowerCase();
  return options.flatMap(({ option, terms }) => (option.toLowerCase() === wanted ? terms : []));
}

function takeDistinct(texts: string[], maxCount: number): string[] {
  const firsts = new Map<string, string>();
  for (const text of texts)
    if (firsts.size < maxCount && !firsts.has(text.toLowerCase()))
      firsts.set(text.toLowerCase(), text);
  return [...firsts.values()];
}
