import path from 'node:path';
import type { Decision } from '../../../domain/decision.js';
import type { Catalog } from '../../../project/catalog.js';
import type { Project } from '../../../project/project.js';
import type { Workspace } from '../../../project/workspace.js';
import { capitalise, excerpt, pluralise } from '../../../prose/text.js';
import { CHECK_FIRST } from '../../../prose/wording.js';
import { distinctBy } from '../../../system/lists.js';
import { openProject } from '../../open/project.js';
import { matchPaths } from '../by-place.js';
import { matchRequest } from '../by-task.js';
import { keepWithinBudget, listStandingDecisions } from './in-scope.js';
import { type BriefSection, buildSections, rejectionLines } from './sections.js';
import { readCurrentWork, type Work } from './work.js';

export interface BriefInput {
  /** A run's id, or a prefix of it. By default, the latest run in this worktree. */
  run?: string | undefined;
}

export interface Brief {
  scope: string;
  sections: BriefSection[];
  /** The names of the sections that are empty because nothing is recorded for them. */
  silences: string[];
  as_of: string;
  note: string;
}

const MAX_PATHS = 200;

/** The State Brief: where the work stands, and what is settled around it. */
export async function readStateBrief(workspace: Workspace, input: BriefInput = {}): Promise<Brief> {
  const project = await openProject(workspace);
  const work = readCurrentWork(project, input.run);
  const isMissing = input.run && !work.run;
  const missing = isMissing ? [`No run "${excerpt(input.run ?? '', 64)}" is recorded here.`] : [];
  const build = async (catalog: Catalog): Promise<Brief> => {
    const decisions = await listWorkFirst(project, catalog, work);
    const shown = keepWithinBudget(decisions);
    const all = buildSections(work, shown, rejectionLines(shown));
    const count = catalog.count('waiting');
    const proposals = pluralise(count, 'proposal waits', 'proposals wait');
    const waiting = count > 0 ? [`${proposals} for a person's ruling.`] : [];
    const advice = writeBriefNote(catalog, shown.length, decisions.length);
    return {
      scope: path.basename(project.repo.cwd),
      sections: all.filter(({ lines }) => lines.length > 0),
      silences: all.filter(({ lines }) => lines.length === 0).map(({ name }) => name),
      as_of: workspace.now().toISOString(),
      note: [...missing, ...waiting, advice].join(' '),
    };
  };
  return project.read(build, { reportGaps: true });
}

/** Lists every standing decision, starting with those that the changed files or requests name. */
async function listWorkFirst(project: Project, catalog: Catalog, work: Work): Promise<Decision[]> {
  const matched = [
    ...(await matchPaths(catalog, work.paths.slice(0, MAX_PATHS))),
    ...(await matchRequest(project, catalog, work.requests.join('\n'))),
  ].map(({ decision }) => decision);
  return distinctBy([...matched, ...listStandingDecisions(catalog)], ({ id }) => id);
}

/** The brief as Markdown, for an agent's context or a terminal. */
export function briefText({ scope, sections, silences, note }: Omit<Brief, 'as_of'>): string {
  const blocks = sections.map(({ name, lines }) =>
    [`## ${capitalise(name)}`, ...lines.map(({ text, cite }) => `- ${text} [${cite}]`)].join('\n'),
  );
  const silent = silences.length > 0 ? [`Nothing is recorded for: ${silences.join(', ')}.`] : [];
  return [`# State Brief for ${excerpt(scope, 100)}`, ...blocks, [...silent, note].join('\n')].join(
    '\n\n',
  );
}

/** Says how to read on from a brief that names `shown` of `total` decisions, and what to check. */
export function writeBriefNote({ gaps }: Catalog, shown: number, total: number): string {
  const gap = gaps.find(({ matters }) => matters);
  return [
    shown > 0 && '`git decide show REF` gives one in full.',
    shown < total &&
      `${total - shown} more did not fit. \`git decide context PATH\` shows those for a path, and \`git decide list\` shows all.`,
    gap && `Some decisions may be missing. ${gap.message} ${gap.hint}`,
    CHECK_FIRST,
  ]
    .filter(Boolean)
    .join(' ');
}
