import type { Decision } from '../../domain/decision.js';
import { compareText } from '../../domain/order.js';
import type { Draft } from '../../project/draft.js';
import type { Project } from '../../project/project.js';
import { listGainedEventIds } from '../../store/event-files.js';

export interface Renumbered {
  id: string;
  title: string;
  from: number;
  to: number;
}

/** If two clones handed out the same number, renumbers the decision that is not yet published. */
export function resolveNumberClashes(opened: Project): Promise<Renumbered[]> {
  const project = opened.asMerged();
  const plan = async (draft: Draft): Promise<Renumbered[]> => {
    const clashes = draft.catalog.findNumberClashes();
    if (clashes.length === 0) return [];
    const mergeOrder = await project.rulings.listMergeOrder();
    if (mergeOrder) return resolveByMergeOrder(draft, clashes, mergeOrder);
    const { tracking, log } = draft.catalog.tips();
    const unsent = new Set(listGainedEventIds(project.log, tracking, log));
    const isPublished = ({ id }: Decision): boolean =>
      !draft.catalog
        .getEvents(id)
        .some((logged) => 'number' in logged.event && unsent.has(logged.id));
    return clashes
      .flatMap((clash) =>
        chooseDecisionsToRenumber(clash, isPublished, isNumberFixed(draft, clash)),
      )
      .map((decision) => renumber(draft, decision, draft.nextNumber()));
  };
  return project.write(plan, { reportGaps: false });
}

/** True if the contested number belongs to an ADR or to a purged decision, which cannot move. */
function isNumberFixed({ catalog }: Draft, clash: Decision[]): boolean {
  const purged = catalog.listPurgedNumbers();
  return clash.some(({ source, number }) => source !== null || purged.includes(number ?? 0));
}

/**
 * A number from an ADR never changes. A published number changes only if it clashes with another
 * published number.
 */
function chooseDecisionsToRenumber(
  clash: Decision[],
  isPublished: (decision: Decision) => boolean,
  isFixed: boolean,
): Decision[] {
  const signedRank = ({ number, signed }: Decision): number => Number(signed?.number === number);
  const handedOut = clash
    .filter(({ source }) => source === null)
    .sort((a, b) => signedRank(b) - signedRank(a) || compareText(a.id, b.id));
  const published = handedOut.filter(isPublished);
  const keeper = published[0] ?? (isFixed ? undefined : handedOut[0]);
  return handedOut.filter((decision) => decision !== keeper);
}

/**
 * The decision that was merged first keeps its number, and the other gets the next free number.
 * Every clone reaches the same result.
 */
function resolveByMergeOrder(draft: Draft, clashes: Decision[][], order: string[]): Renumbered[] {
  const getRank = ({ id }: Decision): number => order.indexOf(id);
  const given = new Set(draft.catalog.listPurgedNumbers());
  return clashes.flatMap((clash) => {
    const handedOut = clash
      .filter(({ source }) => source === null)
      .sort((a, b) => getRank(a) - getRank(b));
    return handedOut.slice(isNumberFixed(draft, clash) ? 0 : 1).map((decision) => {
      let to = decision.number ?? 0;
      while (given.has(to) || draft.catalog.where('number', to).length > 0) to++;
      given.add(to);
      return renumber(draft, decision, to);
    });
  });
}

function renumber(draft: Draft, { id, title, number }: Decision, to: number): Renumbered {
  draft.add(id, { type: 'renumbered', number: to }, { anonymous: true });
  return { id, title, from: number ?? 0, to };
}
