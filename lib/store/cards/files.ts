// Cards are stored in the same layout as events, and are likewise read as untrusted input.
import { type Card, parseCard, type WithId } from '../../domain/cards.js';
import { isUserError } from '../../domain/errors.js';
import { canonicalJson } from '../../domain/json.js';
import { LIMITS, requireSize } from '../../domain/limits.js';
import type { NewFile } from '../../git/commit-plan.js';
import { readRef } from '../../git/refs.js';
import type { Repository } from '../../git/repository.js';
import { LOST_RACE, moveRefs, retryRaces } from '../../git/update-refs.js';
import { sha256 } from '../../system/hash.js';
import { distinctBy } from '../../system/lists.js';
import { extendRef } from '../append.js';
import { eventPath } from '../codec.js';
import { examineBlobs, listGainedEventBlobs } from '../event-files.js';
import type { CardTips } from './refs.js';

/** Our own ref may hold as many cards as a remote's may, and our own cards besides. */
const MAX_CARDS_READ = 2 * LIMITS.cards;

function encodeCard(card: Card): NewFile {
  const text = `${canonicalJson({ ...card, id: undefined })}\n`;
  requireSize('The list of terms', text, LIMITS.cardBytes);
  return { path: eventPath(sha256(text)), bytes: Buffer.from(text) };
}

/** `name` is one of our own two refs. */
export function addCards(repo: Repository, name: string, cards: Card[]): Promise<void> {
  const files = distinctBy(cards.map(encodeCard), ({ path }) => path);
  return retryRaces(name, async () => {
    const move = await extendRef(repo, name, readRef(repo, name), files, 'Add cards');
    return move === null || moveRefs(repo, [move], 'git decide: terms') ? undefined : LOST_RACE;
  });
}

/**
 * Returns the cards that were added to any of the refs since `from`. A card may be listed twice.
 */
export function readCardsSince(repo: Repository, from: CardTips, to: CardTips): WithId<Card>[] {
  return [
    ...readCardsGained(repo, from.shared, to.shared),
    // Most of what was fetched has been merged, and is read from our own ref.
    ...readCardsGained(repo, from.tracking ?? to.shared, to.tracking),
    ...readCardsGained(repo, from.local, to.local),
  ];
}

/**
 * Returns the cards that `to` has and `from` lacks. Nothing binding depends on cards, so a tip that
 * is damaged or has too many cards yields none. `doctor` and `sync` report such tips.
 */
export function readCardsGained(
  repo: Repository,
  from: string | null,
  to: string | null,
): WithId<Card>[] {
  try {
    const names = new Map(listGainedEventBlobs(repo, from, to));
    const cards: WithId<Card>[] = [];
    const oids = names.size > MAX_CARDS_READ ? [] : [...names.values()].flat();
    examineBlobs(repo, oids, {
      limit: LIMITS.cardBytes,
      visit(id, value) {
        const card = names.has(id) && parseCard(value);
        if (card) cards.push({ ...card, id });
      },
    });
    return cards;
  } catch (error) {
    if (isUserError(error)) return [];
    throw error;
  }
}
