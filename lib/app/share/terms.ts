// Search terms and finished tasks travel behind the log. Nothing here may fail its sharing.
import { type Card, replacedAmong } from '../../domain/cards.js';
import { readRef } from '../../git/refs.js';
import { LOST_RACE } from '../../git/update-refs.js';
import type { Catalog } from '../../project/catalog.js';
import type { Project } from '../../project/project.js';
import { notify, tolerantly } from '../../project/workspace.js';
import { addCards, cardsGained } from '../../store/cards/files.js';
import { cleanCards, mergeCards } from '../../store/cards/merge.js';
import { cardTipsOf, LOCAL_TERMS_REF, TERMS_REF } from '../../store/cards/refs.js';
import { fetchLog } from '../../store/fetch.js';
import { tipsOf, trackingRef } from '../../store/log.js';
import { pushCards } from '../../store/push.js';

const MOST_ROUNDS = 4;

/**
 * Takes the purged cards off our refs, and merges what was fetched. `unrecorded` are the events of a
 * proposal that never left this clone, whose purge the log does not hold. False, with a notice, if it could not.
 */
export function keepTerms(project: Project, unrecorded: string[] = []): Promise<boolean> {
  return tolerantly(project.workspace, () => settle(project, unrecorded));
}

/** For after the log has been fetched and pushed. True if terms or finished tasks were sent. */
export async function shareTerms(project: Project, remote: string): Promise<boolean> {
  const { workspace, log } = project;
  let outcome = false as Awaited<ReturnType<typeof pushCards>>;
  if (readRef(log.repo, trackingRef(remote)) === null) return false;
  await tolerantly(workspace, async () => {
    if (tipsOf(log).local !== null)
      await (await import('../discover/known.js')).markDeclined(project);
    for (let round = 0; round === 0 || (outcome === LOST_RACE && round < MOST_ROUNDS); round++) {
      if (round > 0) await fetchLog(log, remote);
      const [ours, theirs] = await settle(project, []);
      outcome = await pushCards(log, remote, ours, theirs);
      const sent = outcome === true ? cardsGained(log.repo, theirs, ours) : [];
      if (sent.length > 0 && sent.every(({ type }) => type === 'made')) outcome = false;
    }
  });
  if (typeof outcome === 'boolean') return outcome;
  const why = outcome === LOST_RACE ? 'the ref kept moving, or is locked there.' : outcome;
  notify(workspace, {
    message: `${remote} has the decisions, but its search terms were not brought up to date: ${why}`,
    hint: 'They work in this clone, and the next push tries again.',
  });
  return false;
}

/** Gives our tip, and the remote's that it was merged with. */
async function settle(
  project: Project,
  unrecorded: string[],
): Promise<[ours: string | null, theirs: string | null]> {
  const { repo, log } = project;
  const { shared, tracking, local } = cardTipsOf(log);
  if ((shared ?? tracking ?? local) === null) return [null, null];
  const held = cardsGained(repo, shared, local);
  const read = (catalog: Catalog): { purged: string[]; due: Card[] } => {
    const beside = held.flatMap(({ decision }) => catalog.cardsOf(decision ?? ''));
    const replaced = replacedAmong(beside);
    return {
      purged: [...catalog.purged(), ...unrecorded],
      due: held.filter((card) => !replaced.has(card.id) && hangsOnShared(catalog, card)),
    };
  };
  const { purged, due } = await project.asMerged().read(read, { terms: held.length > 0 });
  await addCards(repo, TERMS_REF, due);
  for (const name of [TERMS_REF, LOCAL_TERMS_REF]) await cleanCards(repo, name, purged);
  return [await mergeCards(log, tracking, purged), tracking];
}

/** True once the proposal that a card was kept back for has been accepted. */
function hangsOnShared(catalog: Catalog, { decision, event }: Card): boolean {
  return catalog.eventsOf(decision ?? '').some(({ id, local }) => id === event && !local);
}
