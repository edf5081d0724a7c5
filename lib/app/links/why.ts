import fs from 'node:fs';
import path from 'node:path';
import { type Decision, type Named, toNamed } from '../../domain/decision.js';
import { UserError } from '../../domain/errors.js';
import { listSuccessorIds } from '../../domain/supersession.js';
import {
  type Commit,
  isShallow,
  listAddedFiles,
  listFormerNames,
  listMergedCommits,
  listMergesChanging,
  readFileHistory,
  readLineHistory,
} from '../../git/history.js';
import { pathInRepository, type Repository, requireWorkTree } from '../../git/repository.js';
import { parseDecisionTrailers, parseOriginalCommits } from '../../git/trailers.js';
import type { Catalog } from '../../project/catalog.js';
import { readGivenPlace } from '../../project/given-path.js';
import type { Project } from '../../project/project.js';
import { notify, type Workspace } from '../../project/workspace.js';
import { DOCUMENT_EXTENSIONS } from '../../prose/markups.js';
import { findGovernance, listPathKeys } from '../../rules/keys.js';
import { groupBy } from '../../system/lists.js';
import { openProject } from '../open/project.js';
import { computePatchIds } from './link.js';
import { resolveTrailer } from './trailer-decisions.js';

export interface Reason extends Named, Pick<Decision, 'chosen' | 'rationale' | 'rejected'> {
  /** The commits that lead to the decision, and the glob or scope by which it governs the path. */
  matched: string[];
  superseded_by: Named[];
}

export interface Why {
  path: string;
  line: number | null;
  /**
   * First the decisions behind the file's commits, newest first, and then the decisions that only
   * govern the path.
   */
  results: Reason[];
}

/**
 * A commit that adds more documents than this is importing a collection, so they do not explain its
 * code.
 */
const MAX_ADDED_DOCUMENTS = 3;

const SHALLOW_NOTICE = {
  message:
    'This clone is shallow, so decisions behind its older commits may be missing or misplaced.',
  hint: 'Run `git fetch --unshallow`.',
};

export async function why(workspace: Workspace, target: string): Promise<Why> {
  const project = await openProject(workspace);
  const { repo } = project;
  const { file, line } = parseTarget(project, target);
  const commits = line === null ? readFileHistory(repo, file) : readLineHistory(repo, file, line);
  if (isShallow(repo)) notify(workspace, SHALLOW_NOTICE);
  return project.read(
    async (catalog) => {
      const results = new Map<string, Reason>();
      const add = (decision: Decision, matched: string): void => {
        const reason = results.get(decision.id) ?? toReason(catalog, decision);
        results.set(decision.id, {
          ...reason,
          matched: [...new Set([...reason.matched, matched])],
        });
      };
      for (const [{ id, message }, decisions] of traceCommits(repo, catalog, file, commits)) {
        for (const decision of decisions)
          add(decision, `commit ${id.slice(0, 10)} ${message.split('\n')[0]}`);
      }
      for (const decision of catalog.findByGuardKeys(listPathKeys(file))) {
        const governing = await findGovernance(decision, file);
        if (governing) add(decision, `${governing.by} ${governing.matched}`);
      }
      return { path: file, line, results: [...results.values()] };
    },
    { reportGaps: true },
  );
}

type TracedCommit = [Commit, Decision[]];

/**
 * Returns the decisions behind each commit, and behind each merge that brought one of the commits
 * in.
 */
function traceCommits(
  repo: Repository,
  catalog: Catalog,
  file: string,
  commits: Commit[],
): TracedCommit[] {
  const ids = commits.map(({ id }) => id);
  const hasLinks = catalog.listLookupValues('patch', 1).length > 0;
  const names = listFormerNames(repo, file);
  const patches = hasLinks ? computePatchIds(repo, ids, names) : new Map<string, string[]>();
  const written = findAddedRecords(repo, catalog, ids);
  const trace = (commit: Commit): TracedCommit => [
    commit,
    [
      ...findDecisionsBehind(catalog, commit, patches.get(commit.id) ?? []),
      ...(written.get(commit.id) ?? []),
    ].filter(({ id }) => !catalog.isUnlinked(id, commit.id)),
  ];
  const merges = listMergesChanging(repo, names)
    .map(trace)
    .filter(
      ([{ id }, found]) =>
        found.length > 0 && listMergedCommits(repo, id).some((merged) => ids.includes(merged)),
    );
  return [...commits.map(trace), ...merges];
}

/**
 * Returns, for each commit, the records whose documents it added. A document that has since moved
 * is matched by its file name.
 */
function findAddedRecords(
  repo: Repository,
  catalog: Catalog,
  ids: string[],
): Map<string, Decision[]> {
  const sources = new Set(catalog.listLookupValues('source'));
  const byName = groupBy(sources, (source) => path.posix.basename(source));
  const findSource = (file: string): string[] => {
    if (sources.has(file)) return [file];
    const namesakes = byName.get(path.posix.basename(file)) ?? [];
    const hasMoved =
      /\d/.test(path.posix.basename(file)) && !fs.existsSync(path.join(repo.cwd, file));
    return hasMoved && namesakes.length === 1 ? namesakes : [];
  };
  const added = [...listAddedFiles(repo, sources.size > 0 ? ids : [], DOCUMENT_EXTENSIONS)];
  return new Map(
    added.map(([commit, files]) => {
      const found = files.flatMap(findSource);
      const few = found.length > MAX_ADDED_DOCUMENTS ? [] : found;
      return [commit, few.flatMap((source) => catalog.where('source', source))];
    }),
  );
}

/**
 * Finds decisions by the commit's hash, the hashes that it was made from, its trailers and its
 * patch.
 */
export function findDecisionsBehind(
  catalog: Catalog,
  { id, message }: Commit,
  patches: string[],
): Decision[] {
  const named = parseDecisionTrailers(message).map((typed) => resolveTrailer(catalog, id, typed));
  return [
    ...[id, ...parseOriginalCommits(message)].flatMap((commit) => catalog.where('commit', commit)),
    ...named.filter((candidates) => candidates.length === 1).flat(),
    ...patches.flatMap((patch) => catalog.where('patch', patch)),
  ];
}

function toReason(catalog: Catalog, decision: Decision): Reason {
  const { chosen, rationale, rejected } = decision;
  const successors = listSuccessorIds(decision).flatMap((id) => catalog.get(id) ?? []);
  return {
    ...toNamed(decision),
    matched: [],
    chosen,
    rationale,
    rejected,
    superseded_by: successors.map(toNamed),
  };
}

function parseTarget(project: Project, target: string): { file: string; line: number | null } {
  const { repo, workspace } = project;
  const root = requireWorkTree(repo);
  const { file, line } = readGivenPlace(project, target);
  const fail = (message: string): never => {
    const start = pathInRepository(repo, workspace.cwd, '.') ? 'this folder' : 'the root';
    throw new UserError('not-found', message, {
      hint: `Give a path from ${start}, such as src/app.ts or src/app.ts:12.`,
    });
  };
  const stats = fs.statSync(path.join(root, file), { throwIfNoEntry: false });
  // A deleted file still has a history.
  if (!stats && (line !== null || readFileHistory(repo, file).length === 0))
    fail(`There is no file ${file}.`);
  if (line !== null) {
    const lines = stats?.isFile()
      ? fs.readFileSync(path.join(root, file), 'latin1').replace(/\n$/, '').split('\n')
      : [];
    if (line < 1 || line > lines.length) fail(`${file} has no line ${line}.`);
  }
  return { file, line };
}
