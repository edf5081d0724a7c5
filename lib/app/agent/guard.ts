import type { Call } from '../../agents/protocol/call.js';
import { type HookAnswer, hearsContext } from '../../agents/protocol/reply.js';
import type { FileChange } from '../../domain/change.js';
import type { GuardMode } from '../../domain/settings.js';
import { blocks } from '../../enforce/report.js';
import { guardChangesIn } from '../../enforce/subject.js';
import type { Catalog } from '../../project/catalog.js';
import type { Project } from '../../project/project.js';
import { notify, type Workspace } from '../../project/workspace.js';
import { excerpt } from '../../prose/text.js';
import type { LoadCommands } from '../../system/command-line.js';
import { matchPaths } from '../context/by-place.js';
import { isPythonTwin, withCellsJoined } from './cells.js';
import { changesOf, commandsAt } from './changes.js';
import { findingsText, warnOfGaps } from './findings.js';
import { plansOf, type ToolPlan } from './plan.js';
import { railOf } from './rail.js';
import { modeOf, projectAt, runOf } from './setting.js';
import { channelOf, hold, once, paragraphs, tell } from './tell.js';

/**
 * Runs before a tool. Stops a call that breaks a rule, and tells the agent which decisions govern
 * the files.
 */
export async function guardHook(
  workspace: Workspace,
  call: Call,
  commands: LoadCommands,
): Promise<HookAnswer> {
  if (call.action?.kind === 'unread') return unchecked(workspace, call, call.action.tool);
  const contexts: HookAnswer['context'][] = [];
  const plans = call.action ? await plansOf(call.action, workspace.cwd, commands) : [];
  for (const [root, plan] of plans) {
    const project = await projectAt(workspace, call, root);
    const answer = project ? await guardProject(project, call, plan) : {};
    if (project && answer.verdict) return reasonOnce(project, call, answer);
    contexts.push(answer.context);
  }
  return { context: paragraphs(contexts) };
}

/** If the hook is installed twice, both deny, and only the first gives the reason. */
function reasonOnce(project: Project, call: Call, answer: HookAnswer): HookAnswer {
  const { verdict } = answer;
  if (verdict?.kind !== 'deny' || !call.id || !call.host.protocol.joinsReasons) return answer;
  const reason = once(runOf(project, call), call, verdict.reason) ?? 'git decide: denied.';
  return { verdict: { ...verdict, reason } };
}

/**
 * If a host changes the form of a tool's arguments, the user must learn that the guard no longer
 * checks that tool.
 */
async function unchecked(workspace: Workspace, call: Call, tool: string): Promise<HookAnswer> {
  const project = await projectAt(workspace, call);
  if (project && modeOf(project) !== 'off') {
    notify(workspace, {
      message: `this was not checked. The arguments of "${tool}" are in no form that the guard reads.`,
      hint: 'The git hooks still check the commit.',
    });
  }
  return {};
}

async function guardProject(project: Project, call: Call, plan: ToolPlan): Promise<HookAnswer> {
  const mode = modeOf(project);
  if (mode === 'off') return {};
  const refusal = railOf(project, plan);
  // Telling the agent afterwards would not undo a ruling, so even `context` mode asks the person.
  if (refusal) return stopped(mode, refusal);
  const changes = changesOf(project.repo, plan);
  const commands = commandsAt(project.repo, plan);
  if (changes.length + commands.length === 0) return {};
  const judge = async (catalog: Catalog): Promise<HookAnswer> => {
    const found = await guardChangesIn(project, catalog, changes, commands);
    const report = withCellsJoined(found, changes);
    warnOfGaps(project.workspace, report);
    if (blocks(report) && mode !== 'context') return stopped(mode, findingsText(report, 'stopped'));
    const findings =
      report.violations.length > 0
        ? once(runOf(project, call), call, findingsText(report, 'noted'))
        : undefined;
    return informed(project, call, [findings, await governing(project, catalog, call, changes)]);
  };
  return project.read(judge);
}

/** The reason for an `ask` is shown only to the person, so the model is given it as context. */
function stopped(mode: GuardMode, reason: string): HookAnswer {
  if (mode === 'deny') return { verdict: { kind: 'deny', reason } };
  return { verdict: { kind: 'ask', reason }, context: reason };
}

function informed(project: Project, call: Call, texts: HookAnswer['context'][]): HookAnswer {
  const context = paragraphs(texts);
  if (!context || hearsContext(call.host, 'guard')) return { context };
  hold(runOf(project, call), context);
  return {};
}

async function governing(
  project: Project,
  catalog: Catalog,
  call: Call,
  changes: FileChange[],
): Promise<string | undefined> {
  const paths = changes.map(({ path }) => path).filter((path) => !isPythonTwin(path));
  const matches = await matchPaths(catalog, paths);
  if (matches.length === 0) return undefined;
  return tell(runOf(project, call), channelOf(call), matches, excerpt(paths.join(', '), 200));
}
