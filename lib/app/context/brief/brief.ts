import path from 'node:path';
import type { Run } from '../../../agents/runs/run.js';
import { isInForce } from '../../../domain/decision.js';
import type { Catalog } from '../../../project/catalog.js';
import type { Project } from '../../../project/project.js';
import type { Workspace } from '../../../project/workspace.js';
import { capitalise, excerpt, pluralise } from '../../../prose/text.js';
import { CHECK_FIRST } from '../../../prose/wording.js';
import { openProject } from '../../open/project.js';
import { listDecisionsInScope } from './in-scope.js';
import { type BriefSection, buildSections } from './sections.js';
import { readCurrentWork } from './work.js';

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

/** The State Brief: where the work stands, and what is settled around it. */
export async function readStateBrief(workspace: Workspace, input: BriefInput = {}): Promise<Brief> {
  return buildBrief(await openProject(workspace), input);
}

/**
 * `current` is the run that asks for the brief. Once that run has a history, the brief is about it.
 */
export function buildBrief(project: Project, input: BriefInput, current?: Run): Promise<Brief> {
  const work = readCurrentWork(project, input.run, current);
  const isMissing = input.run && !work.run;
  const missing = isMissing ? [`No run "${excerpt(input.run ?? '', 64)}" is recorded here.`] : [];
  return project.read(
    async (catalog) => {
      const decisions = await listDecisionsInScope(project, catalog, work);
      const all = buildSections(work, decisions);
      return {
        scope: path.basename(project.repo.cwd),
        sections: all.filter(({ lines }) => lines.length > 0),
        silences: all.filter(({ lines }) => lines.length === 0).map(({ name }) => name),
        as_of: project.workspace.now().toISOString(),
        note: [...missing, ...listBriefNotes(catalog, decisions.filter(isInForce).length)].join(
          ' ',
        ),
      };
    },
    { reportGaps: true },
  );
}

/** The brief as Markdown, for an agent's context or a terminal. */
export function briefText({ scope, sections: filled, silences, note }: Brief): string {
  const blocks = filled.map(({ name, lines }) =>
    [`## ${capitalise(name)}`, ...lines.map(({ text, cite }) => `- ${text} [${cite}]`)].join('\n'),
  );
  const silent = silences.length > 0 ? [`Nothing is recorded for: ${silences.join(', ')}.`] : [];
  return [`# State Brief for ${excerpt(scope, 100)}`, ...blocks, [...silent, note].join('\n')].join(
    '\n\n',
  );
}

function listBriefNotes(catalog: Catalog, shown: number): string[] {
  const inForce = catalog.count('accepted', { followed: true });
  const waiting = catalog.count('waiting');
  const gap = catalog.gaps.find(({ matters }) => matters);
  const rest =
    shown < inForce
      ? ' `git decide context PATH` and `git decide check TOPIC` find the others.'
      : '';
  return [
    `It shows ${shown} of ${pluralise(inForce, 'decision')} in force.${rest}`,
    ...(waiting > 0
      ? [`${pluralise(waiting, 'proposal waits', 'proposals wait')} for a person's ruling.`]
      : []),
    ...(gap ? [`Some decisions may be missing. ${gap.message} ${gap.hint}`] : []),
    CHECK_FIRST,
  ];
}
