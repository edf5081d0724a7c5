// A baseline separates what a turn changed from what was there before, without copying any file.
import path from 'node:path';
import { type Baseline, listRunEntries, type Run, recordRunStep } from '../../agents/runs/run.js';
import type { GuardReport, Violation } from '../../enforce/report.js';
import { guardSubject } from '../../enforce/subject.js';
import { listPathsCommittedOnBranch } from '../../enforce/uncommitted.js';
import { readChanges } from '../../git/changes/contents.js';
import { statOrNull } from '../../git/changes/disk.js';
import { type Edit, listWorkingEdits } from '../../git/changes/edits.js';
import { findHeadBeforeOwnCommits } from '../../git/changes/history.js';
import { openDiskTree } from '../../git/changes/trees.js';
import { resolveCommit } from '../../git/refs.js';
import type { Project } from '../../project/project.js';
import { checksumOfText } from '../../system/checked-file.js';
import { choiceKey, findStackChoices } from '../guard/nudge/choices.js';

/** Past this many uncommitted files, the rest are known only by when they were last changed. */
const MAX_FILES_READ = 500;

export async function takeBaseline(project: Project, run: Run): Promise<void> {
  const head = resolveCommit(project.repo, 'HEAD');
  // One unreadable file must not stop the agent from getting its brief. The stop hook reports the
  // file if the turn changes it.
  const known = await listFindingKeys(project, head).catch(() => []);
  recordRunStep(run, { type: 'baseline', head, known });
}

export function findBaseline(run: Run): (Baseline & { at: number }) | undefined {
  return listRunEntries(run, 'baseline').at(-1);
}

/**
 * Lists the files changed since the baseline, committed or not. Without a baseline, lists every
 * uncommitted file.
 */
export function listTurnEdits({ repo }: Project, run: Run): Edit[] {
  const baseline = findBaseline(run);
  if (!baseline) return listWorkingEdits(repo);
  const changedAt = (file: string): number =>
    statOrNull(path.join(repo.cwd, file))?.ctimeMs ?? baseline.at;
  const edits = listWorkingEdits(repo, findHeadBeforeOwnCommits(repo, baseline.head));
  return edits.filter((edit) => changedAt(edit.path) >= baseline.at);
}

export function checkEdits(project: Project, run: Run, edits: Edit[]): Promise<GuardReport> {
  const { repo } = project;
  const alongside = (): string[] => [
    ...listWorkingEdits(repo).map((edit) => edit.path),
    ...listPathsCommittedOnBranch(project),
  ];
  return guardSubject(project, {
    changes: readChanges(repo, edits),
    tree: openDiskTree(repo),
    alongside,
    base: findBaseline(run)?.head ?? undefined,
  });
}

/** The blocking violations, each with a key that stays the same when its line moves. */
export function listKeyedViolations({ violations }: GuardReport): (Violation & { key: string })[] {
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

async function listFindingKeys(project: Project, head: string | null): Promise<string[]> {
  const { repo } = project;
  const changes = readChanges(repo, listWorkingEdits(repo, head).slice(0, MAX_FILES_READ));
  const report = await guardSubject(project, { changes, tree: openDiskTree(repo) });
  const violations = listKeyedViolations(report).map(({ key }) => key);
  return [...violations, ...(await findStackChoices(changes)).map(choiceKey)];
}
