// A baseline separates what a turn changed from what was there before, without copying any file.
import path from 'node:path';
import { type Baseline, type Run, record, runEntries } from '../../agents/runs/run.js';
import type { GuardReport, Violation } from '../../enforce/report.js';
import { guardSubject } from '../../enforce/subject.js';
import { committedOnBranch } from '../../enforce/uncommitted.js';
import { readChanges } from '../../git/changes/contents.js';
import { statOrNull } from '../../git/changes/disk.js';
import { type Edit, workingEdits } from '../../git/changes/edits.js';
import { beforeOwnCommits } from '../../git/changes/history.js';
import { diskTree } from '../../git/changes/trees.js';
import { resolveCommit } from '../../git/refs.js';
import type { Project } from '../../project/project.js';
import { checksumOfText } from '../../system/checked-file.js';
import { choicesIn, keyOfChoice } from '../guard/nudge/choices.js';

/** Past this many uncommitted files, the rest are known only by when they were last changed. */
const MOST_READ = 500;

export async function takeBaseline(project: Project, run: Run): Promise<void> {
  const head = resolveCommit(project.repo, 'HEAD');
  // One unreadable file must not stop the agent from getting its brief. The stop hook reports the
  // file if the turn changes it.
  const known = await findingsSince(project, head).catch(() => []);
  record(run, { type: 'baseline', head, known });
}

export function baselineOf(run: Run): (Baseline & { at: number }) | undefined {
  return runEntries(run, 'baseline').at(-1);
}

/**
 * Lists the files changed since the baseline, committed or not. Without a baseline, lists every
 * uncommitted file.
 */
export function editsOfTurn({ repo }: Project, run: Run): Edit[] {
  const baseline = baselineOf(run);
  if (!baseline) return workingEdits(repo);
  const changedAt = (file: string): number =>
    statOrNull(path.join(repo.cwd, file))?.ctimeMs ?? baseline.at;
  const edits = workingEdits(repo, beforeOwnCommits(repo, baseline.head));
  return edits.filter((edit) => changedAt(edit.path) >= baseline.at);
}

export function checkEdits(project: Project, edits: Edit[]): Promise<GuardReport> {
  const { repo } = project;
  const alongside = (): string[] => [
    ...workingEdits(repo).map((edit) => edit.path),
    ...committedOnBranch(project),
  ];
  return guardSubject(project, {
    changes: readChanges(repo, edits),
    tree: diskTree(repo),
    alongside,
  });
}

/** The blocking violations, each with a key that stays the same when its line moves. */
export function keyedViolations({ violations }: GuardReport): (Violation & { key: string })[] {
  const seen = new Map<string, number>();
  return violations
    .filter(({ level }) => level === 'block')
    .map((violation) => {
      const checksum = checksumOfText(
        `${violation.decision} ${violation.rule} ${violation.path} ${violation.text.trim()}`,
      );
      seen.set(checksum, (seen.get(checksum) ?? 0) + 1);
      return { ...violation, key: `${checksum}-${seen.get(checksum)}` };
    });
}

async function findingsSince(project: Project, head: string | null): Promise<string[]> {
  const { repo } = project;
  const changes = readChanges(repo, workingEdits(repo, head).slice(0, MOST_READ));
  const report = await guardSubject(project, { changes, tree: diskTree(repo) });
  const violations = keyedViolations(report).map(({ key }) => key);
  return [...violations, ...(await choicesIn(changes)).map(keyOfChoice)];
}
