import { isPlainSource } from '../app/guard/nudge/source-files.js';
import { openProject } from '../app/open/project.js';
import { updateIdleMark } from '../app/share/idle.js';
import { formatRenumbered, formatSharingLines } from '../app/share/text.js';
import { takeNewFacts } from '../app/share/told.js';
import { formatLabel } from '../domain/decision.js';
import type { GuardReport } from '../enforce/report.js';
import { guardSubject, type Subject } from '../enforce/subject.js';
import { isInUse, type Project } from '../project/project.js';
import { notify, type Workspace } from '../project/workspace.js';
import { excerpt, formatNameList, limitLines, pluralise, toPrintable } from '../prose/text.js';
import type { Style } from '../system/colour.js';

export interface GitHookCall {
  workspace: Workspace;
  /** The arguments that git passed to the hook. */
  args: string[];
  /** The hook's standard input, which is empty if git gives this hook none. */
  stdin: string;
  style: Style;
  /** True during `git push --quiet`. */
  isQuiet: boolean;
  /** Writes a line for the user to stderr. */
  say(text: string): void;
  /** Like `say`, but starts the line with our name, and writes nothing during a quiet push. */
  inform(text: string): void;
}

/** One job of a hook. Returning `block` stops the commit or push, and skips the later steps. */
export type GitHookStep = (call: GitHookCall) => Promise<'block' | undefined>;

interface Staged {
  project: Project;
  subject: Subject;
}

const projects = new WeakMap<Workspace, Promise<Project>>();
const stagedChanges = new WeakMap<Workspace, Promise<Staged>>();

export const guardCommit: GitHookStep = async (call) => {
  const { project, subject } = await getStaged(call.workspace);
  return reportGuardResult(call, await guardSubject(project, subject));
};

/**
 * Blocks a commit whose ruling files are refused. A problem with turning `rulings: merge` on or off
 * is only a warning, because a later commit can add the missing files.
 */
export const guardRulingFiles: GitHookStep = async ({ workspace, say }) => {
  const { project, subject } = await getStaged(workspace);
  const { refusal, modeRefusal } = await project.rulings.vet(project, subject.changes);
  if (modeRefusal) notify(workspace, modeRefusal);
  if (!refusal) return undefined;
  say(`git decide: ${toPrintable(`${refusal.message} ${refusal.hint}`)}`);
  return 'block';
};

export const mentionUncommittedRulings: GitHookStep = async ({ workspace, isQuiet, inform }) => {
  if (isQuiet) return;
  const { repo, rulings } = await getProject(workspace);
  const files = takeNewFacts(repo, 'uncommitted', await rulings.listUncommittedFiles());
  if (files.length === 0) return;
  const names = toPrintable(formatNameList(files, 3));
  inform(`A ruling counts only in this clone until you commit its file: ${names}`);
};

export const guardMessage: GitHookStep = async (call) => {
  const { guardMessageFile } = await import('../app/guard/message.js');
  const [file = ''] = call.args;
  const report = await guardMessageFile(await getProject(call.workspace), file);
  // What could not be read has been reported by pre-commit.
  const outcome = report ? await reportGuardResult(call, { ...report, incomplete: [] }) : undefined;
  if (outcome) call.say(`Your message is kept in ${toPrintable(file)}.`);
  return outcome;
};

export const guardPush: GitHookStep = async (call) => {
  const { guardPushedCommits } = await import('../app/guard/push.js');
  return reportGuardResult(
    call,
    await guardPushedCommits(await getProject(call.workspace), call.stdin),
  );
};

/**
 * Prints the guard's report, and returns `block` if the change must be stopped. Prints nothing for
 * a clean change.
 */
async function reportGuardResult(
  { workspace, say, style, isQuiet }: GitHookCall,
  report: GuardReport,
): ReturnType<GitHookStep> {
  const { violations, unchecked, incomplete } = report;
  if (violations.length + unchecked.length + incomplete.length === 0) return undefined;
  const { explainReport, chooseExitCode } = await import('../enforce/explain.js');
  const code = chooseExitCode(report);
  if (code !== 1) {
    if (code === 2 || !isQuiet) say(`git decide: ${explainReport(report, '', style)}`);
    return undefined;
  }
  const { explainWayOut, findWayOut } = await import('../enforce/way-out.js');
  const project = await getProject(workspace);
  const way = await project.read((catalog) => findWayOut(project, catalog, report, 'change'));
  say(`git decide: ${explainReport(report, explainWayOut(report, way, style), style)}`);
  return 'block';
}

export const nudgeCommit: GitHookStep = async ({ workspace, say }) => {
  const { project, subject } = await getStaged(workspace);
  if (subject.changes.every(({ path }) => isPlainSource(path))) return;
  const { mayHoldChoices } = await import('../app/guard/nudge/watched.js');
  if (!subject.changes.some(({ path }) => mayHoldChoices(path)) || !isInUse(project)) return;
  const { findNudges, nudgeText } = await import('../app/guard/nudge/nudge.js');
  const nudges = await findNudges(project, subject.changes);
  if (nudges.length > 0) say(`git decide: ${nudgeText(nudges)}`);
};

