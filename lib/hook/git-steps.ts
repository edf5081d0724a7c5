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
  /** The arguments that git passed to the hook. */
  args: string[];
  /** The hook's standard input, which is empty if git gives this hook none. */
  stdin: string;
  style: Style;
  /** Writes a line for the user to stderr. */
  say(text: string): void;
}

/** One job of a hook. Returning `block` stops the commit or push, and skips the later steps. */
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

/**
 * Blocks a commit whose ruling files are refused. A problem with turning `rulings: merge` on or off
 * is only a warning, because a later commit can add the missing files.
 */
export const guardRulingFiles: GitHookStep = async ({ workspace, say }) => {
  const { project, subject } = await stagedIn(workspace);
  const { refusal, modeRefusal } = await project.rulings.vet(project, subject.changes);
  if (modeRefusal) notify(workspace, modeRefusal);
  if (!refusal) return undefined;
  say(`git decide: ${printable(`${refusal.message} ${refusal.hint}`)}`);
  return 'block';
};

export const mentionUncommittedRulings: GitHookStep = async ({ workspace, say }) => {
  const project = await projectIn(workspace);
  const files = await project.rulings.listUncommittedFiles();
  if (files.length > 0)
    say(`git decide: not committed, so it counts only here: ${printable(listed(files, 3))}`);
};

export const guardPush: GitHookStep = async (call) => {
  const { guardPushedCommits } = await import('../app/guard/push.js');
  return answer(call, await guardPushedCommits(await projectIn(call.workspace), call.stdin));
};

/**
 * Prints the guard's report, and returns `block` if the change must be stopped. Prints nothing for
 * a clean change.
 */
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
  const { noteNextCommit } = await import('../app/share/branch-cards.js');
  noteNextCommit(workspace);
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
  const { linkMerged } = await import('../app/links/hooks.js');
  await linkMerged(workspace);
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
  const { setUpWorktree } = await import('../app/setup/new-worktree.js');
  setUpWorktree(workspace);
};

/**
 * Lets `doctor` test the hook. It runs the whole check without printing the report, and then always
 * blocks the commit.
 */
export const rehearseCommit: GitHookStep = async (call) => {
  await guardCommit({ ...call, say() {} });
  call.say('git-decide: checked');
  return 'block';
};

export const keepFetchedDecisions: GitHookStep = async ({ workspace }) => {
  const { keepFetched } = await import('../app/share/keep.js');
  await keepFetched(workspace);
};

export const markIdle: GitHookStep = async ({ workspace }) => {
  await markIdleness(await projectIn(workspace));
};

export const keepMerged: GitHookStep = async ({ workspace, say }) => {
  const { keepMergedRulings } = await import('../app/share/keep.js');
  const renumbered = await keepMergedRulings(workspace);
  for (const renumbering of renumbered) say(`git decide: ${renumberedLine(renumbering)}`);
};

export const importMergedDocuments: GitHookStep = (call) => importOn('pull', call);

/**
 * Imports merged documents before a push. A fetch that is followed by a reset, a switch or a
 * fast-forward rebase runs none of the hooks that a pull does.
 */
export const importFetchedDocuments: GitHookStep = (call) => importOn('push', call);

async function importOn(
  occasion: 'pull' | 'push',
  { workspace, say }: GitHookCall,
): Promise<undefined> {
  const { importPulled } = await import('../app/import/pulled.js');
  const records = await importPulled(await projectIn(workspace), occasion);
  const lines = records.map(
    (record) => `${labelOf(record)} ${excerpt(record.title, 60)} (${record.status})`,
  );
  for (const line of firstFew(lines, 5)) say(`git decide: merged ${line}`);
}

/**
 * Prints what is new in the log. It prints nothing after an amend, or after a plain fetch, which an
 * editor may run where nobody reads the output.
 */
export const tellNews: GitHookStep = async ({ workspace, args: [occasion], say }) => {
  const isPull = /^pull\b/.test(workspace.env.GIT_REFLOG_ACTION ?? '');
  if (occasion === 'amend' || (occasion === 'committed' && !isPull)) return;
  const { takeNews } = await import('../app/share/news.js');
  const line = await takeNews(workspace);
  if (line) say(`git decide: ${line}`);
};

/** Opens the project once, and shares it between the steps of a hook. */
function projectIn(workspace: Workspace): Promise<Project> {
  const project = projects.get(workspace) ?? openProject(workspace);
  projects.set(workspace, project);
  return project;
}

/** Reads the staged changes once, and shares them between the steps of pre-commit. */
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
