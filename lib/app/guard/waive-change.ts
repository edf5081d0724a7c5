// Grants a waiver for the change at hand. A commit, a push, an agent's turn and CI each compare a
// file with a different earlier version, so the waiver holds a fingerprint for each comparison.
import { type Decision, formatLabel, type WaivedPart } from '../../domain/decision.js';
import { UserError } from '../../domain/errors.js';
import { getWaivedPath } from '../../enforce/change-waivers.js';
import { fingerprintBreach } from '../../enforce/fingerprints.js';
import type { Violation } from '../../enforce/report.js';
import { guardSubject } from '../../enforce/subject.js';
import {
  buildStagedSubject,
  buildWorkingSubject,
  listPathsCommittedOnBranch,
} from '../../enforce/uncommitted.js';
import { findBranchStart } from '../../git/changes/branch.js';
import { readChanges } from '../../git/changes/contents.js';
import {
  type Edit,
  listEditsBetween,
  listStagedEdits,
  listWorkingEdits,
} from '../../git/changes/edits.js';
import { findPushedBases, listLatestChangesTo } from '../../git/changes/history.js';
import { listStoppedMessages } from '../../git/changes/messages.js';
import { listRemoteNames } from '../../git/checkout.js';
import { resolveCommit } from '../../git/refs.js';
import type { Repository } from '../../git/repository.js';
import { findDecision } from '../../project/find-decision.js';
import type { Project } from '../../project/project.js';
import type { Workspace } from '../../project/workspace.js';
import { distinctBy } from '../../system/lists.js';
import { openProject } from '../open/project.js';
import { grantWaiver, readWaiverTerms, type Waived, type WaiverInput } from '../record/waive.js';
import { buildCommitsSubject, findFirstPushBase } from './push.js';

/** How many of the branch's commits to the violating files can be the base of a later check. */
const MAX_COMMITS = 20;

export async function waiveChange(
  workspace: Workspace,
  input: Omit<WaiverInput, 'paths'>,
): Promise<Waived> {
  const project = await openProject(workspace);
  const { repo, log } = project;
  const terms = await readWaiverTerms(workspace, { ...input, change: [] });
  const decision = await project.read((catalog) => findDecision(catalog, input.id));
  const base = findBranchStart(repo, log.remote, 'HEAD');
  const starts = base === null ? [] : [[base], listPushBases(repo, decision)];
  const violations = await findViolations(project, decision, starts);
  if (violations.length === 0) {
    const label = formatLabel(decision);
    throw new UserError('bad-input', `This change does not break ${label}: nothing to waive.`, {
      hint: 'Run this where the change is: on its branch, or with its files in the working tree. For code that is merged, or not written yet, use --path.',
    });
  }
  const paths = [...new Set(violations.map(({ path }) => path))];
  const commits =
    base === null ? [] : listLatestChangesTo(repo, `${base}..HEAD`, paths, MAX_COMMITS);
  const change = buildParts(repo, violations, [...starts.flat(), ...commits]);
  return grantWaiver(project, decision.id, { ...terms, change, base: base ?? undefined });
}

/** Returns the commits with which a push of HEAD would be compared. */
function listPushBases(repo: Repository, decision: Decision): string[] {
  if (listRemoteNames(repo).length === 0) return [];
  const bases = findPushedBases(repo, 'HEAD', '');
  const first = bases.length === 0 && findFirstPushBase(repo, 'HEAD', decision);
  return first ? [first] : bases;
}

/**
 * Returns one violation for each rule and each file or message that any check would report: of the commits since
 * each of `starts`, of the index, or of the working tree.
 */
async function findViolations(
  project: Project,
  decision: Decision,
  starts: string[][],
): Promise<Violation[]> {
  const subjects = [
    ...starts
      .filter((bases) => bases.length > 0)
      .map((bases) => buildCommitsSubject(project.repo, bases, 'HEAD')),
    { ...buildStagedSubject(project), messages: () => listStoppedMessages(project.repo) },
    buildWorkingSubject(project),
  ];
  // The new waiver must cover the whole change by itself, so earlier ones of its kind are ignored.
  const decisions = [{ ...decision, waivers: decision.waivers.filter(({ change }) => !change) }];
  const alongside = (): string[] => listPathsCommittedOnBranch(project);
  const found: Violation[][] = [];
  for (const subject of subjects)
    found.push((await guardSubject(project, { alongside, ...subject, decisions })).violations);
  return distinctBy(found.flat(), ({ rule, path, message }) => [rule, path, message].join('\n'));
}

/** Returns a part for each violation and each of its file's versions: in HEAD, staged and on disk. */
function buildParts(repo: Repository, violations: Violation[], earlier: string[]): WaivedPart[] {
  const head = resolveCommit(repo, 'HEAD');
  const bases = [...new Set([...earlier, head])];
  const paths = new Set(violations.map(({ path }) => path));
  const isViolating = ({ path, from = path }: Edit): boolean => paths.has(path) || paths.has(from);
  const versions = [
    bases.flatMap((base) => (base === null ? [] : listEditsBetween(repo, [base], 'HEAD'))),
    bases.flatMap((base) => listStagedEdits(repo, base)),
    bases.flatMap((base) => listWorkingEdits(repo, base)),
  ];
  const parts = versions.flatMap((edits) => {
    const changes = readChanges(repo, edits.filter(isViolating));
    return violations.map((violation) => {
      const patches = [...new Set(fingerprintBreach(repo, changes, violation))].sort();
      return { rule: violation.rule, path: getWaivedPath(violation), patches };
    });
  });
  return distinctBy(
    parts.filter(({ patches }) => patches.length > 0),
    (part) => JSON.stringify(part),
  );
}
