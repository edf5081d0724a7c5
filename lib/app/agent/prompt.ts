import type { Call } from '../../agents/protocol/call.js';
import { type HookAnswer, hearsContext } from '../../agents/protocol/reply.js';
import { isInTurn, recordPrompt } from '../../agents/runs/progress.js';
import { claim, type Run, record, runEntries } from '../../agents/runs/run.js';
import type { Project } from '../../project/project.js';
import type { Workspace } from '../../project/workspace.js';
import { redact } from '../../store/secrets.js';
import { checksumOfText } from '../../system/checked-file.js';
import { standingWords } from '../../transcripts/extract/standing.js';
import { withoutInjected } from '../../transcripts/injected.js';
import { merged } from '../context/applicable.js';
import { matchTask } from '../context/by-task.js';
import { mentionsText, threadsMatchingRequest } from '../tracker/mentions.js';
import { takeBaseline } from './baseline.js';
import { projectAt, runOf } from './setting.js';
import { channelOf, hold, paragraphs, tell } from './tell.js';

const MOST_REQUESTS = 2;
const REQUEST =
  'git decide: if the person has just set a rule that outlasts this task, and no decision records it, propose it with their exact words as its `quote` (the `propose` tool, or `git decide propose --quote`). If not, ignore this.';

/**
 * Runs when the person submits a prompt. Tells the agent of the few decisions that clearly apply,
 * if there are any.
 */
export async function promptHook(workspace: Workspace, call: Call): Promise<HookAnswer> {
  const project = await projectAt(workspace, call);
  if (!project) return {};
  const run = runOf(project, call);
  // Changes made between turns are the person's, so each turn takes a new baseline. An interrupted
  // turn never ended, and keeps its baseline.
  if (!isInTurn(run)) await takeBaseline(project, run);
  const prompt = withoutInjected(call.prompt);
  // A subagent's prompt is written by its parent.
  const typed = call.subagent ? '' : prompt;
  await recordPrompt(run, typed);
  if (prompt === '') return {};
  const matches = await project.read((catalog) => matchTask(project, catalog, prompt), {
    terms: true,
  });
  // If the host may drop this context, a separate channel lets the first edit deliver the decisions
  // again.
  const isDelivered = hearsContext(call.host, 'prompt');
  const told = tell(
    run,
    isDelivered ? channelOf(call) : 'prompted',
    merged(matches),
    'this request',
  );
  const threads = await mentionThreads(project, run, typed);
  if (threads && !isDelivered) hold(run, threads);
  const request = await captureRequest(run, typed);
  if (request && !isDelivered) hold(run, request);
  return { context: paragraphs(isDelivered ? [told, threads, request] : [told]) };
}

/** Mentions each closed thread once in a run, and only if the prompt nearly repeats its title. */
async function mentionThreads(
  { repo }: Project,
  run: Run,
  prompt: string,
): Promise<string | undefined> {
  const matching = await threadsMatchingRequest(repo, prompt);
  const threads = claim(run, matching, ({ ref }) => `thread ${ref}`);
  if (threads.length === 0) return undefined;
  return mentionsText('git decide: closed threads have titles like this request.', threads);
}

/**
 * If a prompt may set a lasting rule, asks the agent to judge it, and saves its words so that a
 * quote can be verified later.
 */
async function captureRequest(run: Run, prompt: string): Promise<string | undefined> {
  if (standingWords(prompt).length === 0) return undefined;
  const text = standingWords(await redact(prompt.slice(0, 30_000))).join(' ');
  const earlier = runEntries(run, 'said').map((entry) => entry.text);
  if (text === '' || earlier.includes(text)) return undefined;
  record(run, { type: 'said', text });
  if (new Set(earlier).size >= MOST_REQUESTS) return undefined;
  return claim(run, [REQUEST], () => `capture ${checksumOfText(text)}`)[0];
}
