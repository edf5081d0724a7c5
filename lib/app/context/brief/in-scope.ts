// Chooses the decisions that a brief names. Words cannot tell which of them a task needs, so a brief
// names all that fit, and the agent picks.

import {
  type Decision,
  followedName,
  formatLabel,
  isInForce,
  rejectsItsSubject,
} from '../../../domain/decision.js';
import { compareText } from '../../../domain/order.js';
import type { Catalog } from '../../../project/catalog.js';
import { excerpt } from '../../../prose/text.js';
import { countFixedSegments } from '../../../rules/glob.js';

/** About 1,000 tokens. */
const BUDGET_BYTES = 4000;
/** A title of no more words than this, such as "Date library", may name only a subject. */
const SUBJECT_WORDS = 3;

/**
 * Lists the decisions in force, the most general first. Rejected ADRs come after them, and advisory
 * decisions come last.
 */
export function listStandingDecisions(catalog: Catalog): Decision[] {
  const standing = catalog
    .all({ followed: true })
    .filter(
      (decision) => isInForce(decision) || (rejectsItsSubject(decision) && !decision.advisory),
    );
  const narrowness = new Map(standing.map((decision) => [decision, measureWidestPath(decision)]));
  return standing.sort(
    (a, b) =>
      Number(a.advisory ?? false) - Number(b.advisory ?? false) ||
      Number(isInForce(b)) - Number(isInForce(a)) ||
      (narrowness.get(a) ?? 0) - (narrowness.get(b) ?? 0) ||
      compareText(followedName(a.id) ?? '', followedName(b.id) ?? '') ||
      (a.number ?? 0) - (b.number ?? 0) ||
      compareText(a.id, b.id),
  );
}

/** Returns as many of the first decisions as the budget has lines for. */
export function keepWithinBudget(decisions: Decision[]): Decision[] {
  let bytes = 0;
  const end = decisions.findIndex((decision) => {
    bytes += Buffer.byteLength(`- ${formatTitle(decision)} [${formatLabel(decision)}]\n`);
    return bytes > BUDGET_BYTES;
  });
  return end < 0 ? decisions : decisions.slice(0, end);
}

/** A title that is only a subject or a question gets the start of the choice as its answer. */
export function formatTitle(decision: Decision): string {
  const title = excerpt(decision.title, 140);
  const chosen = isInForce(decision) ? excerpt(decision.chosen, 50) : '';
  const isQuestion = title.endsWith('?');
  const isOpen = isQuestion || title.split(' ').length <= SUBJECT_WORDS;
  const isAnswered = isOpen && !title.includes(chosen.replace(/\.$/, ''));
  const answer = isAnswered ? `${isQuestion ? '' : ':'} ${chosen}` : '';
  return `${title}${answer}${decision.advisory ? ' (advisory)' : ''}`;
}

/** Counts the segments that the widest of a decision's globs fixes. A scope counts as one. */
function measureWidestPath({ paths, scope }: Decision): number {
  if (paths.length === 0) return Math.min(scope.length, 1);
  return Math.min(...paths.map(countFixedSegments));
}
