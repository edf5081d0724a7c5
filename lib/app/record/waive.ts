import { type Decision, formatLabel, isLive, type Waiver } from '../../domain/decision.js';
import { UserError } from '../../domain/errors.js';
import { changeDecision } from '../../project/change.js';
import type { Draft } from '../../project/draft.js';
import { findDecision } from '../../project/find-decision.js';
import { readDay, readReason } from '../../project/proposal-fields.js';
import { createTyping } from '../../project/typing.js';
import { notify, today, type Workspace } from '../../project/workspace.js';
import { excerpt } from '../../prose/text.js';
import { requireGlob } from '../../rules/glob.js';
import { normalizeTypedGlob } from '../../rules/grammar/typed.js';
import { openProject } from '../open/project.js';

export interface WaiverTerms {
  paths: string[];
  reason: string;
  /** The last day on which the waiver applies, as YYYY-MM-DD. */
  until?: string | undefined;
}

export interface Waived {
  decision: Decision;
  waiver: Waiver | undefined;
  changed: boolean;
}

/** Grants an exception to a decision's rules, which may be a followed repository's. */
export async function waive(
  workspace: Workspace,
  input: Partial<WaiverTerms> & { id: string },
): Promise<Waived> {
  const project = await openProject(workspace);
  const typing = createTyping(project);
  const paths = input.paths?.map((glob) =>
    typing.exists(glob) ? glob : normalizeTypedGlob(glob, typing),
  );
  const terms = await readWaiverTerms({ ...input, paths });
  const result = await changeDecision(project, (draft) => {
    const { id } = findDecision(draft.catalog, input.id);
    return { id, changed: planWaiver(draft, id, terms) };
  });
  if (terms.until !== undefined && terms.until < today(workspace)) {
    notify(workspace, { message: `${terms.until} is past, so this waiver has expired already.` });
  }
  return {
    ...result,
    waiver: result.decision.waivers.find((waiver) => hasSameTerms(waiver, terms)),
  };
}

/** `waiver` is a waiver's id or a prefix of it. */
export async function revoke(
  workspace: Workspace,
  input: { id: string; waiver: string; reason?: string | undefined },
): Promise<Waived> {
  const reason = await readReason(input.reason);
  const result = await changeDecision(await openProject(workspace), (draft) => {
    const { id } = findDecision(draft.catalog, input.id);
    return { id, changed: planRevocation(draft, id, input.waiver, reason) };
  });
  return { ...result, waiver: findWaiver(result.decision, input.waiver) };
}

/** Returns the terms as they are stored. Throws a UserError if they are not valid. */
export async function readWaiverTerms({
  paths = [],
  reason,
  until,
}: Partial<WaiverTerms>): Promise<WaiverTerms> {
  const hint = 'Write: git decide waive ID --path GLOB --reason TEXT [--until YYYY-MM-DD]';
  const why = await readReason(reason);
  if (paths.length === 0) throw new UserError('usage', 'A waiver needs a --path.', { hint });
  if (why === undefined) throw new UserError('usage', 'A waiver needs a --reason.', { hint });
  const day = until === undefined ? undefined : await readDay(until.trim());
  if (day === null) throw new UserError('bad-input', '--until is empty.', { hint });
  return { paths: [...new Set(paths.map(requireGlob))], reason: why, until: day };
}

/** Adds the waiver to `draft`. Returns false if the decision already has it. */
export function planWaiver(draft: Draft, id: string, terms: WaiverTerms): boolean {
  const decision = draft.get(id);
  if (!decision || !isLive(decision)) {
    const name = decision ? `${formatLabel(decision)} is ${decision.status}` : `${id} is gone`;
    throw new UserError('bad-transition', `${name}, so there is nothing to waive.`, {
      hint: 'Name the decision that the guard reported.',
    });
  }
  if (decision.waivers.some((waiver) => hasSameTerms(waiver, terms))) return false;
  draft.add(id, { type: 'waived', ...terms });
  return true;
}

/** `typed` is a waiver's id or a prefix of it. Returns false if the waiver is already revoked. */
export function planRevocation(draft: Draft, id: string, typed: string, reason?: string): boolean {
  const { id: waiver, revoked } = findWaiver(findDecision(draft.catalog, id), typed);
  if (!revoked) draft.add(id, { type: 'revoked', waiver, reason });
  return !revoked;
}

function hasSameTerms(waiver: Waiver, { paths, reason, until }: WaiverTerms): boolean {
  const isSame = waiver.reason === reason && waiver.until === (until ?? null);
  return isSame && !waiver.revoked && waiver.paths.join('\n') === paths.join('\n');
}

function findWaiver(decision: Decision, typed: string): Waiver {
  const prefix = `w-${typed.replace(/^w-/, '')}`;
  const [found, another] = decision.waivers.filter(({ id }) => id.startsWith(prefix));
  if (found && !another) return found;
  const label = formatLabel(decision);
  const count = found ? 'more than one waiver' : 'no waiver';
  throw new UserError(
    found ? 'ambiguous-id' : 'not-found',
    `${label} has ${count} "${excerpt(typed, 40)}".`,
    {
      hint: `\`git decide show ${label}\` lists its waivers.`,
    },
  );
}
