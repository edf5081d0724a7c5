import path from 'node:path';
import type { Call } from '../../agents/protocol/call.js';
import type { HookAnswer } from '../../agents/protocol/reply.js';
import { claimUntold, type Run, recordRunStep } from '../../agents/runs/run.js';
import { type Decision, type Evidence, rejectsItsSubject } from '../../domain/decision.js';
import type { Catalog } from '../../project/catalog.js';
import type { Project } from '../../project/project.js';
import type { Workspace } from '../../project/workspace.js';
import { containsQuote, isTooShortToQuote } from '../../prose/quotes.js';
import { isWhollyEnforced } from '../../rules/options.js';
import { uniqueName } from '../../system/files.js';
import { briefText, writeBriefNote } from '../context/brief/brief.js';
import { keepWithinBudget, listStandingDecisions } from '../context/brief/in-scope.js';
import { buildSections, titleLine } from '../context/brief/sections.js';
import { readCurrentWork } from '../context/brief/work.js';
import { takeBaseline } from './baseline.js';
import { openHookProject, openHookRun, readGuardMode } from './setting.js';
import { markAsTold } from './tell.js';

/**
 * A hook's time limit, which is also the longest that a second installation of the hook can wait to
 * run.
 */
const DUPLICATE_WINDOW_MS = 30_000;

/**
 * Gives the agent the brief when a session starts, and again after its context is cleared or
 * compacted.
 */
export async function startHook(workspace: Workspace, call: Call): Promise<HookAnswer> {
  const project = await openHookProject(workspace, call);
  if (!project) return {};
  const run = openHookRun(project, call);
  const { source } = call;
  const by = uniqueName();
  recordRunStep(run, {
    type: 'start',
    source,
    by,
    fresh: source === 'compact' || source === 'clear',
  });
  if (isDuplicateCall(run, source, by)) return {};
  // Compaction happens in the middle of a turn, so the turn keeps its baseline.
  if (source !== 'compact') await takeBaseline(project, run);
  return { context: await renderRunBrief(project, call, run) };
}

/** A subagent starts with none of its parent's context, in the middle of the parent's turn. */
export async function subagentHook(workspace: Workspace, call: Call): Promise<HookAnswer> {
  const project = await openHookProject(workspace, call);
  if (!project) return {};
  const run = openHookRun(project, call);
  const { subagent, task } = call;
  if (subagent && claimUntold(run, [subagent], (id) => `brief ${id}`).length === 0) return {};
  const context = await renderRunBrief(project, call, run);
  const [title = ''] = context.split('\n', 1);
  return String(task?.prompt).startsWith(title) ? {} : { context, task };
}

/**
 * True if another installation of the hook (the project's, the user's or a plugin's) has just
 * answered this event.
 */
function isDuplicateCall({ entries, now }: Run, source: string, by: string): boolean {
  const own = entries.findIndex((entry) => entry.type === 'start' && entry.by === by);
  const before = entries
    .slice(0, own)
    .findLast(({ type }) => type === 'start' || type === 'checkpoint');
  return (
    before?.type === 'start' && before.source === source && now - before.at < DUPLICATE_WINDOW_MS
  );
}

/** The State Brief, with only the titles of the decisions that nothing else will bring up. */
function renderRunBrief(project: Project, call: Call, run: Run): Promise<string> {
  const work = readCurrentWork(project, undefined, run);
  const render = async (catalog: Catalog): Promise<string> => {
    const untold = await dropToldElsewhere(project, call, run, listStandingDecisions(catalog));
    const shown = keepWithinBudget(untold);
    const rejected = shown.filter(rejectsItsSubject).map(titleLine);
    const sections = buildSections(work, shown, rejected).filter(({ lines }) => lines.length > 0);
    const note = writeBriefNote(catalog, shown.length, untold.length);
    if (sections.every(({ name }) => name === 'files in flight')) return `git decide: ${note}`;
    return briefText({ scope: path.basename(project.repo.cwd), sections, silences: [], note });
  };
  return project.read(render, { reportGaps: true });
}

/**
 * Drops what the guard says when it matters, and what the host has just given the agent. The run
 * records the latter as told, so that no later hook repeats it.
 */
async function dropToldElsewhere(
  project: Project,
  call: Call,
  run: Run,
  decisions: Decision[],
): Promise<Decision[]> {
  const loaded = new Set(await keepLoaded(project, call, decisions));
  markAsTold(run, call, [...loaded]);
  const isGuarded = readGuardMode(project) !== 'off';
  return decisions.filter(
    (decision) => !loaded.has(decision) && !(isGuarded && isWhollyEnforced(decision)),
  );
}

async function keepLoaded(
  project: Project,
  { host, subagentType }: Call,
  decisions: Decision[],
): Promise<Decision[]> {
  const isWithheld = host.protocol.startFiles.withheldFrom?.test(subagentType);
  if (isWithheld || decisions.every(({ proposal }) => !proposal.evidence[0])) return [];
  const { readLoadedInstructions } = await import('./loaded.js');
  // A quote is compared without white space, so removing it here spares doing so for each quote.
  const loaded = (await readLoadedInstructions(project, host)).replace(/\s+/g, '');
  const isLoaded = ({ quote }: Evidence): boolean =>
    !isTooShortToQuote(quote) && containsQuote(loaded, quote);
  return decisions.filter(({ proposal }) => proposal.evidence.some(isLoaded));
}
