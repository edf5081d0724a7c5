// Shows how far a migration has come: how many old uses are left, and how many there were.
import type { Decision } from '../../domain/decision.js';
import { isUserError } from '../../domain/errors.js';
import { ruleText } from '../../domain/rule.js';
import { filterCoveredEdits } from '../../enforce/backtest.js';
import type { Violation } from '../../enforce/report.js';
import { findStandingViolations } from '../../enforce/standing.js';
import { listWorkingEdits } from '../../git/changes/edits.js';
import { isCommit } from '../../git/objects.js';
import { gitOrNull } from '../../git/run.js';
import type { Catalog } from '../../project/catalog.js';
import type { Project } from '../../project/project.js';
import { canUnchangedFileBreak } from '../../rules/scope.js';

export interface OldUses {
  left: number;
  /** Today's rules and waivers applied to `commit`. Null if that could not be read in time. */
  at_acceptance: number | null;
  /** The default branch as it was when the decision was first accepted. */
  commit: string | null;
}

/**
 * Returns null for a decision that has no old uses, and is not known to have had any. `standing`
 * holds today's violations. `until` is a deadline, on the clock of `performance.now()`.
 */
export async function countOldUses(
  project: Project,
  catalog: Catalog,
  decision: Decision,
  standing: Violation[],
  until: number,
): Promise<OldUses | null> {
  const rules = decision.rules.filter(
    (rule) => canUnchangedFileBreak(rule) && rule.kind !== 'REQUIRE_PATH',
  );
  if (rules.length === 0 || decision.status !== 'accepted') return null;
  const left = standing.filter(
    (use) => use.decision === decision.id && !use.option && rules.map(ruleText).includes(use.rule),
  );
  const commit = findCommitAtAcceptance(project, catalog, decision);
  const ruled = { ...decision, rules, rejected: [] };
  // Only the files that have changed since are read again.
  const countAt = async (then: string): Promise<number | null> => {
    const edits = await filterCoveredEdits(ruled, listWorkingEdits(project.repo, then));
    const former = edits.flatMap(({ path, from = path, before }) =>
      before ? { path: from, before: null, after: before } : [],
    );
    const { violations } = await findStandingViolations(project, catalog, [ruled], former, until);
    const changed = new Set(edits.map(({ path }) => path));
    const kept = left.filter(({ path }) => !changed.has(path));
    return performance.now() > until ? null : kept.length + violations.length;
  };
  const before = commit && performance.now() < until ? await countAt(commit).catch(skipLost) : null;
  return left.length > 0 || before ? { left: left.length, at_acceptance: before, commit } : null;
}

/** A ruling by an earlier release or by an ADR names no commit, so its date picks one. */
function findCommitAtAcceptance(
  { repo }: Project,
  catalog: Catalog,
  { id, ruling, date }: Decision,
): string | null {
  const [first] = catalog
    .getEvents(id)
    .flatMap(({ event, counts }) => (counts && event.type === 'accepted' ? event : []))
    .sort((a, b) => Date.parse(a.at ?? '') - Date.parse(b.at ?? ''));
  const trunk = String(first?.trunk);
  if (/^[\da-f]+$/.test(trunk) && isCommit(repo, trunk)) return trunk;
  const time = first?.at ?? ruling?.at ?? (date && `${date}T23:59:59Z`);
  if (!time) return null;
  return gitOrNull(repo, ['rev-list', '-1', '--first-parent', `--before=${time}`, 'HEAD']) || null;
}

/** A partial clone may lack the old files. */
function skipLost(error: unknown): null {
  if (isUserError(error)) return null;
  throw error;
}
