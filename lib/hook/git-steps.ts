import { openProject } from '../app/open/project.js';
import { markIdleness } from '../app/share/idle.js';
import { renumberedLine, sharingLines } from '../app/share/text.js';
import { labelOf } from '../domain/decision.js';
import type { GuardReport } from '../enforce/report.js';
import { guardSubject, type Subject } from '../enforce/subject.js';
import { isInUse, type Project } from '../project/project.js';
import { notify, type Workspace } from '../project/workspace.js';
import { excerpt, firstFew, listed, plural, printable } from '../prose/text.js';
import type { Style } from '../system/colour.js';

export interface GitHookCall {
  workspace: Workspace;
  /** What git passed to the hook. */
  args: string[];
  /** Empty for a hook that git gives no input. */
  stdin: string;
  style: Style;
  /** A line for the person, on stderr. */
  say(text: string): void;
}

/** One job of a hook. `block` stops the commit or push, and the steps after it. */
export type GitHookStep = (call: GitHookCall) => Promise<'block' | undefined>;

interface Staged {
  project: Project;
  subject: Subject;
}

const projects = new WeakMap<Workspace, Promise<Project>>();
const readings = new WeakMap<Workspace, Promise<Staged>>();

export const guardCommit: GitHookStep = async (call) => {
  const { project, subject } = await stagedIn(call.workspace);
  return answer(call, await guardSubject(project, subject));
};

/** A change of mode is only warned of: the files that it lacks can come in a later commit. */
export const guardRulingFiles: GitHookStep = async ({ workspace, say }) => {
  const { project, subject } = await stagedIn(workspace);
  const { refusal, modeRefusal } = await project.rulings.vet(project, subject.changes);
  if (modeRefusal) notify(workspace, modeRefusal);
  if (!refusal) return undefined;
  say(`git decide: ${printable(`${refusal.message} ${refusal.hint}`)}`);
  return 'block';
};

export const mentionUncommittedRulings: GitHookStep = async ({ workspace, say }) => {
  const files = await (await projectIn(workspace)).rulings.listUncommittedFiles();
  if (files.length > 0)
    say(`git decide: not committed, so it counts only here: ${printable(listed(files, 3))}`);
};

export const guardPush: GitHookStep = async (call) => {
  const { guardPushedCommits } = await import('../app/guard/push.js');
  return answer(call, await guardPushedCommits(await projectIn(call.workspace), call.stdin));
};

/** A clean change passes in silence. */
async function answer({ say, style }: GitHookCall, report: GuardReport): ReturnType<GitHookStep> {
  const { violations, unchecked, incomplete } = report;
  if (violations.length + unchecked.length + incomplete.length === 0) return undefined;
  const { explain, exitOf } = await import('../enforce/explain.js');
  say(`git decide: ${explain(report, style)}`);
  return exitOf(report) === 1 ? 'block' : undefined;
}

export const nudgeCommit: GitHookStep = async ({ workspace, say }) => {
  const { project, subject } = await stagedIn(workspace);
  const { mayHoldChoices } = await import('../app/guard/nudge/watched.js');
  if (!subject.changes.some(({ path }) => mayHoldChoices(path)) || !isInUse(project)) return;
  const { nudgesFor, nudgeText } = await import('../app/guard/nudge/nudge.js');
  const nudges = await nudgesFor(project, subject.changes);
  if (nudges.length > 0) say(`git decide: ${nudgeText(nudges)}`);
};

export const mentionWaiting: GitHookStep = async ({ workspace, say }) => {
  const project = await projectIn(workspace);
  if (!isInUse(project)) return;
  const waiting = await project.read((catalog) => catalog.count('waiting'));
  if (waiting === 0) return;
  say(
    `git decide: ${plural(waiting, 'proposal waits', 'proposals wait')} for a ruling. Run \`git decide review\`.`,
  );
};

export const linkCommit: GitHookStep = async ({ workspace, say }) => {
  const { linkNewCommit } = await import('../app/links/hooks.js');
  for (const { decision } of await linkNewCommit(workspace)) {
    say(`git decide: linked this commit to ${labelOf(decision)} ${excerpt(decision.title, 60)}`);
  }
};

export const noteCommit: GitHookStep = async ({ workspace }) => {
  (await import('../app/share/branch-cards.js')).noteNextCommit(workspace);
};

