// Shares search terms and finished tasks, after the log. A failure here must not fail the sharing
// of the log.
import { type Card, listReplacedCardIds } from '../../domain/cards.js';
import { readRef } from '../../git/refs.js';
import { LOST_RACE } from '../../git/update-refs.js';
import type { Catalog } from '../../project/catalog.js';
import type { Project } from '../../project/project.js';
import { notify, tryOrWarn } from '../../project/workspace.js';
import { addCards, readCardsGained } from '../../store/cards/files.js';
import { mergeCards, removePurgedCards } from '../../store/cards/merge.js';
import { LOCAL_TERMS_REF, readCardTips, TERMS_REF } from '../../store/cards/refs.js';
import { fetchLog } from '../../store/fetch.js';
import { readTips, trackingRef } from '../../store/log.js';
import { pushCards } from '../../store/push.js';

const MAX_ROUNDS = 4;

/**
 * Removes the purged cards from our refs, and merges what was fetched. `unrecorded` lists the
 * events of a purged proposal that never left this clone, since the log has no record of that
 * purge. On failure, adds a notice and returns false.
 */
export function keepTerms(project: Project, unrecorded: string[] = []): Promise<boolean> {
  return tryOrWarn(project.workspace, () => reconcileCards(project, unrecorded));
}

/** Call this after the log was fetched and pushed. Returns true if terms or tasks were sent. */
export async function shareTerms(project: Project, remote: string): Promise<boolean> {
  const { workspace, log } = project;
  let outcome = false as Awaited<ReturnType<typeof pushCards>>;
  if (readRef(log.repo, trackingRef(remote)) === null) return false;
  await tryOrWarn(workspace, async () => {
    if (readTips(log).local !== null) {
      const { markDeclined } = await import('../discover/known.js');
      await markDeclined(project);
    }
    for (let round = 0; round === 0 || (outcome === LOST_RACE && round < MAX_ROUNDS); round++) {
      if (round > 0) await fetchLog(log, remote);
      const [ours, theirs] = await reconcileCards(project, []);
      outcome = await pushCards(log, remote, ours, theirs);
      const sent = outcome === true ? readCardsGained(log.repo, theirs, ours) : [];
      if (sent.length > 0 && sent.every(({ type }) => type === 'made' || type === 'unlinked'))
        outcome = false;
    }
  });
  if (typeof outcome === 'boolean') return outcome;
  const why =
    outcome === LOST_RACE ? 'someone else kept pushing them, or the ref is locked there.' : outcome;
  notify(workspace, {
    message: `${remote} has the decisions, but its search terms were not brought up to date: ${why}`,
    hint: 'They work in this clone, and the next push tries again.',
  });
  return false;
}

/** Returns our tip, and the remote's tip that it was merged with. */
async function reconcileCards(
  project: Project,
  unrecorded: string[],
): Promise<[ours: string | null, theirs: string | null]> {
  const { repo, log } = project;
  const { shared, tracking, local } = readCardTips(log);
  if ((shared ?? tracking ?? local) === null) return [null, null];
  const localCards = readCardsGained(repo, shared, local);
  const read = (catalog: Catalog): { purged: string[]; due: Card[] } => {
    const decisionCards = localCards.flatMap(({ decision }) => catalog.getCards(decision ?? ''));
    const replaced = listReplacedCardIds(decisionCards);
    return {
      purged: [...catalog.purged(), ...unrecorded],
      due: localCards.filter((card) => !replaced.has(card.id) && isAnchorShared(catalog, card)),
    };
  };
  const { purged, due } = await project.asMerged().read(read, { terms: localCards.length > 0 });
  await addCards(repo, TERMS_REF, due);
  for (const name of [TERMS_REF, LOCAL_TERMS_REF]) await removePurgedCards(repo, name, purged);
  return [await mergeCards(log, tracking, purged), tracking];
}

/** Returns true once the local proposal that a card is anchored to has been accepted and shared. */
function isAnchorShared(catalog: Catalog, { decision, event }: Card): boolean {
  return catalog.getEvents(decision ?? '').some(({ id, local }) => id === event && !local);
}
