import fs from 'node:fs';
import { personsWords } from '../../../agents/runs/progress.js';
import { type Run, runEntries, runsOf, touchedBy } from '../../../agents/runs/run.js';
import { workingEdits } from '../../../git/changes/edits.js';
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

const MOST_RUNS_READ = 50;
const MOST_RELATED = 3;
const ACTIVE_MS = 24 * 3600_000;

/** `wanted` is a prefix of a run's id. Without it, the latest run in this worktree is used. */
export function workOf(project: Project, wanted: string | undefined, current?: Run): Work {
  const { repo } = project;
  const runs = runsWithHistory(project, wanted);
  const isWanted = ({ id, root }: Run): boolean =>
    wanted ? id.startsWith(wanted) : root === repo.cwd;
  const run = current && hasHistory(current) ? current : runs.find(isWanted);
  const inFlight = repo.root === null ? [] : workingEdits(repo).map(({ path }) => path);
  const paths = [...new Set([...(run ? touchedBy(run) : []), ...inFlight])];
  const related = relatedRuns(runs, run?.root ?? repo.cwd);
  return { run, requests: run ? requestsOf(run) : [], inFlight, paths, related };
}

/**
 * Short prompts such as "yes" and "go on" state no objective, so they are used only if there are no
 * others.
 */
export function requestsOf(run: Run): string[] {
  const texts = personsWords(run, 'prompt');
  const stated = texts.filter((text) => text.length > 16);
  const requests = stated.length > 0 ? stated : texts;
  return [...new Set([...requests.slice(0, 1), ...requests.slice(-1)])];
}

function runsWithHistory(project: Project, wanted: string | undefined): Run[] {
  const runs: Run[] = [];
  for (const run of runsOf(project)) {
    if (hasHistory(run)) runs.push(run);
    if (runs.length === MOST_RUNS_READ && !wanted) break;
  }
  return runs;
}

function hasHistory(run: Run): boolean {
  return runEntries(run, 'prompt').length + runEntries(run, 'checkpoint').length > 0;
}

function relatedRuns(runs: Run[], here: string): Run[] {
  const isActive = ({ entries, now }: Run): boolean => (entries.at(-1)?.at ?? 0) > now - ACTIVE_MS;
  const others = runs.filter(
    (run) => run.root !== here && isActive(run) && fs.existsSync(run.root),
  );
  return others.slice(0, MOST_RELATED);
}
