// Advice is what an agent judges for itself: the decisions that a change touches, and that rules do
// not wholly enforce. It never blocks anything.
import type { FileChange } from '../../domain/change.js';
import { type Decision, formatLabel } from '../../domain/decision.js';
import type { Catalog } from '../../project/catalog.js';
import type { Project } from '../../project/project.js';
import { excerpt, formatNameList, limitLines, toOneLine } from '../../prose/text.js';
import { fateText } from '../../prose/wording.js';
import { isLeftToRules, matchChanges } from '../context/by-change.js';

export interface Advice
  extends Pick<
    Decision,
    'id' | 'title' | 'chosen' | 'rejected' | 'constraints' | 'paths' | 'advisory'
  > {
  ref: string;
  /** The changed files that the decision bears on. */
  files: string[];
  /** The decision's names that the added lines spell out. */
  names: string[];
}

export const JUDGE_ADVICE =
  'Judge the change against each of these decisions, which no rule fully checks. If it goes against one, fix it or tell the person.';

const QUOTE_LENGTH = 300;
const MAX_FACTS = 6;

export async function listAdvice(
  project: Project,
  catalog: Catalog,
  changes: FileChange[],
): Promise<Advice[]> {
  const matches = await matchChanges(project, catalog, changes);
  return matches
    .filter(({ decision }) => !isLeftToRules(decision))
    .map(({ decision, files, spelled }) => {
      const { id, title, chosen, rejected, constraints, paths, advisory } = decision;
      const ref = formatLabel(decision);
      const names = [...new Set(spelled.map(({ text }) => text))];
      return { id, ref, title, chosen, rejected, constraints, paths, advisory, files, names };
    });
}

/** Formats at most `limit` decisions, and counts the rest. */
export function adviceText(advice: Advice[], limit = advice.length): string {
  if (advice.length === 0)
    return 'No advice: this change matches no decision by name or path, apart from any that rules already check. That is not approval.';
  return [JUDGE_ADVICE, ...limitLines(advice.map(formatAdvice), limit)].join('\n');
}

function formatAdvice(advice: Advice): string {
  const { ref, title, chosen, rejected, constraints, advisory, files, names } = advice;
  const facts = [
    ...(chosen ? [`Chosen: ${chosen}`] : []),
    ...limitLines(rejected.map(fateText), MAX_FACTS),
    ...limitLines(
      constraints.map((constraint) => `Constraint: ${constraint}`),
      MAX_FACTS,
    ),
    `Changed: ${formatNameList(files, 3)}${names[0] ? `, with ${formatNameList(names, 3)}` : ''}`,
  ];
  const head = toOneLine(`${ref} "${excerpt(title, 200)}"${advisory ? ' (advisory)' : ''}`);
  return [head, ...facts.map((fact) => excerpt(fact, QUOTE_LENGTH))].join('\n  ');
}
