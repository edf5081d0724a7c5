// Works out what a command's rulings mean beyond the new status: where a new rule is broken today,
// and which rules have ended.
import { type Decision, isInForce } from '../../domain/decision.js';
import type { Rule } from '../../domain/rule.js';
import type { GuardReport } from '../../enforce/report.js';
import type { Project } from '../../project/project.js';
import { type Transition, tryOrWarn, type Workspace } from '../../project/workspace.js';
import { formatRuleLine } from '../../prose/wording.js';
import { canUnchangedFileBreak, isAgentOnlyRule, isRuleAffectedBy } from '../../rules/scope.js';
import { openProject } from '../open/project.js';

export interface Consequences {
  /** The decisions that came into force or were amended, and have a rule that a file can break. */
  checked: Decision[];
  /** The decisions that came into force with a rule that only an agent's hook enforces. */
  agentOnly: Decision[];
  /** Where the rules of `checked` are broken. Null if they could not be tried. */
  today: (GuardReport & { isPartial: boolean }) | null;
  /** Each decision that left force or lost a rule, with the rules that nothing carries on. */
  ended: { decision: Decision; rules: Rule[] }[];
}

const TIME_LIMIT_MS = 2000;

export async function findConsequences(workspace: Workspace): Promise<Consequences> {
  const { transitions } = workspace;
  const accepted = transitions.map(({ after }) => after).filter(isInForce);
  const checked = accepted.filter(({ rules }) => rules.some(canUnchangedFileBreak));
  let today: Consequences['today'] = null;
  // The ruling is already written, so a failure here must not look like a failed ruling.
  if (checked.length > 0) {
    await tryOrWarn(workspace, async () => {
      today = await tryRulesOnFiles(await openProject(workspace), checked);
    });
  }
  const agentOnly = accepted.filter(({ rules }) => rules.some(isAgentOnlyRule));
  return {
    checked,
    agentOnly,
    today,
    ended: transitions.flatMap((each) => findEndedRules(each, accepted)),
  };
}

function findEndedRules(
  { before, after }: Transition,
  accepted: Decision[],
): Consequences['ended'] {
  if (!before || !isInForce(before)) return [];
  const kept = accepted
    .filter(
      ({ id, paths }) => id === before.id || paths.length === 0 || `${paths}` === `${before.paths}`,
    )
    .flatMap(({ rules }) => rules.map(formatRuleLine));
  const rules = before.rules.filter((rule) => !kept.includes(formatRuleLine(rule)));
  return isInForce(after) && rules.length === 0 ? [] : [{ decision: after, rules }];
}

async function tryRulesOnFiles(
  project: Project,
  decisions: Decision[],
): Promise<Consequences['today']> {
  if (project.repo.root === null) return null;
  const { findStandingViolations } = await import('../../enforce/standing.js');
  const { listDiskFilesAsEdits } = await import('../../git/changes/edits.js');
  const until = performance.now() + TIME_LIMIT_MS;
  const isCovered = async (file: string): Promise<boolean> => {
    for (const decision of decisions)
      for (const rule of decision.rules)
        if (await isRuleAffectedBy(rule, decision, file)) return true;
    return false;
  };
  const edits = listDiskFilesAsEdits(project.repo);
  const covered: typeof edits = [];
  // Once time is up, the files that are left count as covered and unread.
  for (const edit of edits)
    if (performance.now() > until || (await isCovered(edit.path))) covered.push(edit);
  // A rejected option only warns, and is no rule.
  const ruled = decisions.map((decision) => ({ ...decision, rejected: [] }));
  const report = await project.read((catalog) =>
    findStandingViolations(project, catalog, ruled, covered, until),
  );
  return {
    ...report,
    isPartial: performance.now() > until && report.files_checked < covered.length,
  };
}
