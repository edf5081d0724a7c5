import type { Call } from '../../agents/protocol/call.js';
import { canPassContext, type HookAnswer } from '../../agents/protocol/reply.js';
import type { FileChange } from '../../domain/change.js';
import type { GuardMode } from '../../domain/settings.js';
import { type GuardReport, hasBlockingViolation } from '../../enforce/report.js';
import { guardChangesWithCatalog } from '../../enforce/subject.js';
import type { Catalog } from '../../project/catalog.js';
import type { Project } from '../../project/project.js';
import { notify, type Workspace } from '../../project/workspace.js';
import { excerpt } from '../../prose/text.js';
import { areCardTipsEqual, readCardTips } from '../../store/cards/refs.js';
import type { LoadCommands } from '../../system/command-line.js';
import {
  type ChangeMatch,
  isLeftToRules,
  matchChanges,
  spellsRejectedOption,
} from '../context/by-change.js';
import { isPythonCopy, mergeCellFindings } from './cells.js';
import { locateCommands, predictChanges } from './changes.js';
import { findingsText, warnOfGaps } from './findings.js';
import { planToolCall, type ToolPlan } from './plan.js';
import { explainOverreach } from './rail.js';
import { openHookProject, openHookRun, readGuardMode } from './setting.js';
import {
  announceDecisions,
  channelKey,
  holdUntilAfterTool,
  joinParagraphs,
  sayOnce,
} from './tell.js';

/**
 * Runs before a tool. Stops a call that breaks a rule, and tells the agent which decisions the edit
 * touches.
 */
export async function guardHook(
  workspace: Workspace,
  call: Call,
  commands: LoadCommands,
): Promise<HookAnswer> {
  if (call.action?.kind === 'unread') return warnOfUnreadTool(workspace, call, call.action.tool);
  const contexts: HookAnswer['context'][] = [];
  const plans = call.action ? await planToolCall(call.action, workspace, commands) : [];
  for (const [root, plan] of plans) {
    const project = await openHookProject(workspace, call, root);
    const answer = project ? await guardProject(project, call, plan) : {};
    if (project && answer.verdict) return omitRepeatedReason(project, call, answer);
    contexts.push(answer.context);
  }
  return { context: joinParagraphs(contexts) };
}

/** If the hook is installed twice, both deny, and only the first gives the reason. */
function omitRepeatedReason(project: Project, call: Call, answer: HookAnswer): HookAnswer {
  const { verdict } = answer;
  if (verdict?.kind !== 'deny' || !call.id || !call.host.protocol.joinsReasons) return answer;
  const reason = sayOnce(openHookRun(project, call), call, verdict.reason) ?? 'git decide: denied.';
  return { verdict: { ...verdict, reason } };
}

/**
 * If a host changes the form of a tool's arguments, the user must learn that the guard no longer
 * checks that tool.
 */
async function warnOfUnreadTool(
  workspace: Workspace,
  call: Call,
  tool: string,
): Promise<HookAnswer> {
  const project = await openHookProject(workspace, call);
  if (project && readGuardMode(project) !== 'off') {
    notify(workspace, {
      message: `this was not checked. The arguments of "${tool}" are in a form that git-decide cannot read.`,
      hint: 'The git hooks still check the commit.',
    });
  }
  return {};
}

async function guardProject(project: Project, call: Call, plan: ToolPlan): Promise<HookAnswer> {
  const mode = readGuardMode(project);
  if (mode === 'off') return {};
  const refusal = explainOverreach(project, plan);
  // Telling the agent afterwards would not undo a ruling, so even `context` mode asks the person.
  if (refusal) return denyOrAsk(mode, refusal);
  const changes = predictChanges(project.repo, plan);
  const commands = locateCommands(project.repo, plan);
  if (changes.length + commands.length === 0) return {};
  const judge = async (catalog: Catalog): Promise<HookAnswer> => {
    const found = await guardChangesWithCatalog(project, catalog, changes, commands);
    const report = mergeCellFindings(found, changes);
    warnOfGaps(project.workspace, report);
    if (hasBlockingViolation(report) && mode !== 'context')
      return denyOrAsk(mode, findingsText(report, 'stopped'));
    const matches = await matchEdit(project, catalog, changes);
    const findings =
      report.violations.length > 0
        ? sayOnce(openHookRun(project, call), call, findingsText(report, 'noted'))
        : undefined;
    return deliverContext(project, call, [
      findings,
      announceMatches(project, call, matches, report),
    ]);
  };
  return project.read(judge);
}

/** The reason for an `ask` is shown only to the person, so the model is given it as context. */
function denyOrAsk(mode: GuardMode, reason: string): HookAnswer {
  if (mode === 'deny') return { verdict: { kind: 'deny', reason } };
  return { verdict: { kind: 'ask', reason }, context: reason };
}

function deliverContext(project: Project, call: Call, texts: HookAnswer['context'][]): HookAnswer {
  const context = joinParagraphs(texts);
  if (!context || canPassContext(call.host, 'guard')) return { context };
  holdUntilAfterTool(openHookRun(project, call), context);
  return {};
}

/** The verdict does not wait for the search terms, so the catalog may lack the latest of them. */
async function matchEdit(
  project: Project,
  catalog: Catalog,
  changes: FileChange[],
): Promise<ChangeMatch[]> {
  const files = changes.filter(({ path }) => !isPythonCopy(path));
  if (files.length === 0) return [];
  const match = (current: Catalog): Promise<ChangeMatch[]> => matchChanges(project, current, files);
  const hasTerms = areCardTipsEqual(catalog.cardTips(), readCardTips(project.log));
  return hasTerms ? match(catalog) : project.read(match, { terms: true, index: false });
}

/**
 * Leaves out what the report has just said. What a rule will stop is left out too, unless the edit
 * spells out an option that it rejects.
 */
function announceMatches(
  project: Project,
  call: Call,
  found: ChangeMatch[],
  { violations }: GuardReport,
): string | undefined {
  const reported = new Set(violations.map(({ decision }) => decision));
  const matches = found
    .filter(({ decision }) => !reported.has(decision.id))
    .filter((match) => spellsRejectedOption(match) || !isLeftToRules(match.decision));
  if (matches.length === 0) return undefined;
  const subject = excerpt([...new Set(matches.flatMap(({ files }) => files))].join(', '), 200);
  const occasion = call.id ?? JSON.stringify(call.action);
  return announceDecisions(
    openHookRun(project, call),
    channelKey(call),
    matches,
    subject,
    occasion,
  );
}