export const linkRewrittenCommits: GitHookStep = async ({ workspace, stdin }) => {
  const { linkRewritten } = await import('../app/links/hooks.js');
  const rows = [...stdin.matchAll(/^([0-9a-f]{40,64}) ([0-9a-f]{40,64})/gm)];
  await linkRewritten(
    workspace,
    rows.map(([, old = '', fresh = '']) => [old, fresh]),
  );
};

export const linkMergedCommits: GitHookStep = async ({ workspace }) => {
  await (await import('../app/links/hooks.js')).linkMerged(workspace);
};

export const shareDecisions: GitHookStep = async ({ workspace, args, stdin, say }) => {
  const { sendsLocalProposals, shareWithPush } = await import('../app/share/hooks.js');
  const updates = [...stdin.matchAll(/^(.+) (\w+) (\S+) \w+$/gm)].map(
    ([, localRef = '', oid = '', remoteRef = '']) => ({
      localRef,
      commit: /[^0]/.test(oid) ? oid : null,
      remoteRef,
    }),
  );
  // The pre-commit framework passes the remote in a variable.
  const push = { remote: args[0] ?? workspace.env.PRE_COMMIT_REMOTE_NAME ?? '', updates };
  if (sendsLocalProposals(push)) {
    say(
      'git decide: this push would publish proposals that quote private transcripts (refs/decisions-local).',
    );
    say('Push branches by name, or pass --no-verify to send them all the same.');
    return 'block';
  }
  const shared = await shareWithPush(await projectIn(workspace), push);
  for (const line of shared ? sharingLines(shared) : []) say(`git decide: ${line}`);
};

export const joinWorktree: GitHookStep = async ({ workspace }) => {
  (await import('../app/setup/new-worktree.js')).setUpWorktree(workspace);
};

/** For `doctor`: runs the check to its end, and blocks whatever it found. */
export const rehearseCommit: GitHookStep = async (call) => {
  await guardCommit({ ...call, say() {} });
  call.say('git-decide: checked');
  return 'block';
};

export const keepFetchedDecisions: GitHookStep = async ({ workspace }) => {
  await (await import('../app/share/keep.js')).keepFetched(workspace);
};

export const markIdle: GitHookStep = async ({ workspace }) => {
  await markIdleness(await projectIn(workspace));
};

export const keepMerged: GitHookStep = async ({ workspace, say }) => {
  const renumbered = await (await import('../app/share/keep.js')).keepMergedRulings(workspace);
  for (const one of renumbered) say(`git decide: ${renumberedLine(one)}`);
};

export const importMergedDocuments: GitHookStep = (call) => importOn('pull', call);

/** A fetch and then a reset, a switch or a rebase that only moves forward runs no hook of a pull. */
export const importFetchedDocuments: GitHookStep = (call) => importOn('push', call);

async function importOn(
  occasion: 'pull' | 'push',
  { workspace, say }: GitHookCall,
): Promise<undefined> {
  const { importPulled } = await import('../app/import/pulled.js');
  const records = await importPulled(await projectIn(workspace), occasion);
  const lines = records.map((one) => `${labelOf(one)} ${excerpt(one.title, 60)} (${one.status})`);
  for (const line of firstFew(lines, 5)) say(`git decide: merged ${line}`);
}

/** A fetch says nothing, since an editor may run it where nobody reads, and nor does an amend. */
export const tellNews: GitHookStep = async ({ workspace, args: [occasion], say }) => {
  const isPull = /^pull\b/.test(workspace.env.GIT_REFLOG_ACTION ?? '');
  if (occasion === 'amend' || (occasion === 'committed' && !isPull)) return;
  const line = await (await import('../app/share/news.js')).takeNews(workspace);
  if (line) say(`git decide: ${line}`);
};

/** Opened once, for the steps that share it. */
function projectIn(workspace: Workspace): Promise<Project> {
  const project = projects.get(workspace) ?? openProject(workspace);
  projects.set(workspace, project);
  return project;
}

/** What is about to be committed, read once for all the steps of pre-commit. */
function stagedIn(workspace: Workspace): Promise<Staged> {
  const reading = readings.get(workspace) ?? readStaged(workspace);
  readings.set(workspace, reading);
  return reading;
}

async function readStaged(workspace: Workspace): Promise<Staged> {
  const { stagedSubject } = await import('../enforce/uncommitted.js');
  const project = await projectIn(workspace);
  return { project, subject: stagedSubject(project) };
}
