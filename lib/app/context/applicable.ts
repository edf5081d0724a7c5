import {
  type Decision,
  getOptionFate,
  type Named,
  toNamed,
  withRef,
} from '../../domain/decision.js';
import { capitalise, excerpt, limitLines } from '../../prose/text.js';
import { formatRuleWithLimits } from '../../prose/wording.js';

/** The ways in which a decision can be found to apply, surest first. */
const MATCH_KINDS = ['text', 'path', 'rule', 'scope', 'task', 'everywhere'] as const;

export interface ContextMatch {
  decision: Decision;
  by: (typeof MATCH_KINDS)[number];
  /** The globs, scopes or words of the task that matched. */
  matched: string[];
}

type ShownField = keyof Named | 'kind' | 'chosen' | 'rejected' | 'constraints';

export interface Applicable
  extends Pick<Decision, ShownField | 'rules' | 'paths' | 'scope' | 'advisory'>,
    Omit<ContextMatch, 'decision'> {
  ref: string;
}

const QUOTE_LENGTH = 300;
const MAX_ITEMS = 6;

export function toApplicable({ decision, by, matched }: ContextMatch): Applicable {
  const { kind, rules, paths, scope, advisory } = decision;
  const quote = (text: string): string => excerpt(text, QUOTE_LENGTH);
  return {
    ...withRef(toNamed(decision)),
    kind,
    by,
    matched,
    chosen: quote(decision.chosen),
    rejected: decision.rejected.map((rejection) => ({
      ...rejection,
      option: quote(rejection.option),
      why: quote(rejection.why),
    })),
    constraints: decision.constraints.map(quote),
    rules,
    paths,
    scope,
    ...(advisory && { advisory }),
  };
}

/**
 * Lists what someone who is about to write code needs to know about a decision, one fact to a line.
 */
export function listDecisionFacts({
  status,
  chosen,
  rejected,
  constraints,
  rules,
  advisory,
}: Applicable): string[] {
  const options = rejected.map(
    (entry) =>
      `${capitalise(getOptionFate(entry))}: ${entry.option}${entry.why && ` (${entry.why})`}`,
  );
  const enforced = rules.map(({ include_paths: within, ...rule }) =>
    excerpt(
      `Rule (${describeEffect([rule], advisory)}): ${formatRuleWithLimits(rule)}${within ? ` in ${within.join(', ')}` : ''}`,
      QUOTE_LENGTH,
    ),
  );
  return [
    ...(status === 'rejected' ? ['This was proposed and rejected.'] : []),
    ...(chosen && status !== 'rejected' ? [`Chosen: ${chosen}`] : []),
    ...[options, constraints.map((constraint) => `Constraint: ${constraint}`), enforced].flatMap(
      (lines) => limitLines(lines, MAX_ITEMS),
    ),
  ];
}

/** Says what happens to a change that breaks the strictest of a decision's `rules`. */
export function describeEffect(rules: Decision['rules'], advisory = false): string {
  if (advisory) return 'not enforced';
  return rules.every(({ level }) => level === 'warn') ? 'only warns' : 'blocks';
}

/**
 * Keeps one match for each decision. It has the surest kind of match, and everything that matched.
 */
export function mergeMatches(matches: ContextMatch[]): ContextMatch[] {
  const byId = new Map<string, ContextMatch>();
  for (const match of matches.toSorted(
    (a, b) => MATCH_KINDS.indexOf(a.by) - MATCH_KINDS.indexOf(b.by),
  )) {
    const first = byId.get(match.decision.id) ?? match;
    const matched = [...new Set([...first.matched, ...match.matched])];
    byId.set(match.decision.id, { ...first, matched });
  }
  return [...byId.values()];
}
