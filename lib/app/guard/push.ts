import { listNewAndOldPaths } from '../../domain/change.js';
import type { Decision } from '../../domain/decision.js';
import { isUnderAnyPath } from '../../domain/places.js';
import { SETTINGS_FILE } from '../../domain/settings.js';
import { type GuardReport, joinReports } from '../../enforce/report.js';
import { buildStoredSubject } from '../../enforce/stored-subject.js';
import { guardSubject, guardSubjectWithCatalog, type Subject } from '../../enforce/subject.js';
import { listBranchPaths } from '../../git/changes/branch.js';
import { listEditsBetween } from '../../git/changes/edits.js';
import { findNewestCommit, findPushedBases } from '../../git/changes/history.js';
import { createMessageReader } from '../../git/changes/messages.js';
import { peelToCommits } from '../../git/objects.js';
import type { Repository } from '../../git/repository.js';
import type { Catalog } from '../../project/catalog.js';
import type { Project } from '../../project/project.js';
import { remoteTermsRef } from '../../store/cards/refs.js';
import { remoteLogRef } from '../../store/refspecs.js';
import { copyCachedSettings } from '../../store/settings.js';

const NOT_CODE = /^refs\/(?:decisions|notes\/)/;
const BRANCH = /^(?:HEAD|refs\/heads\/[^\s^:]+) /;

/** Judges what a push adds to what the remotes have. `input` is what git feeds to pre-push. */
export async function guardPushedCommits(opened: Project, input: string): Promise<GuardReport> {
  const { repo } = opened;
  const updates = parsePushedTips(opened, input);
  const reports: GuardReport[] = [];
  if (updates.size > 1) {
    const { readPushedSubjects } = await import('../../enforce/pushed-subjects.js');
    for (const { tip, base, subject } of readPushedSubjects(repo, updates)) {
      // Most branches have the ruling files of their base, which is then looked at once for all.
      const hasOwnRulings = listNewAndOldPaths(subject.changes).some((path) =>
        isUnderAnyPath(path, opened.rulingFolders),
      );
      const project = await openAsOfCommit(opened, hasOwnRulings ? tip : base);
      reports.push(await guardBranch(project, tip, subject));
      updates.delete(tip);
    }
  }
  for (const [tip, old] of updates) {
    const project = await openAsOfCommit(opened, tip);
    const bases = findPushedBases(repo, tip, old);
    if (bases.length === 0) {
      reports.push(...(await project.read((catalog) => guardFirstPush(project, catalog, tip))));
      continue;
    }
    const subject = buildCommitsSubject(repo, bases, tip);
    reports.push(await guardBranch(project, tip, subject));
    precacheSettings(project, bases, tip, subject);
  }
  return joinReports(reports);
}

/** A branch that is not checked out is judged by its own ruling files, and not by those on disk. */
async function openAsOfCommit(project: Project, commit: string): Promise<Project> {
  return project.withLog({ rulings: await project.rulings.asOfCommit(commit) });
}

function guardBranch(project: Project, tip: string, subject: Subject): Promise<GuardReport> {
  const alongside = (): string[] => listBranchPaths(project.repo, project.log.remote, tip);
  return guardSubject(project, { ...allowFixups(subject), alongside });
}

export function buildCommitsSubject(repo: Repository, bases: string[], tip: string): Subject {
  const messages = createMessageReader(repo, [tip, '--not', ...bases]);
  const subject = buildStoredSubject(repo, listEditsBetween(repo, bases, tip), tip);
  return { ...subject, messages, base: bases[0] };
}

function allowFixups(subject: Subject): Subject {
  const messages = () => (subject.messages?.() ?? []).map((one) => ({ ...one, mayBeFixup: true }));
  return { ...subject, messages };
}

/**
 * Caches the settings for the default branch's next tip. Otherwise the next hook would start git
 * only to find the same settings.
 */
function precacheSettings(
  { repo, defaultBranch }: Project,
  bases: string[],
  tip: string,
  subject: Subject,
): void {
  if (
    bases.join() === defaultBranch?.tip &&
    !listNewAndOldPaths(subject.changes).includes(SETTINGS_FILE)
  )
    copyCachedSettings(repo, defaultBranch.tip, tip);
}

/** Maps each commit that a pushed ref will point at to the commit that the remote had there. */
function parsePushedTips({ repo, log }: Project, input: string): Map<string, string> {
  const ours = [remoteLogRef(log), remoteTermsRef(log)];
  const updates = input.split('\n').flatMap((line) => {
    const [pushed = '', ref = '', old = ''] = line.split(' ').slice(-3);
    const isCode = /[^0]/.test(pushed) && !NOT_CODE.test(ref) && !ours.includes(ref);
    return isCode ? { pushed, old, isBranch: BRANCH.test(line) } : [];
  });
  // A branch holds a commit. Any other ref may hold a tag, or no commit at all.
  const commits = peelToCommits(
    repo,
    updates.flatMap(({ pushed, isBranch }) => (isBranch ? [] : pushed)),
  );
  return new Map(
    updates.flatMap(({ pushed, old, isBranch }) => {
      const tip = isBranch ? pushed : commits.get(pushed);
      return tip ? [[tip, old]] : [];
    }),
  );
}

/**
 * When all of the history is new to the remote, each decision is checked only against the commits
 * that came after it.
 */
async function guardFirstPush(
  project: Project,
  catalog: Catalog,
  tip: string,
): Promise<GuardReport[]> {
  const { repo } = project;
  const adopted = findFirstPushBase(repo, tip);
  if (adopted === null) return [];
  const report = await guardSubjectWithCatalog(
    project,
    catalog,
    allowFixups(buildCommitsSubject(repo, [adopted], tip)),
  );
  const broken = [...new Set(report.violations.map(({ decision }) => decision))];
  const reports: GuardReport[] = [{ ...report, violations: [] }];
  for (const decision of broken.flatMap((id) => catalog.get(id) ?? [])) {
    const base = findFirstPushBase(repo, tip, decision) ?? adopted;
    const subject = {
      ...allowFixups(buildCommitsSubject(repo, [base], tip)),
      decisions: [decision],
    };
    const { violations } = await guardSubjectWithCatalog(project, catalog, subject);
    reports.push({ ...report, violations, waived: [], files_checked: 0, messages_checked: 0 });
  }
  return reports;
}

/** Returns the commit that added the settings or, if it is later, the last one before `decision`. */
export function findFirstPushBase(
  repo: Repository,
  tip: string,
  decision?: Decision,
): string | null {
  const adopted = findNewestCommit(repo, tip, ['--diff-filter=A', '--', SETTINGS_FILE]);
  if (adopted === null || !decision) return adopted;
  return findNewestCommit(repo, `${adopted}..${tip}`, argsForBindingStart(decision)) ?? adopted;
}

/**
 * Returns git arguments that select the commits from before a ruling, or the commits that wrote an
 * imported document.
 */
function argsForBindingStart({ ruling, source }: Decision): string[] {
  const seconds = Math.floor(Date.parse(ruling?.at ?? '') / 1000);
  return seconds ? [`--min-age=${seconds}`] : ['--', source?.path ?? SETTINGS_FILE];
}
