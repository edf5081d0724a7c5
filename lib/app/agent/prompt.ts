import type { Call } from '../../agents/protocol/call.js';
import { canPassContext, type HookAnswer } from '../../agents/protocol/reply.js';
import { isInTurn, recordPrompt } from '../../agents/runs/progress.js';
import { claimUntold, listRunEntries, type Run, recordRunStep } from '../../agents/runs/run.js';
import type { Project } from '../../project/project.js';
import type { Workspace } from '../../project/workspace.js';
import { redact } from '../../store/secrets.js';
import { checksumOfText } from '../../system/checked-file.js';
import { findStandingInstruction } from '../../transcripts/extract/standing.js';
import { withoutInjected } from '../../transcripts/injected.js';
import { mergeMatches } from '../context/applicable.js';
import { matchRequest } from '../context/by-task.js';
import { findThreadsMatchingRequest, mentionsText } from '../tracker/mentions.js';
import { takeBaseline } from './baseline.js';
import { openHookProject, openHookRun } from './setting.js';
import { announceDecisions, channelKey, holdUntilAfterTool, joinParagraphs } from './tell.js';

const MAX_REQUESTS = 2;
const REQUEST =
  'git decide: if the person has just set a rule that outlasts this task, and no decision records it, propose it with their exact words as its `quote` (the `propose` tool, or `git decide propose --quote`). If not, ignore this.';

/**
 * Runs when the person submits a prompt. Tells the agent of the few decisions that it plainly
 * names, if there are any.
 */
export async function promptHook(workspace: Workspace, call: Call): Promise<HookAnswer> {
  const project = await openHookProject(workspace, call);
  if (!project) return {};
  const run = openHookRun(project, call);
  // Changes made between turns are the person's, so each turn takes a new baseline. An interrupted
  // turn never ended, and keeps its baseline.
  if (!isInTurn(run)) await takeBaseline(project, run);
  const prompt = withoutInjected(call.prompt);
  // A subagent's prompt is written by its parent.
  const typed = call.subagent ? '' : prompt;
  await recordPrompt(run, typed);
  if (prompt === '') return {};
  const matches = await project.read((catalog) => matchRequest(project, catalog, prompt), {
    terms: true,
  });
  // If the host may drop this context, a separate channel lets the first edit deliver the decisions
  // again.
  const isDelivered = canPassContext(call.host, 'prompt');
  const told = announceDecisions(
    run,
    isDelivered ? channelKey(call) : 'prompted',
    mergeMatches(matches),
    'this request',
  );
  const threads = await mentionThreads(project, run, typed);
  if (threads && !isDelivered) holdUntilAfterTool(run, threads);
  const request = await askToCaptureRule(run, typed);
  if (request && !isDelivered) holdUntilAfterTool(run, request);
  return { context: joinParagraphs(isDelivered ? [told, threads, request] : [told]) };
}

/** Mentions each closed thread once in a run, and only if the prompt nearly repeats its title. */
async function mentionThreads(
  { repo }: Project,
  run: Run,
  prompt: string,
): Promise<string | undefined> {
  const matching = await findThreadsMatchingRequest(repo, prompt);
  const threads = claimUntold(run, matching, ({ ref }) => `thread ${ref}`);
  if (threads.length === 0) return undefined;
  return mentionsText('git decide: closed threads have titles like this request.', threads);
}

/**
 * If a prompt may set a lasting rule, asks the agent to judge it, and saves its words so that a
 * quote can be verified later.
 */
async function askToCaptureRule(run: Run, prompt: string): Promise<string | undefined> {
  if (findStandingInstruction(prompt).length === 0) return undefined;
  const text = findStandingInstruction(await redact(prompt.slice(0, 30_000))).join(' ');
  const earlier = listRunEntries(run, 'said').map((entry) => entry.text);
  if (text === '' || earlier.includes(text)) return undefined;
  recordRunStep(run, { type: 'said', text });
  if (new Set(earlier).size >= MAX_REQUESTS) return undefined;
  return claimUntold(run, [REQUEST], () => `capture ${checksumOfText(text)}`)[0];
}
