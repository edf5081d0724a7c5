// Says where things stand. It reads only this clone, and leaves the slow checks to `doctor`.

import { formatLabel } from '../../domain/decision.js';
import type { Catalog } from '../../project/catalog.js';
import { isInUse, type Project } from '../../project/project.js';
import { openRepositoryOrNull } from '../../project/repository-if-any.js';
import type { Workspace } from '../../project/workspace.js';
import { pluralise } from '../../prose/text.js';
import { openProject } from '../open/project.js';
import { findWaiverState } from '../read/list-waivers.js';
import { warnOfLapsedRulings } from '../share/lapsed.js';
import type { NextStep } from './changes.js';
import { type CheckResult, fail, RUN_INIT, warn } from './doctor/finding.js';
import { checkHooksInstalled } from './doctor/hooks.js';
import { checkRaces } from './doctor/record.js';
import { checkRefspec, countUnpushedEvents } from './doctor/sharing.js';

export interface Status {
  /** The decisions in force, followed ones included. */
  in_force: number;
  /** The proposals, amendments and conflicting rulings that wait for a person. */
  waiting: number;
  /** The events that the remote lacked when it was last reached, and the rulings not yet merged. */
  unshared: number;
  /** The waivers that apply today. */
  waivers: number;
  problems: Omit<CheckResult, 'status'>[];
  next: NextStep[];
}

const MAX_GAPS = 5;
const EXPIRY_NOTICE_MS = 7 * 24 * 60 * 60 * 1000;

export async function readStatus(workspace: Workspace): Promise<Status> {
  const project = await openProject(workspace);
  await warnOfLapsedRulings(project);
  const { findings, ...counts } = await project.read((catalog) => survey(project, catalog), {
    terms: false,
  });
  const unpushed = countUnpushedEvents(project);
  const unmerged = (await project.rulings.listBranchRulings()).length;
  const setUp = project.configured
    ? [...checkHooksInstalled(project.repo), ...checkRefspec(project)]
    : [warn('This repository is not set up, so no commit is checked.', RUN_INIT)];
  const steps: [applies: boolean, text: string, command?: string][] = [
    [counts.waiting > 0, `Accept or reject what waits (${counts.waiting}):`, 'git decide review'],
    [unpushed > 0, `Share your changes with ${project.log.remote}:`, 'git decide sync'],
    [
      unmerged > 0,
      `Commit and merge the files of ${pluralise(unmerged, 'ruling')}, so that they count for everyone.`,
    ],
    [counts.in_force + counts.waiting === 0, 'Record a first decision:', 'git decide propose'],
  ];
  return {
    in_force: counts.in_force,
    waiting: counts.waiting,
    unshared: unpushed + unmerged,
    waivers: counts.waivers,
    problems: [...findings, ...setUp].flatMap(({ status, ...rest }) =>
      status === 'ok' ? [] : rest,
    ),
    next: steps.flatMap(([applies, text, command]) => (applies ? { text, command } : [])),
  };
}

/** Returns true inside a repository that has settings or decisions. */
export async function isSetUp(workspace: Workspace): Promise<boolean> {
  return openRepositoryOrNull(workspace) !== null && isInUse(await openProject(workspace));
}

function survey(
  project: Project,
  catalog: Catalog,
): Pick<Status, 'in_force' | 'waiting' | 'waivers'> & { findings: CheckResult[] } {
  const inForce = catalog.where('status', 'accepted', { followed: true });
  const waivers = inForce.flatMap((decision) =>
    decision.waivers
      .filter((waiver) => findWaiverState(project, decision, waiver) === 'active')
      .map((waiver) => ({ ...waiver, label: formatLabel(decision) })),
  );
  const soon = project.workspace.now().getTime() + EXPIRY_NOTICE_MS;
  const expiring = waivers
    .filter(({ until }) => until !== null && Date.parse(until) <= soon)
    .map(({ label, until }) =>
      warn(`A waiver of ${label} ends on ${until}.`, `\`git decide show ${label}\` lists it.`),
    );
  const gaps = catalog.gaps
    .toSorted((a, b) => Number(b.matters) - Number(a.matters))
    .slice(0, MAX_GAPS)
    .map(({ message, hint }) => fail(message, hint));
  return {
    in_force: inForce.length,
    waiting: catalog.count('waiting'),
    waivers: waivers.length,
    findings: [...gaps, ...checkRaces(catalog.where('flag', 'lapsed')), ...expiring],
  };
}
