import type { Decision } from '../domain/decision.js';
import { readChanges } from '../git/changes/contents.js';
import { type Edit, listDiskFilesAsEdits } from '../git/changes/edits.js';
import { openDiskTree } from '../git/changes/trees.js';
import { requireWorkTree } from '../git/repository.js';
import type { Catalog } from '../project/catalog.js';
import type { Project } from '../project/project.js';
import { type GuardReport, joinReports } from './report.js';
import { guardSubjectWithCatalog } from './subject.js';

const FILES_AT_ONCE = 50;
const FILES_PER_TIME_CHECK = 20;

/**
 * Returns every violation, old or new, in the working tree or in the files of `only`. It checks
 * `decisions` if they are given, and otherwise the decisions in force. It stops reading at `until`,
 * which is a value of `performance.now()`.
 */
export async function findStandingViolations(
  project: Project,
  catalog: Catalog,
  decisions?: Decision[],
  only?: Edit[],
  until = Number.POSITIVE_INFINITY,
): Promise<GuardReport> {
  const { repo, workspace } = project;
  requireWorkTree(repo);
  const edits = only ?? listDiskFilesAsEdits(repo);
  const common = { tree: openDiskTree(repo), decisions, occasion: 'standing' as const };
  const reports = [
    await guardSubjectWithCatalog(project, catalog, { ...common, changes: [], whole: true }),
  ];
  const step = Number.isFinite(until) ? FILES_PER_TIME_CHECK : FILES_AT_ONCE;
  for (let start = 0; start < edits.length && performance.now() <= until; start += step) {
    workspace.progress(`Checking file ${start + 1} of ${edits.length}`);
    const changes = readChanges(repo, edits.slice(start, start + step));
    reports.push(await guardSubjectWithCatalog(project, catalog, { ...common, changes }));
    // Node frees syntax trees only between turns of its event loop.
    await new Promise(setImmediate);
  }
  return joinReports(reports);
}
