import { type Decision, formatLabel, needsReview } from '../../../domain/decision.js';
import { SETTINGS_FILE } from '../../../domain/settings.js';
import { isEventuallySupersededBy } from '../../../domain/supersession.js';
import type { Project } from '../../../project/project.js';
import { excerpt, formatNameList, pluralise } from '../../../prose/text.js';
import { findDamagedRefs, type RepairedRef, repairRefs } from '../../../store/repair.js';
import { refreshNotes } from '../../links/notes.js';
import { type CheckResult, fail, ok, RUN_INIT, warn } from './finding.js';

const MAX_GAPS = 10;

export function checkSettings({ configured, repo }: Project): CheckResult[] {
  if (repo.root === null) return [];
  return [
    configured
      ? ok(`${SETTINGS_FILE} is valid.`)
      : warn(
          `There is no ${SETTINGS_FILE}, so a new clone cannot tell that there are decisions to fetch.`,
          RUN_INIT,
        ),
  ];
}

export async function repairLog(project: Project): Promise<CheckResult[]> {
  const repaired = await repairRefs(project.log);
  if (repaired.length === 0) return [ok('Nothing was damaged.')];
  await refreshNotes(project);
  return repaired.map(describeRepair);
}

function describeRepair({ name, events, whole, cards }: RepairedRef): CheckResult {
  if (events === null) return ok(`Dropped the damaged ${name}, which is only a copy.`);
  const rebuilt = `Rebuilt ${name} with ${pluralise(events, cards ? 'file' : 'event')}`;
  if (whole) return ok(`${rebuilt}.`);
  return warn(
    `${rebuilt}. ${cards ? 'Some' : 'Its newest ones'} were not found.`,
    '`git decide sync` brings back those that had been pushed. Record any others again.',
  );
}

/** Reads every event again, since an intact cache would hide a damaged log. */
export async function checkLog(project: Project): Promise<CheckResult[]> {
  const damaged = findDamagedRefs(project.log);
  if (damaged.length > 0) {
    const next = project.log.remote === null ? '' : ', then `git decide sync`';
    const fix = `Run \`git decide doctor --repair\`${next}.`;
    return damaged.map(({ name, cause }) =>
      fail(`${name} is damaged: ${excerpt(cause, 200)}`, fix),
    );
  }
  const { gaps, count } = await project.read(
    (catalog) => ({ gaps: catalog.gaps, count: catalog.count('decisions') }),
    { rebuild: true },
  );
  if (gaps.length === 0)
    return [ok(`${pluralise(count, 'decision')}, and every event matches its hash.`)];
  const worstFirst = gaps.toSorted((a, b) => Number(b.matters) - Number(a.matters));
  return worstFirst
    .slice(0, MAX_GAPS)
    .map(({ matters, message, hint }) => (matters ? fail : warn)(message, hint));
}

export async function checkRulings(project: Project): Promise<CheckResult[]> {
  const decisions = await readAllDecisions(project);
  const byId = new Map(decisions.map((decision) => [decision.id, decision]));
  const circular = decisions.filter(({ id }) =>
    isEventuallySupersededBy((next) => byId.get(next) ?? null, id, id),
  );
  const problems = [
    ...checkRaces(decisions),
    circular.length > 0 &&
      fail(
        `${formatLabels(circular)} supersede one another in a cycle, so none is in force.`,
        'Run `git decide accept` on the one that should stand.',
      ),
  ].filter((problem) => problem !== false);
  return problems.length > 0
    ? problems
    : [ok('No rulings conflict, and no decisions supersede each other in a cycle.')];
}

export function checkRaces(decisions: Decision[]): CheckResult[] {
  const raced = decisions.filter((decision) => decision.raced.length > 0);
  const fix = 'Choose which one counts, in `git decide review`.';
  return raced.length > 0
    ? [fail(`Conflicting rulings were made at the same time on ${formatLabels(raced)}.`, fix)]
    : [];
}

export async function checkSignatures(project: Project): Promise<CheckResult[]> {
  const { reviewers } = project.log.trust;
  if (reviewers.length === 0)
    return [
      ok(
        `No reviewers are listed, so ${project.rulings.usesFiles ? 'no ruling needs a signature' : 'every ruling counts'}.`,
      ),
    ];
  const unsigned = (await readAllDecisions(project)).filter(({ uncounted }) =>
    uncounted.some(({ file }) => file !== 'missing'),
  );
  if (unsigned.length === 0)
    return [ok(`Every ruling is signed, with ${pluralise(reviewers.length, 'reviewer')} listed.`)];
  // An unsigned ruling stays in the log for good, so it is a failure only while its decision still
  // needs review.
  const report = unsigned.some(needsReview) ? fail : warn;
  return [
    report(
      `Rulings that no reviewer signed do not count, on ${formatLabels(unsigned)}.`,
      'If they were intended, ask a reviewer to make them again. `git decide show ID` has the details.',
    ),
  ];
}

function readAllDecisions(project: Project): Promise<Decision[]> {
  return project.read((catalog) => catalog.all());
}

function formatLabels(decisions: Decision[]): string {
  return formatNameList(decisions.map(formatLabel).sort());
}
