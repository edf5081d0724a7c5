import fs from 'node:fs';
import path from 'node:path';
import { isInForce } from '../domain/decision.js';
import { excerpt, plural } from '../domain/text.js';
import { workingEdits } from '../git/changes/edits.js';
import { decisionsInScope } from './brief/in-scope.js';
import * as sections from './brief/sections.js';
import type { Catalog } from './catalog.js';
import { openProject, type Project } from './project.js';
import { entriesOf, type Run, runsOf, touchedBy } from './runs/run.js';
import { withCatalog } from './with-catalog.js';
import type { Workspace } from './workspace.js';

export interface BriefInput {
  /** A run's id, or its start. By default, the latest run in this worktree. */
  run?: string | undefined;
}

export interface Brief {
  scope: string;
  sections: { name: string; lines: sections.Line[] }[];
  /** The names of the sections that nothing recorded could fill. */
  silences: string[];
  as_of: string;
  note: string;
}

const MOST_RUNS_READ = 50;
const MOST_RELATED = 3;
const ACTIVE_MS = 24 * 3600_000;

/** The State Brief: where the work stands, and what is settled around it. */
export async function brief(workspace: Workspace, input: BriefInput = {}): Promise<Brief> {
  return briefOf(await openProject(workspace), input);
}

/** `current` is the run that asks. It is briefed on itself once it has a history. */
export function briefOf(project: Project, input: BriefInput, current?: Run): Promise<Brief> {
  const { repo, workspace } = project;
  const runs = runsWithHistory(project, input.run);
  const isWanted = ({ id, root }: Run): boolean =>
    input.run ? id.startsWith(input.run) : root === repo.cwd;
  const run = current && hasHistory(current) ? current : runs.find(isWanted);
  const files = repo.root === null ? [] : workingEdits(repo).map((edit) => edit.path);
  const paths = [...new Set([...(run ? touchedBy(run) : []), ...files])];
  const task = run
    ? sections
        .objectiveLines(run)
        .map(({ text }) => text)
        .join('\n')
    : '';
  return withCatalog(project, async (catalog) => {
    const decisions = await decisionsInScope(project, catalog, { paths, task });
    const inForce = decisions.filter(isInForce);
    const filled = Object.entries({
      objective: run ? sections.objectiveLines(run) : [],
      'last checkpoint': run ? sections.checkpointLines(run) : [],
      'files in flight': sections.fileLines(files),
      'decisions in scope': inForce.map(sections.decisionLine),
      'binding rejected approaches': sections.rejectionLines(decisions),
      'related runs': relatedRuns(runs, run?.root ?? repo.cwd).map((one) =>
        sections.relatedLine(one, paths),
      ),
    });
    const missing =
      input.run && !run ? [`No run "${excerpt(input.run, 64)}" is recorded here.`] : [];
    return {
      scope: path.basename(repo.cwd),
      sections: filled.flatMap(([name, lines]) => (lines.length > 0 ? [{ name, lines }] : [])),
      silences: filled.flatMap(([name, lines]) => (lines.length > 0 ? [] : [name])),
      as_of: workspace.now().toISOString(),
      note: [...missing, ...notesOn(catalog, inForce.length)].join(' '),
    };
  });
}

/** The brief as Markdown, for an agent's context or a terminal. */
export function briefText({ scope, sections: filled, silences, note }: Brief): string {
  const blocks = filled.map(({ name, lines }) =>
    [
      `## ${name.charAt(0).toUpperCase()}${name.slice(1)}`,
      ...lines.map(({ text, cite }) => `- ${text} [${cite}]`),
    ].join('\n'),
  );
  const silent = silences.length > 0 ? [`Nothing is recorded for: ${silences.join(', ')}.`] : [];
  return [`# State Brief for ${excerpt(scope, 100)}`, ...blocks, [...silent, note].join('\n')].join(
    '\n\n',
  );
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
  return entriesOf(run, 'prompt').length + entriesOf(run, 'checkpoint').length > 0;
}

function relatedRuns(runs: Run[], here: string): Run[] {
  const isActive = ({ entries, now }: Run): boolean => (entries.at(-1)?.at ?? 0) > now - ACTIVE_MS;
  const others = runs.filter(
    (run) => run.root !== here && isActive(run) && fs.existsSync(run.root),
  );
  return others.slice(0, MOST_RELATED);
}

function notesOn(catalog: Catalog, shown: number): string[] {
  const inForce = catalog.count('accepted', { followed: true });
  const waiting = catalog.count('waiting');
  const gap = catalog.gaps.find(({ matters }) => matters);
  const rest =
    shown < inForce
      ? ' `git decide context PATH` and `git decide check TOPIC` find the others.'
      : '';
  return [
    `It shows ${shown} of ${plural(inForce, 'decision')} in force.${rest}`,
    ...(waiting > 0
      ? [`${plural(waiting, 'proposal waits', 'proposals wait')} for a person's ruling.`]
      : []),
    ...(gap ? [`Some decisions may be missing. ${gap.message} ${gap.hint}`] : []),
  ];
}
