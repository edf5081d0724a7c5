// Finds this clone's last ruling, checks that it can be taken back, and takes it back.
import { admitEvents } from '../../domain/admission.js';
import { type Decision, formatLabel } from '../../domain/decision.js';
import { UserError } from '../../domain/errors.js';
import { type EventType, isFormatWaiver, isRuling, type Logged } from '../../domain/event.js';
import { toRuling } from '../../domain/fold.js';
import { listSuccessorIds } from '../../domain/supersession.js';
import type { Catalog } from '../../project/catalog.js';
import type { Draft } from '../../project/draft.js';
import { type OwnRuling, readOwnRulings } from '../../project/own-rulings.js';
import { requireDecision, requireNoCycle } from '../../project/plan-rulings.js';
import { planUndo } from '../../project/plan-undo.js';
import { previewSigning, type RulingEffect } from '../../project/signing.js';
import type { Workspace } from '../../project/workspace.js';
import { rulingText } from '../../prose/wording.js';
import { groupBy } from '../../system/lists.js';
import { openProject } from '../open/project.js';

export interface UndoPlan {
  /** The rulings that are taken back. */
  undone: OwnRuling[];
  /** The decisions that they were about, as they stand afterwards. */
  decisions: Decision[];
  effects: RulingEffect[];
}

const FINAL_RULINGS: Partial<Record<EventType, [what: string, hint: string]>> = {
  purged: ['a purge', 'The purge printed how to propose its text again from the reflog.'],
  imported: [
    'an import',
    'A document states its own status. Edit it, or run `git decide deprecate ID`.',
  ],
  endorsed: ['to sign earlier rulings', 'To retire one of them, run `git decide deprecate ID`.'],
};

/** Takes back the last command's rulings, if `confirm` returns. `confirm` may be called again if the log moves. */
export async function undo(
  workspace: Workspace,
  confirm: (plan: UndoPlan) => Promise<void>,
): Promise<UndoPlan> {
  // `confirm` is shown all that a signature would cover.
  const project = await openProject({ ...workspace, beforeSigning: undefined });
  const plan = await project.write(async (draft) => {
    const planned = planLastUndo(draft);
    await confirm(planned);
    return planned;
  });
  // Signing has changed the ids of the events.
  return project.read((catalog) => ({
    ...plan,
    decisions: plan.decisions.flatMap(({ id }) => catalog.get(id) ?? []),
  }));
}

function planLastUndo(draft: Draft): UndoPlan {
  const { catalog, project } = draft;
  const commands = readOwnRulings(project.repo);
  const index = commands.findLastIndex(
    (rulings) => !rulings.some((ruling) => wasUndone(catalog, ruling)),
  );
  const last = commands[index];
  if (!last) {
    throw new UserError('not-found', 'This clone has no ruling to take back.', {
      hint: 'A proposal is not a ruling: `git decide reject ID` declines one. `git decide deprecate ID` retires a decision.',
    });
  }
  const [final] = last.flatMap(({ type }) => (FINAL_RULINGS[type] ? [FINAL_RULINGS[type]] : []));
  if (final) {
    const message = `The last ruling in this clone was ${final[0]}, which cannot be undone.`;
    throw new UserError('bad-transition', message, { hint: final[1] });
  }
  const ownIds = new Set(
    commands
      .slice(index)
      .flat()
      .map(({ event }) => event),
  );
  const isCancelled = ({ id, event }: Logged): boolean =>
    ownIds.has(id) || ownIds.has(event.undoes ?? '');
  const undone: OwnRuling[] = [];
  for (const [id, own] of groupBy(last, ({ decision }) => decision)) {
    const rulings = requireStandingRulings(draft, own, isCancelled);
    planUndo(
      draft,
      rulings,
      new Set(
        catalog
          .getEvents(id)
          .filter(isCancelled)
          .map((logged) => logged.id),
      ),
    );
    undone.push(...own.filter(({ event }) => rulings.some((logged) => logged.id === event)));
  }
  const decisions = [...new Set(last.map(({ decision }) => decision))].map((id) =>
    requireDecision(draft, id),
  );
  for (const decision of decisions)
    for (const successor of listSuccessorIds(decision))
      requireNoCycle(draft, decision.id, successor);
  return { undone, decisions, effects: previewSigning(draft).effects };
}

function wasUndone(catalog: Catalog, ruling: OwnRuling): boolean {
  return catalog
    .getEvents(ruling.decision)
    .some(({ event, counts }) => counts && isRuling(event) && event.undoes === ruling.event);
}

/** Returns one decision's part of the last command. Throws if it does not count, or was overtaken. */
function requireStandingRulings(
  { catalog }: Draft,
  own: [OwnRuling, ...OwnRuling[]],
  isCancelled: (logged: Logged) => boolean,
): [Logged, ...Logged[]] {
  const decision = catalog.get(own[0].decision);
  const label = decision ? formatLabel(decision) : own[0].decision;
  const { history, counts, isVouched } = admitEvents(catalog.getEvents(own[0].decision));
  const found = own.flatMap(({ event }) => history.get(event) ?? []).filter(counts);
  const [first, ...others] = found.filter((logged) => !isFormatWaiver(logged));
  if (!first || found.length < own.length) {
    throw new UserError(
      'bad-transition',
      `Your last ruling, on ${label}, does not count here, so there is nothing to take back.`,
      {
        hint: 'If its file is on another branch, run `git decide undo` there.',
      },
    );
  }
  const seen = history.collectPast(found.map(({ id }) => id));
  const later = history.events.find((logged) => {
    const { id, event, local } = logged;
    const isByRuling = isRuling(event) || (event.type === 'connected' && event.by !== undefined);
    const isNew = !seen.has(id) && !local && !isCancelled(logged) && !isFormatWaiver(logged);
    return isByRuling && isNew && counts(logged) && isVouched(logged);
  });
  if (!later) return [first, ...others];
  throw new UserError(
    'bad-transition',
    `${label} has been ruled on since your ruling (${rulingText(toRuling(later))}), so nothing was undone.`,
    {
      hint: `\`git decide log ${label}\` shows what happened. To change it, rule on it again.`,
    },
  );
}