/** Speaks only if a proposal has arrived since the last push that spoke. */
export const mentionWaiting: GitHookStep = async ({ workspace, isQuiet, inform }) => {
  const project = await getProject(workspace);
  if (isQuiet || !isInUse(project)) return;
  const waiting = await project.read((catalog) => {
    const state = JSON.stringify([catalog.tips(), catalog.count('waiting')]);
    // The proposals are read only if the log has changed, so that an ordinary push stays fast.
    const hasChanged = takeNewFacts(project.repo, 'log', [state]).length > 0;
    return hasChanged ? catalog.where('flag', 'waiting').map(({ id }) => id) : null;
  });
  if (!waiting || takeNewFacts(project.repo, 'waiting', waiting).length === 0) return;
  const proposals = pluralise(waiting.length, 'proposal waits', 'proposals wait');
  inform(`${proposals} to be accepted or rejected. Run \`git decide review\`.`);
};

export const mentionLapses: GitHookStep = async ({ workspace, isQuiet }) => {
  const project = await getProject(workspace);
  if (isQuiet || !isInUse(project)) return;
  const lapsed = await project.read((catalog) => catalog.where('flag', 'lapsed', { last: 1 }));
  if (lapsed.length === 0) return;
  const { warnOfLapsedRulings } = await import('../app/share/lapsed.js');
  await warnOfLapsedRulings(project, isPull(workspace));
};

function isPull({ env }: Workspace): boolean {
  return /^pull\b/.test(env.GIT_REFLOG_ACTION ?? '');
}

export const linkCommit: GitHookStep = async ({ workspace, say }) => {
  const { linkNewCommit } = await import('../app/links/hooks.js');
  for (const { decision } of await linkNewCommit(workspace)) {
    say(
      `git decide: linked this commit to ${formatLabel(decision)} ${excerpt(decision.title, 60)}`,
    );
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

export const shareDecisions: GitHookStep = async ({ workspace, args, stdin, say, inform }) => {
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
      'git decide: This push would publish proposals that are private to this clone (refs/decisions-local). They may quote your conversations.',
    );
    say('Push branches by name, or pass --no-verify to send them all the same.');
    return 'block';
  }
  const shared = await shareWithPush(await getProject(workspace), push);
  for (const line of shared ? formatSharingLines(shared) : []) inform(line);
};

export const setUpNewWorktree: GitHookStep = async ({ workspace }) => {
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
  const { keepPulledLog } = await import('../app/share/keep.js');
  await keepPulledLog(workspace);
};

export const markIdle: GitHookStep = async ({ workspace }) => {
  await updateIdleMark(await getProject(workspace));
};

export const recordMergedRulings: GitHookStep = async ({ workspace, say }) => {
  const { keepMergedRulings } = await import('../app/share/keep.js');
  const renumbered = await keepMergedRulings(workspace);
  for (const renumbering of renumbered) say(`git decide: ${formatRenumbered(renumbering)}`);
};

export const importMergedDocuments: GitHookStep = (call) => importDocuments('pull', call);

/**
 * Imports merged documents before a push. A fetch that is followed by a reset, a switch or a
 * fast-forward rebase runs none of the hooks that a pull does.
 */
export const importFetchedDocuments: GitHookStep = (call) => importDocuments('push', call);

async function importDocuments(
  occasion: 'pull' | 'push',
  { workspace, inform }: GitHookCall,
): Promise<undefined> {
  const { importPulled } = await import('../app/import/pulled.js');
  const records = await importPulled(await getProject(workspace), occasion);
  const lines = records.map(
    (record) => `${formatLabel(record)} ${excerpt(record.title, 60)} (${record.status})`,
  );
  for (const line of limitLines(lines, 5)) inform(`merged ${line}`);
}

/**
 * Prints what is new in the log. It prints nothing after an amend, or after a plain fetch, which an
 * editor may run where nobody reads the output.
 */
export const printNews: GitHookStep = async ({ workspace, args: [occasion], say }) => {
  if (occasion === 'amend' || (occasion === 'committed' && !isPull(workspace))) return;
  const { takeNews } = await import('../app/share/news.js');
  const line = await takeNews(workspace);
  if (line) say(`git decide: ${line}`);
};

/** Opens the project once, and shares it between the steps of a hook. */
function getProject(workspace: Workspace): Promise<Project> {
  const project = projects.get(workspace) ?? openProject(workspace);
  projects.set(workspace, project);
  return project;
}

/** Reads the staged changes once, and shares them between the steps of pre-commit. */
function getStaged(workspace: Workspace): Promise<Staged> {
  const reading = stagedChanges.get(workspace) ?? readStaged(workspace);
  stagedChanges.set(workspace, reading);
  return reading;
}

async function readStaged(workspace: Workspace): Promise<Staged> {
  const { buildStagedSubject } = await import('../enforce/uncommitted.js');
  const project = await getProject(workspace);
  return { project, subject: buildStagedSubject(project) };
}
