// Applies the waivers that cover one change. The rule engine applies those that cover paths.
import type { FileChange } from '../domain/change.js';
import { type Decision, isWaiverActive, type WaivedPart, type Waiver } from '../domain/decision.js';
import { findBranchStart } from '../git/changes/branch.js';
import { readChanges } from '../git/changes/contents.js';
import { listEditsOfFile } from '../git/changes/edits.js';
import { createMessageReader } from '../git/changes/messages.js';
import { resolveCommit } from '../git/refs.js';
import type { Project } from '../project/project.js';
import { today } from '../project/workspace.js';
import type { Breach, Enforcement } from '../rules/engine.js';
import { groupBy } from '../system/lists.js';
import { fingerprintBreach, fingerprintFile, fingerprintText } from './fingerprints.js';
import type { Subject } from './subject.js';

const EDITS_AT_ONCE = 20;

type ChangeWaiver = Waiver & { change: WaivedPart[] };

/** What the waivers need to know of the change that is judged. */
type Judged = Pick<Subject, 'changes' | 'base'>;

/**
 * Moves the violations that such a waiver covers to `waived`. A violation that remains names the
 * last waiver of its file, unless that is spent, so that the block can say why it does not apply.
 */
export function applyChangeWaivers(
  project: Project,
  { changes, base = 'HEAD' }: Judged,
  decisions: Decision[],
  found: Enforcement,
): Enforcement {
  const result: Enforcement = { ...found, violations: [], waived: [...found.waived] };
  const byPlace = groupBy(found.violations, ({ decision, rule, path, commit }) =>
    [decision, rule, path, commit].join('\n'),
  );
  for (const breaches of byPlace.values()) {
    const [first] = breaches;
    const waivers = listWaiversOfBreach(decisions, first);
    const patches = waivers.length > 0 ? fingerprintBreach(project.repo, changes, first) : [];
    const covers = (waiver: Waiver, part: WaivedPart): boolean =>
      part.patches.some((patch) => patches.includes(patch)) &&
      !isPartMerged(project, waiver, part, base);
    const covering = waivers
      .filter((waiver) => isWaiverActive(waiver, today(project.workspace)))
      .findLast((waiver) => waiver.change.some((part) => covers(waiver, part)));
    const waiver = covering ?? waivers.slice(-1).find((last) => !isSpent(project, last, base));
    const list = covering ? result.waived : result.violations;
    for (const breach of breaches) list.push({ ...breach, ...(waiver && { waiver }) });
  }
  return result;
}

/** A part for a commit message has no path. */
export function getWaivedPath({ path, message }: Breach): string | undefined {
  return message === undefined ? path : undefined;
}

/** Returns the waivers that name the breach's rule and file, each with only those parts. */
function listWaiversOfBreach(decisions: Decision[], breach: Breach): ChangeWaiver[] {
  const waivers = decisions.find(({ id }) => id === breach.decision)?.waivers ?? [];
  return waivers.flatMap((waiver) => {
    const change = waiver.change?.filter(
      ({ rule, path }) => rule === breach.rule && path === getWaivedPath(breach),
    );
    return change?.length ? [{ ...waiver, change }] : [];
  });
}

/** True if the change that a waiver is for has reached the default branch, in the past of `commit`. */
export function isSpent(project: Project, waiver: Waiver, commit: string): boolean {
  return waiver.change?.some((part) => isPartMerged(project, waiver, part, commit)) ?? false;
}

/**
 * A merge counts only in the past of `commit`. Otherwise CI on the default branch would refuse the
 * very commits that brought the change in.
 */
function isPartMerged(
  { repo, log }: Project,
  { base }: Waiver,
  { path, patches }: WaivedPart,
  commit: string,
): boolean {
  const start = findBranchStart(repo, log.remote, commit);
  if (start === null || start === base || (base && !resolveCommit(repo, base))) return false;
  const range = base ? `${base}..${start}` : start;
  if (path === undefined) {
    const messages = createMessageReader(repo, [range])();
    return messages.some(({ text }) => patches.includes(fingerprintText(null, text)));
  }
  const edits = listEditsOfFile(repo, range, path);
  const isWaived = (change: FileChange): boolean =>
    fingerprintFile(repo, [change], path).some((patch) => patches.includes(patch));
  // A change is usually merged soon after its base, so the oldest edits are read first.
  edits.reverse();
  while (edits.length > 0) {
    if (readChanges(repo, edits.splice(0, EDITS_AT_ONCE)).some(isWaived)) return true;
  }
  return false;
}
