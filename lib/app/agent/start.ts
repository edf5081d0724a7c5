import type { Call } from '../../agents/protocol/call.js';
import type { HookAnswer } from '../../agents/protocol/reply.js';
import { claimUntold, type Run, recordRunStep } from '../../agents/runs/run.js';
import type { Project } from '../../project/project.js';
import type { Workspace } from '../../project/workspace.js';
import { CHECK_FIRST } from '../../prose/wording.js';
import { uniqueName } from '../../system/files.js';
import { briefText, buildBrief } from '../context/brief/brief.js';
import { takeBaseline } from './baseline.js';
import { openHookProject, openHookRun } from './setting.js';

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
  return { context: await renderRunBrief(project, run) };
}

/** A subagent starts with none of its parent's context, in the middle of the parent's turn. */
export async function subagentHook(workspace: Workspace, call: Call): Promise<HookAnswer> {
  const project = await openHookProject(workspace, call);
  if (!project) return {};
  const run = openHookRun(project, call);
  const { subagent, task } = call;
  if (subagent && claimUntold(run, [subagent], (id) => `brief ${id}`).length === 0) return {};
  const context = await renderRunBrief(project, run);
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

async function renderRunBrief(project: Project, run: Run): Promise<string> {
  const brief = await buildBrief(project, {}, run);
  const hasNews = brief.sections.some(({ name }) => name !== 'files in flight');
  return hasNews ? briefText(brief) : `git decide: ${CHECK_FIRST}`;
}
