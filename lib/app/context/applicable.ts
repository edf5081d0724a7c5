import { type Decision, fateOf, type Named, namedOf, withRef } from '../../domain/decision.js';
import { capitalised, excerpt, firstFew } from '../../prose/text.js';
import { ruleTerms } from '../../prose/wording.js';

/** The ways in which a decision can be found to apply, surest first. */
const SIGNS = ['path', 'rule', 'scope', 'task', 'everywhere'] as const;

export interface ContextMatch {
  decision: Decision;
  by: (typeof SIGNS)[number];
  /** The globs, scopes or words of the task that matched. */
  matched: string[];
}

type Shown = keyof Named | 'kind' | 'chosen' | 'rejected' | 'constraints';

export interface Applicable
  extends Pick<Decision, Shown | 'rules' | 'paths' | 'scope' | 'advisory'>,
    Omit<ContextMatch, 'decision'> {
  ref: string;
}

const QUOTE_LENGTH = 300;
const MOST_ITEMS = 6;

export function applicableOf({ decision, by, matched }: ContextMatch): Applicable {
  const { kind, rules, paths, scope, advisory } = decision;
  const quote = (text: string): string => excerpt(text, QUOTE_LENGTH);
  return {
    ...withRef(namedOf(decision)),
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
export function factsOf({ status, chosen, rejected, constraints, rules }: Applicable): string[] {
  const options = rejected.map(
    (entry) => `${capitalised(fateOf(entry))}: ${entry.option}${entry.why && ` (${entry.why})`}`,
  );
  const enforced = rules.map(({ include_paths: within, ...rule }) =>
    excerpt(`Rule: ${ruleTerms(rule)}${within ? ` in ${within.join(', ')}` : ''}`, QUOTE_LENGTH),
  );
  return [
    ...(status === 'rejected' ? ['This was proposed and rejected.'] : []),
    ...(chosen && status !== 'rejected' ? [`Chosen: ${chosen}`] : []),
    ...[options, constraints.map((constraint) => `Constraint: ${constraint}`), enforced].flatMap(
      (lines) => firstFew(lines, MOST_ITEMS),
    ),
  ];
}

/**
 * Keeps one match for each decision. It has the surest kind of match, and everything that matched.
 */
export function merged(matches: ContextMatch[]): ContextMatch[] {
  const byId = new Map<string, ContextMatch>();
  for (const match of matches.toSorted((a, b) => SIGNS.indexOf(a.by) - SIGNS.indexOf(b.by))) {
    const first = byId.get(match.decision.id) ?? match;
    const matched = [...new Set([...first.matched, ...match.matched])];
    byId.set(match.decision.id, { ...first, matched });
  }
  return [...byId.values()];
}
