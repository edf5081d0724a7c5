import { type Decision, labelOf } from '../../domain/decision.js';
import { UserError } from '../../domain/errors.js';
import { exceedsBytes, LIMITS } from '../../domain/limits.js';
import { byNumber } from '../../domain/order.js';
import { blocks, type GuardReport } from '../../enforce/report.js';
import { standingViolations } from '../../enforce/standing.js';
import { changeOnDisk, guardChanges, guardSubjectIn, type Subject } from '../../enforce/subject.js';
import { stagedSubject, workingSubject } from '../../enforce/uncommitted.js';
import { requireWorkTree } from '../../git/repository.js';
import type { Catalog } from '../../project/catalog.js';
import { fromRoot } from '../../project/given-path.js';
import type { Project } from '../../project/project.js';
import { notify, type Workspace } from '../../project/workspace.js';
import { governs, keysOfPath } from '../../rules/keys.js';
import { openProject } from '../open/project.js';
import type { accountOfBranch, BranchAccount } from './branch/account.js';
import type { OpenedRange } from './range.js';

export interface GuardInput {
  /** The working tree against HEAD by default. */
  source?: 'staged' | 'all' | { range: string } | undefined;
  /** Also list the decisions that govern the changed files. */
  governing?: boolean;
}

export interface Governor extends Pick<Decision, 'id' | 'title' | 'chosen'> {
  label: string;
  paths: string[];
}

/** The fields of `BranchAccount` are set only when a range is checked. */
export interface Guarded extends GuardReport, Partial<BranchAccount> {
  governing?: Governor[];
}

export async function guard(workspace: Workspace, input: GuardInput = {}): Promise<Guarded> {
  const { project, range, subject, incomplete = [], refusal } = await open(workspace, input);
  const judge = async (catalog: Catalog): Promise<Guarded> => {
    if (!subject) return standingViolations(project, catalog);
    const found = await guardSubjectIn(project, catalog, subject);
    const report = { ...found, incomplete: [...found.incomplete, ...incomplete] };
    if (refusal && !blocks(report)) throw refusal;
    if (refusal) notify(workspace, refusal);
    const branch = range && (await accountOf(project, catalog, { range, subject, report }));
    return {
      ...report,
      ...branch,
      ...(input.governing && { governing: await governors(catalog, subject) }),
    };
  };
  return project.read(judge, { terms: false });
}

export interface DraftInput {
  /** Absolute, or relative to the workspace's folder. It need not exist. */
  path: string;
  /** The whole file as it would be. */
  content: string;
}

/** Reports what writing a file would break, compared with the file on disk. Nothing is written. */
export async function guardDraft(workspace: Workspace, input: DraftInput): Promise<GuardReport> {
  const project = await openProject(workspace);
  requireWorkTree(project.repo);
  const path = fromRoot(project, input.path);
  if (path === '')
    throw new UserError('bad-input', 'The path names no file.', {
      hint: 'Give the path of the file that you mean to write.',
    });
  const change = exceedsBytes(input.content, LIMITS.sourceBytes)
    ? { ...changeOnDisk(project, path, ''), opaque: 'too-large' as const }
    : changeOnDisk(project, path, input.content);
  return guardChanges(project, [change]);
}

async function open(
  workspace: Workspace,
  { source }: GuardInput,
): Promise<Partial<OpenedRange> & { project: Project }> {
  if (typeof source === 'object') {
    const { openRange } = await import('./range.js');
    return openRange(workspace, source.range);
  }
  const project = await openProject(workspace);
  if (source === 'all') return { project };
  const subject = (source === 'staged' ? stagedSubject : workingSubject)(project);
  const { refusal, modeRefusal } = await project.rulings.vet(project, subject.changes);
  return { project, subject, refusal: refusal ?? modeRefusal };
}

const accountOf: typeof accountOfBranch = async (...args) => {
  const account = await import('./branch/account.js');
  return account.accountOfBranch(...args);
};

async function governors(catalog: Catalog, { changes }: Subject): Promise<Governor[]> {
  const paths = changes.map(({ path }) => path);
  const found: Governor[] = [];
  for (const decision of catalog.filedUnder(paths.flatMap(keysOfPath)).sort(byNumber)) {
    const governed = await Promise.all(paths.map((path) => governs(decision, path)));
    const { id, title, chosen } = decision;
    found.push({
      id,
      label: labelOf(decision),
      title,
      chosen,
      paths: paths.filter((_, index) => governed[index]),
    });
  }
  return found.filter((record) => record.paths.length > 0);
}
