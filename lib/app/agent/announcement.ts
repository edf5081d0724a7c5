// Formats the decisions that a hook mentions by itself. The agent pays for this text on every later
// request, so it gives a reason only for a rejected option that the agent is about to take, and it
// leaves out the rules' patterns.
import { formatLabel, type RejectedOption } from '../../domain/decision.js';
import { excerpt, formatNameList } from '../../prose/text.js';
import { formatOptionName } from '../../prose/wording.js';
import type { Name } from '../../rules/names.js';
import { hasWordSequence } from '../../rules/words.js';
import {
  type ContextMatch,
  describeEffect,
  listDecisionFacts,
  toApplicable,
} from '../context/applicable.js';

/** A match with a request, or with an edit, which has `spelled`. */
export type Announced = ContextMatch & { spelled?: Name[] };

const SHORT = 60;
const LONG = 140;
const MAX_ITEMS = 3;

export function announcementText(subject: string, matches: Announced[], more: number): string {
  return [
    `The team has recorded decisions that bear on ${subject}:`,
    ...matches.map(formatMatch),
    ...(more > 0 ? [`${more} more: \`git decide context PATH\`.`] : []),
  ].join('\n');
}

/** Lists the decision's rejected options that the request or the edit names. */
export function listNamedOptions({ decision, matched, spelled }: Announced): RejectedOption[] {
  return decision.rejected.filter(({ option }) =>
    spelled
      ? spelled.some((name) => name.option?.option === option)
      : matched.some((words) => hasWordSequence(option, words)),
  );
}

function formatMatch(match: Announced): string {
  const { decision, by, matched, spelled = [] } = match;
  const { title, chosen, rationale, rejected, constraints, rules, advisory } = decision;
  const named = listNamedOptions(match);
  const written = new Set(spelled.flatMap(({ text, option }) => (option ? text : [])));
  const others = rejected.map((option) => excerpt(formatOptionName(option), SHORT));
  const facts = listDecisionFacts(
    toApplicable({
      ...match,
      decision: {
        ...decision,
        chosen: '',
        rejected: named,
        constraints: constraints.slice(0, MAX_ITEMS).map((text) => excerpt(text, LONG)),
        rules: rules.filter(({ value }) => by === 'task' && matched.includes(value)),
      },
    }),
  );
  const effect = rules.length > 0 ? ` (a rule ${describeEffect(rules)})` : '';
  const head = `${formatLabel(decision)} "${excerpt(title, LONG)}"${advisory ? ' (advisory)' : effect}`;
  return [
    title.includes(chosen) ? head : `${head}: ${excerpt(chosen, LONG)}`,
    ...(written.size > 0 ? [`This edit has ${excerpt([...written].join(', '), LONG)}`] : []),
    ...(named.length === 0 && others[0] ? [`Not: ${formatNameList(others, MAX_ITEMS)}`] : []),
    ...facts,
    ...(rationale && named.some(({ why }) => !why) ? [`Why: ${excerpt(rationale, LONG)}`] : []),
  ].join('\n  ');
}
