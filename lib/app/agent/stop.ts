import type { Call } from '../../agents/protocol/call.js';
import type { HookAnswer } from '../../agents/protocol/reply.js';
import { markPromptAsFromHook, recordCheckpoint } from '../../agents/runs/progress.js';
import { claimUntold, listRunEntries, type Run, recordTouches } from '../../agents/runs/run.js';
import { formatViolation } from '../../enforce/explain.js';
import type { Violation } from '../../enforce/report.js';
import { readChanges } from '../../git/changes/contents.js';
import type { Edit } from '../../git/changes/edits.js';
import { configFlag } from '../../git/checkout.js';
import type { Project } from '../../project/project.js';
import { notify, type Workspace } from '../../project/workspace.js';
import { adviceText, listAdvice } from '../guard/advice.js';
import { startAutoTrace } from '../trace/auto.js';
import { checkEdits, findBaseline, listKeyedViolations, listTurnEdits } from './baseline.js';
import { findingsText, warnOfGaps } from './findings.js';
import { readLastWords } from './last-words.js';
import { openHookProject, openHookRun, readGuardMode } from './setting.js';
import { joinParagraphs } from './tell.js';

const MAX_ADVICE = 10;

/**
 * Runs at the end of a turn. Saves a checkpoint, and checks everything that the turn changed, with
 * whatever tool.
 */
export async function stopHook(workspace: Workspace, call: Call): Promise<HookAnswer> {
  const project = await openHookProject(workspace, call);
  // The turn continues when a subagent stops, and the check at the end of the turn covers the
  // subagent's changes.
  if (!project || call.subagent) return {};
  const run = openHookRun(project, call);
  if (call.wasSentBack) markPromptAsFromHook(run);
  await recordCheckpoint(run, call.summary || (await readLastWords(call)));
  const { transcript, session, host } = call;
  await startAutoTrace(workspace, { transcript, session, host: host.name });
  const edits = listTurnEdits(project, run);
  if (findBaseline(run))
    recordTouches(
      run,
      edits.map(({ path }) => path),
    );
  if (!call.mayContinue || edits.length === 0) return {};
  // A turn is sent back only once, so it gets both texts together.
  const texts = [await judgeTurn(project, run, edits), await askForSelfCheck(project, run, edits)];
  return { followUp: joinParagraphs(texts) };
}

/** Where `decide.selfCheck` is on, asks the agent once in a turn to judge its change by the advice. */
async function askForSelfCheck(
  project: Project,
  run: Run,
  edits: Edit[],
): Promise<string | undefined> {
  if (!configFlag(project.repo, 'decide.selfcheck')) return undefined;
  const changes = readChanges(project.repo, edits);
  const advice = await project.read((catalog) => listAdvice(project, catalog, changes), {
    terms: true,
    index: false,
  });
  if (advice.length === 0) return undefined;
  const turn = listRunEntries(run, 'baseline').length;
  const request = `git decide: ${adviceText(advice, MAX_ADVICE)}`;
  return claimUntold(run, [request], () => `self-check ${turn}`)[0];
}

/** Each violation sends the agent back once in a run, so no turn can loop. */
async function judgeTurn(project: Project, run: Run, edits: Edit[]): Promise<string | undefined> {
  const mode = readGuardMode(project);
  if (mode === 'off') return undefined;
  const report = await checkEdits(project, run, edits);
  warnOfGaps(project.workspace, report);
  const baseline = findBaseline(run);
  const known = new Set(baseline?.known);
  const introduced = listKeyedViolations(report).filter(({ key }) => !known.has(key));
  const violations = claimUntold(run, introduced, ({ key }) => key);
  if (violations.length === 0) return undefined;
  if (mode === 'context') {
    notify(project.workspace, { message: violations.map(summarizeViolation).join('; ') });
    return undefined;
  }
  const { explainWayOutToAgent, findWayOut } = await import('../../enforce/way-out.js');
  const way = await project.read((catalog) => findWayOut(project, catalog, report, 'change'));
  const exception = explainWayOutToAgent(violations[0]?.label ?? '', way);
  return findingsText({ violations }, baseline ? 'left' : 'found', exception);
}

function summarizeViolation(violation: Violation): string {
  return `${violation.path}:${violation.line} breaks ${formatViolation(violation)}`;
}
