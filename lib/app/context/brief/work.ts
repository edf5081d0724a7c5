import fs from 'node:fs';
import { listPersonTexts } from '../../../agents/runs/progress.js';
import { listRunEntries, listTouchedFiles, type Run, readRuns } from '../../../agents/runs/run.js';
import { listWorkingEdits } from '../../../git/changes/edits.js';
import type { Project } from '../../../project/project.js';

/** The work that is in progress. */
export interface Work {
  run: Run | undefined;
  /** The first request of the run and, if there is another, its latest. */
  requests: string[];
  /** The files with uncommitted changes. */
  inFlight: string[];
  /** The files in `inFlight`, and the files that the run changed. */
  paths: string[];
  /** Runs that are active in other worktrees. */
  related: Run[];
}

const MAX_RUNS_READ = 50;
const MAX_RELATED = 3;
const ACTIVE_MS = 24 * 3600_000;

/**
 * `wanted` is a prefix of a run's id. Without it, the latest run in this worktree is used. `current`
 * is the run that asks, and is used once it has a history.
 */
export function readCurrentWork(project: Project, wanted: string | undefined, current?: Run): Work {
  const { repo } = project;
  const runs = listRunsWithHistory(project, wanted);
  const isWanted = ({ id, root }: Run): boolean =>
    wanted ? id.startsWith(wanted) : root === repo.cwd;
  const run = current && hasHistory(current) ? current : runs.find(isWanted);
  const inFlight = repo.root === null ? [] : listWorkingEdits(repo).map(({ path }) => path);
  const paths = [...new Set([...(run ? listTouchedFiles(run) : []), ...inFlight])];
  const related = findRelatedRuns(runs, run?.root ?? repo.cwd);
  return { run, requests: run ? listMainRequests(run) : [], inFlight, paths, related };
}

/**
 * Short prompts such as "yes" and "go on" state no objective, so they are used only if there are no
 * others.
 */
export function listMainRequests(run: Run): string[] {
  const texts = listPersonTexts(run, 'prompt');
  const stated = texts.filter((text) => text.length > 16);
  const requests = stated.length > 0 ? stated : texts;
  return [...new Set([...requests.slice(0, 1), ...requests.slice(-1)])];
}

function listRunsWithHistory(project: Project, wanted: string | undefined): Run[] {
  const runs: Run[] = [];
  for (const run of readRuns(project)) {
    if (hasHistory(run)) runs.push(run);
    if (runs.length === MAX_RUNS_READ && !wanted) break;
  }
  return runs;
}

function hasHistory(run: Run): boolean {
  return listRunEntries(run, 'prompt').length + listRunEntries(run, 'checkpoint').length > 0;
}

function findRelatedRuns(runs: Run[], here: string): Run[] {
  const isActive = ({ entries, now }: Run): boolean => (entries.at(-1)?.at ?? 0) > now - ACTIVE_MS;
  const others = runs.filter(
    (run) => run.root !== here && isActive(run) && fs.existsSync(run.root),
  );
  return others.slice(0, MAX_RELATED);
}
