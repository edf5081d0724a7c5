import { formatLabel } from '../../../domain/decision.js';
import { byNumber } from '../../../domain/order.js';
import { type SurveyedDecision, surveyRules } from '../../../enforce/proof/survey.js';
import { isRefused, proofText } from '../../../enforce/proof/verdicts.js';
import { openTrackedTree } from '../../../git/changes/trees.js';
import type { Project } from '../../../project/project.js';
import { excerpt, pluralise } from '../../../prose/text.js';
import { findUnlistedRules } from '../../../rulings/adrs/unlisted.js';
import { type CheckResult, fail, ok, warn } from './finding.js';

const MAX_SHOWN = 10;

/**
 * A rule that can never fire is a failure. A rule that may fire later, such as once its folder
 * exists, is only a warning.
 */
export async function checkRules(project: Project): Promise<CheckResult[]> {
  const decisions = await project.read((catalog) => catalog.where('status', 'accepted'));
  const surveyed = await surveyRules(project, decisions.sort(byNumber));
  const problems = [...surveyed.flatMap(listRuleProblems), ...(await checkUnlisted(project))].sort(
    (a, b) => a.status.localeCompare(b.status),
  );
  const count = decisions.flatMap(({ rules }) => rules).length;
  if (problems.length === 0)
    return [
      ok(
        count > 0
          ? `${pluralise(count, 'rule')} in force, and each can catch a violation.`
          : 'No rule is in force.',
      ),
    ];
  const more = problems.length - MAX_SHOWN;
  const rest = more > 0 ? [warn(`And ${more} more.`, '`git decide audit` lists them all.')] : [];
  return [...problems.slice(0, MAX_SHOWN), ...rest];
}

async function checkUnlisted({ repo, settings, rulingFolders }: Project): Promise<CheckResult[]> {
  if (repo.root === null) return [];
  const tree = openTrackedTree(repo);
  const listed = [...settings.adr, settings.published, ...rulingFolders];
  const notices = await findUnlistedRules(tree, await tree.paths(), listed);
  return notices.map(({ message, hint }) => warn(message, hint));
}

function listRuleProblems({ decision, proofs, leftOut }: SurveyedDecision): CheckResult[] {
  const label = formatLabel(decision);
  const fix = decision.source
    ? `Edit ${excerpt(decision.source.path, 200)}, and import it.`
    : `\`git decide amend ${label}\` changes it.`;
  return [
    ...proofs.flatMap(({ rule, proof }) => {
      if (proof.state === 'fires') return [];
      return (isRefused(proof) ? fail : warn)(
        `${label}: ${proofText(rule, proof)}`,
        `${proof.hint} ${fix}`,
      );
    }),
    ...leftOut.map((line) =>
      warn(`${label}: "${excerpt(line, 80)}" is not a rule, and is not enforced.`, fix),
    ),
  ];
}
