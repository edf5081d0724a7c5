import { type Decision, formatLabel, isLive, type Waiver } from '../../domain/decision.js';
import { UserError } from '../../domain/errors.js';
import { canonicalJson } from '../../domain/json.js';
import { changeDecision } from '../../project/change.js';
import type { Draft } from '../../project/draft.js';
import { findDecision } from '../../project/find-decision.js';
import type { Project } from '../../project/project.js';
import { readDay, readReason } from '../../project/proposal-fields.js';
import { createWaiverTyping } from '../../project/typing.js';
import { notify, today, type Workspace } from '../../project/workspace.js';
import { excerpt } from '../../prose/text.js';
import { requireGlob } from '../../rules/glob.js';
import { normalizeTypedGlob } from '../../rules/grammar/typed.js';
import { coversEveryRule } from '../../rules/scope.js';
import { openProject } from '../open/project.js';

const TIME_SPAN = /^\+?(\d{1,3}) ?(d|days?|w|weeks?|mo?|months?)$/;

export interface WaiverTerms extends Pick<Waiver, 'paths' | 'reason' | 'change' | 'base'> {
  /** The last day on which the waiver applies, as YYYY-MM-DD. */
  until?: string | undefined;
}

export type WaiverInput = Partial<Pick<WaiverTerms, 'paths' | 'reason' | 'until'>> & { id: string };

export interface Waived {
  decision: Decision;
  waiver: Waiver | undefined;
  changed: boolean;
}

/** Grants an exception to a decision's rules for some paths. The decision may be a followed one. */
export async function waive(workspace: Workspace, input: WaiverInput): Promise<Waived> {
  const project = await openProject(workspace);
  const typing = createWaiverTyping(project);
  const paths = input.paths?.map((glob) =>
    typing.exists(glob) ? typing.fromSubfolder(glob) : normalizeTypedGlob(glob, typing),
  );
  return grantWaiver(project, input.id, await readWaiverTerms(workspace, { ...input, paths }));
}

export async function grantWaiver(
  project: Project,
  typed: string,
  terms: WaiverTerms,
): Promise<Waived> {
  const { workspace } = project;
  const result = await changeDecision(project, (draft) => {
    const { id } = findDecision(draft.catalog, typed);
    return { id, changed: planWaiver(draft, id, terms) };
  });
  const { decision } = result;
  const waiver = decision.waivers.find((granted) => hasSameTerms(granted, terms));
  if (terms.until !== undefined && terms.until < today(workspace)) {
    notify(workspace, { message: `${terms.until} is past, so this waiver has expired already.` });
  } else if (waiver && coversEveryRule(terms.paths, decision)) {
    const label = formatLabel(decision);
    const end = terms.until ? `until ${terms.until}` : 'until the waiver is revoked';
    notify(workspace, {
      message: `This waiver covers everything that ${label} applies to. Its rules block nobody ${end}.`,
      hint: `For less, run \`git decide waive ${label} --revoke ${waiver.id}\`, and use --change or a narrower --path.`,
    });
  }
  return { ...result, waiver };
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
export async function readWaiverTerms(
  workspace: Workspace,
  { paths = [], change, reason, until }: Partial<WaiverTerms>,
): Promise<WaiverTerms> {
  const hint =
    'Write: git decide waive ID --change --reason TEXT, or --path GLOB in place of --change.';
  const why = await readReason(reason);
  if (paths.length === 0 && !change)
    throw new UserError('usage', 'A waiver needs --change or a --path.', { hint });
  if (why === undefined) throw new UserError('usage', 'A waiver needs a --reason.', { hint });
  const day = until === undefined ? undefined : await readLastDay(until.trim(), today(workspace));
  return { paths: [...new Set(paths.map(requireGlob))], reason: why, until: day };
}

/** Reads a date, or a time from `start` such as 10d, 2w or "3 months". Returns YYYY-MM-DD. */
export async function readLastDay(given: string, start: string): Promise<string> {
  const [, count, unit] = TIME_SPAN.exec(given.toLowerCase()) ?? [];
  if (unit?.startsWith('m')) return addTime(start, Number(count), 0);
  if (unit) return addTime(start, 0, Number(count) * (unit.startsWith('w') ? 7 : 1));
  const hint = 'Write a time from today, such as 10d, 2w or 3m, or a date as YYYY-MM-DD.';
  const date = await readDay(given, hint);
  if (date === null) throw new UserError('bad-input', '--until is empty.', { hint });
  return date;
}

/** A month after 31 January is the last day of February. */
function addTime(start: string, months: number, days: number): string {
  const [year = 0, month = 0, day = 0] = start.split('-').map(Number);
  const daysInMonth = new Date(Date.UTC(year, month + months, 0)).getUTCDate();
  const time = Date.UTC(year, month - 1 + months, Math.min(day, daysInMonth) + days);
  return new Date(time).toISOString().slice(0, 10);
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

function hasSameTerms(waiver: Waiver, terms: WaiverTerms): boolean {
  const toKey = ({ paths, reason, until, change, base }: Waiver | WaiverTerms): string =>
    canonicalJson([paths, reason, until ?? null, change ?? null, base ?? null]);
  return !waiver.revoked && toKey(waiver) === toKey(terms);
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
