import { type Decision, formatLabel } from '../../domain/decision.js';
import { UserError } from '../../domain/errors.js';
import { exceedsBytes, LIMITS } from '../../domain/limits.js';
import { byNumber } from '../../domain/order.js';
import { type GuardReport, hasBlockingViolation } from '../../enforce/report.js';
import { findStandingViolations } from '../../enforce/standing.js';
import {
  buildFileChange,
  guardChanges,
  guardSubjectWithCatalog,
  type Subject,
} from '../../enforce/subject.js';
import { buildStagedSubject, buildWorkingSubject } from '../../enforce/uncommitted.js';
import { findWayOut, type WayOut } from '../../enforce/way-out.js';
import { openCommitTree } from '../../git/changes/trees.js';
import { requireWorkTree } from '../../git/repository.js';
import type { Catalog } from '../../project/catalog.js';
import { toPathFromRoot } from '../../project/given-path.js';
import type { Project } from '../../project/project.js';
import { notify, type Workspace } from '../../project/workspace.js';
import { findGovernance, listPathKeys } from '../../rules/keys.js';
import { openProject } from '../open/project.js';
import { warnOfLapsedRulings } from '../share/lapsed.js';
import { type Advice, listAdvice } from './advice.js';
import type { BranchAccount } from './branch/account.js';
import type { OpenedRange } from './range.js';

export interface GuardInput {
  /** The working tree against HEAD by default. */
  source?: 'staged' | 'all' | { range: string } | undefined;
  /** Also list the decisions that govern the changed files. */
  governing?: boolean;
  /** Also list the advice. A check of the whole tree gets none. */
  advice?: boolean | undefined;
}

export interface GoverningRecord extends Pick<Decision, 'id' | 'title' | 'chosen'> {
  label: string;
  paths: string[];
}

/** The fields of `BranchAccount` are set only when a range is checked. */
export interface GuardResult extends GuardReport, Partial<BranchAccount> {
  governing?: GoverningRecord[];
  advice?: Advice[];
  /** Set when something blocks. */
  way_out?: WayOut;
}

export async function guard(workspace: Workspace, input: GuardInput = {}): Promise<GuardResult> {
  const { project, subject, refusal, complete } = await openSubject(workspace, input);
  const judge = async (catalog: Catalog): Promise<GuardResult> => {
    const addWayOut = (report: GuardResult, checked: WayOut['checked']): GuardResult =>
      hasBlockingViolation(report)
        ? { ...report, way_out: findWayOut(project, catalog, report, checked) }
        : report;
    if (!subject) return addWayOut(await findStandingViolations(project, catalog), 'files');
    const found = await guardSubjectWithCatalog(project, catalog, subject);
    const { report, lapse } = (await complete?.(catalog, found)) ?? { report: found };
    const cause = refusal ?? lapse;
    if (cause && !hasBlockingViolation(report)) throw cause;
    if (cause) notify(workspace, cause);
    return {
      ...addWayOut(report, complete ? 'range' : 'change'),
      ...(input.governing && { governing: await listGoverningRecords(catalog, subject) }),
      ...(input.advice && { advice: await listAdvice(project, catalog, subject.changes) }),
    };
  };
  return project.read(judge, { terms: Boolean(input.advice), index: false });
}

export interface DraftInput {
  /** Absolute, or relative to the workspace's folder. It need not exist. */
  path: string;
  /** The whole file as it would be. */
  content: string;
}

/**
 * Reports what writing a file would break, compared with the file on disk. Its advice compares with
 * HEAD, so that it also serves once the file has been written. Nothing is written here.
 */
export async function guardDraft(
  workspace: Workspace,
  input: DraftInput,
): Promise<GuardReport & { advice: Advice[] }> {
  const project = await openProject(workspace);
  requireWorkTree(project.repo);
  const path = toPathFromRoot(project, input.path);
  if (path === '')
    throw new UserError('bad-input', 'That is not the path of a file.', {
      hint: 'Give the path of the file that you mean to write.',
    });
  const change = exceedsBytes(input.content, LIMITS.sourceBytes)
    ? { ...buildFileChange(project, path, ''), opaque: 'too-large' as const }
    : buildFileChange(project, path, input.content);
  const sinceHead = { ...change, before: await openCommitTree(project.repo, 'HEAD').read(path) };
  return {
    ...(await guardChanges(project, [change])),
    advice: await project.read((catalog) => listAdvice(project, catalog, [sinceHead])),
  };
}

async function openSubject(
  workspace: Workspace,
  { source }: GuardInput,
): Promise<Partial<OpenedRange> & { project: Project }> {
  if (typeof source === 'object') {
    const { openRange } = await import('./range.js');
    return openRange(workspace, source.range);
  }
  const project = await openProject(workspace);
  await warnOfLapsedRulings(project);
  if (source === 'all') return { project };
  const subject = (source === 'staged' ? buildStagedSubject : buildWorkingSubject)(project);
  const { refusal, modeRefusal } = await project.rulings.vet(project, subject.changes);
  return { project, subject, refusal: refusal ?? modeRefusal };
}

async function listGoverningRecords(
  catalog: Catalog,
  { changes }: Subject,
): Promise<GoverningRecord[]> {
  const paths = changes.map(({ path }) => path);
  const found: GoverningRecord[] = [];
  for (const decision of catalog.findByGuardKeys(paths.flatMap(listPathKeys)).sort(byNumber)) {
    const governed = await Promise.all(paths.map((path) => findGovernance(decision, path)));
    const { id, title, chosen } = decision;
    found.push({
      id,
      label: formatLabel(decision),
      title,
      chosen,
      paths: paths.filter((_, index) => governed[index]),
    });
  }
  return found.filter((record) => record.paths.length > 0);
}
