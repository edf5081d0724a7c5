import fs from 'node:fs';
import path from 'node:path';
import { LIMITS, overLimitError, requireSize } from '../../domain/limits.js';
import { listDiskFilesAsEdits } from '../../git/changes/edits.js';
import type { Catalog } from '../../project/catalog.js';
import { toPathFromRoot } from '../../project/given-path.js';
import type { Project } from '../../project/project.js';
import type { Workspace } from '../../project/workspace.js';
import { excerpt } from '../../prose/text.js';
import { openProject } from '../open/project.js';
import { requireCount } from '../questions/find.js';
import { type Applicable, type ContextMatch, mergeMatches, toApplicable } from './applicable.js';
import { matchFolder, matchPaths, matchScopes } from './by-place.js';
import { matchTask } from './by-task.js';

export interface ContextInput {
  /** Files or folders, absolute or relative to the workspace's folder. They need not exist. */
  paths?: string[] | undefined;
  /** Words that may name a decision's scope. */
  scopes?: string[] | undefined;
  task?: string | undefined;
  limit?: number | undefined;
  sources?: string[] | undefined;
}

export interface WorkContext {
  results: Applicable[];
  /** Other decisions whose rules hold for every file. */
  everywhere: Applicable[];
  /** How many decisions were left out of the two lists because of the limit. */
  omitted: number;
  note?: string;
}

const DEFAULT_LIMIT = 20;

/** The decisions in force that apply to some paths, scopes or task, surest first. */
export async function findWorkContext(
  workspace: Workspace,
  input: ContextInput,
): Promise<WorkContext> {
  const project = await openProject(workspace);
  const read = (catalog: Catalog): Promise<WorkContext> =>
    buildWorkContext(project, catalog, input);
  return project.read(read, { sources: input.sources, reportGaps: true });
}

async function buildWorkContext(
  project: Project,
  catalog: Catalog,
  input: ContextInput,
): Promise<WorkContext> {
  const { limit = DEFAULT_LIMIT } = input;
  requireCount('limit', limit);
  const matches = await matchAll(project, catalog, input);
  const listed = new Set(matches.map(({ decision }) => decision.id));
  const general = catalog
    .where('flag', 'unconfined', { followed: true })
    .filter(({ id }) => !listed.has(id))
    .map((decision): ContextMatch => ({ decision, by: 'everywhere', matched: [] }));
  const results = matches.slice(0, limit).map(toApplicable);
  const everywhere = general.slice(0, limit).map(toApplicable);
  const omitted = matches.length + general.length - results.length - everywhere.length;
  const missing = (results.length > 0 ? [] : (input.paths ?? []))
    .map((given) => toPathFromRoot(project, given))
    .find((file) => !fs.existsSync(path.join(project.repo.cwd, file)));
  return { results, everywhere, omitted, ...buildContextNote(catalog, results, missing) };
}

async function matchAll(
  project: Project,
  catalog: Catalog,
  input: ContextInput,
): Promise<ContextMatch[]> {
  const { paths: given = [], scopes = [], task = '' } = input;
  requireWithinLimits([...given, ...scopes], task);
  const paths = given.map((name) => toPathFromRoot(project, name));
  const folders = paths.filter(
    (file, index) => given[index]?.endsWith('/') || isFolder(project, file),
  );
  const files =
    folders.length > 0 ? listDiskFilesAsEdits(project.repo).map(({ path }) => path) : [];
  const inFolders = await Promise.all(folders.map((folder) => matchFolder(catalog, folder, files)));
  return mergeMatches([
    ...(await matchPaths(catalog, paths.filter(Boolean))),
    ...inFolders.flat(),
    ...(await matchScopes(catalog, scopes)),
    ...(await matchTask(project, catalog, task)),
  ]);
}

function requireWithinLimits(names: string[], task: string): void {
  requireSize('The task', task, LIMITS.fieldBytes);
  for (const name of names) requireSize('A path or scope', name, LIMITS.pathBytes);
  if (names.length <= LIMITS.batch) return;
  throw overLimitError('The number of paths and scopes', `${LIMITS.batch}`, 'Name their folders.');
}

function isFolder({ repo }: Project, file: string): boolean {
  return fs.existsSync(path.join(repo.cwd, file, path.sep));
}

/** `missing` is a given path that does not exist, which may be a new file or a slip. */
function buildContextNote(
  { gaps }: Catalog,
  results: Applicable[],
  missing: string | undefined,
): Pick<WorkContext, 'note'> {
  const gap = gaps.find(({ matters }) => matters);
  if (gap) return { note: `Some decisions may be missing. ${gap.message} ${gap.hint}` };
  if (results.length > 0) return {};
  const doubt = missing ? ` ${excerpt(missing, 200)} does not exist yet.` : '';
  return { note: `No decision is about this. That is not approval.${doubt}` };
}
