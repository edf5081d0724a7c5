// Saves search terms and finished tasks. `catalog.getTerms` reads the terms back.
import {
  type Anchor,
  type Card,
  foldCards,
  joinTerms,
  listReplacedCardIds,
  type OptionTerms,
  type SearchTerms,
} from '../domain/cards.js';
import { isRevision } from '../domain/event.js';
import { History } from '../domain/history.js';
import { canonicalJson } from '../domain/json.js';
import { addCards, readCardsSince } from '../store/cards/files.js';
import { LOCAL_TERMS_REF, NO_CARDS, readCardTips, TERMS_REF } from '../store/cards/refs.js';
import type { Catalog } from './catalog.js';
import type { Project } from './project.js';

export interface NewTerms {
  /** The id of one of our own decisions, which the log holds already. */
  decision: string;
  /** The terms as `readFields` returned them, in `fields.terms`. */
  terms: Partial<SearchTerms> | undefined;
  /** Replace each existing list with the given list, instead of adding to it. */
  replace?: boolean;
}

export interface FinishedTask {
  task: string;
  /**
   * The decision that the task was about. The task's card is shared and purged with the decision.
   */
  decision?: string | undefined;
  /** Keep the task's card in this clone for good, as for a transcript. */
  local?: boolean | undefined;
}

interface PlacedCard {
  card: Card;
  local: boolean;
}

/**
 * Saves terms and marks tasks as finished, all in one commit. Terms count at once, and stay local
 * for as long as their decision does. Returns the ids of the decisions whose terms changed.
 */
export async function saveTerms(
  project: Project,
  given: NewTerms[],
  finished: FinishedTask[] = [],
): Promise<string[]> {
  if (finished.length === 0 && given.every(({ terms }) => terms === undefined)) return [];
  const plan = (catalog: Catalog): PlacedCard[] => [
    ...given.flatMap((newTerms) => buildTermsCard(catalog, newTerms) ?? []),
    ...finished.flatMap((task) => buildFinishedCard(catalog, task) ?? []),
  ];
  const placed = await project.read(plan, { terms: true });
  for (const isLocal of [false, true]) {
    const cards = placed.flatMap(({ card, local }) => (local === isLocal ? card : []));
    await addCards(project.repo, isLocal ? LOCAL_TERMS_REF : TERMS_REF, cards);
  }
  return placed.flatMap(({ card }) => (card.type === 'terms' ? card.decision : []));
}

/** Returns the ids of the tasks that this clone or a teammate has finished. */
export async function listFinishedTasks(project: Project): Promise<Set<string>> {
  const cards = readCardsSince(project.repo, NO_CARDS, readCardTips(project.log));
  const purged = new Set(await project.read((catalog) => catalog.purged(), { terms: false }));
  return new Set(
    cards.flatMap((card) =>
      card.type === 'finished' && !purged.has(card.event ?? '') ? card.task : [],
    ),
  );
}

function buildTermsCard(
  catalog: Catalog,
  { decision, terms, replace }: NewTerms,
): PlacedCard | null {
  const place = terms && findCardPlace(catalog, decision);
  if (!terms || !place) return null;
  const cards = catalog.getCards(decision);
  const before = foldCards(cards);
  const { subject, options = [] } = terms;
  const isKept = ({ option }: OptionTerms): boolean =>
    options.every((given) => given.option.toLowerCase() !== option.toLowerCase());
  const cardTerms = joinTerms([
    replace
      ? {
          subject: subject ?? before.subject,
          options: [...before.options.filter(isKept), ...options],
        }
      : { subject: subject ?? [], options },
  ]);
  const after = replace ? cardTerms : joinTerms([before, cardTerms]);
  if (canonicalJson(after) === canonicalJson(before)) return null;
  // A card that only adds terms still lists the cards that were replaced before. Otherwise it could
  // be identical to a replaced card, and would count as replaced itself.
  const replaces = replace ? cards.map(({ id }) => id) : [...listReplacedCardIds(cards)].sort();
  return {
    card: { v: 1, type: 'terms', ...place.anchor, ...cardTerms, replaces },
    local: place.local,
  };
}

function buildFinishedCard(
  catalog: Catalog,
  { task, decision, local }: FinishedTask,
): PlacedCard | null {
  const card: Card = { v: 1, type: 'finished', task };
  if (local || decision === undefined) return { card, local: Boolean(local) };
  const place = findCardPlace(catalog, decision);
  return place && { card: { ...card, ...place.anchor }, local: place.local };
}

/**
 * Anchors a card to its decision's first revision, which anyone who purges the decision is sure to
 * have.
 */
export function findCardPlace(
  catalog: Catalog,
  decision: string,
): { anchor: Anchor; local: boolean } | null {
  const { events } = new History(catalog.getEvents(decision));
  const revisions = events.filter(({ event }) => isRevision(event));
  const first = revisions.find(({ local }) => !local) ?? revisions[0];
  return first ? { anchor: { decision, event: first.id }, local: first.local } : null;
}
