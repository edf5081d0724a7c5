import type { SearchTerms } from '../domain/cards.js';
import { type Decision, isInForce, needsReview } from '../domain/decision.js';
import { isMessageRule } from '../domain/rule.js';
import { listDecisionKeys } from '../rules/decision-keys.js';
import { listRulePlaces } from '../rules/scope.js';
import type { CacheKeys } from '../store/cache/format.js';
import { lookupKey } from './lookup-key.js';

/**
 * Returns the keys that the cache indexes a decision under, for the guard and for look-ups, and the
 * counts that the decision adds to.
 */
export function chooseCacheKeys(decision: Decision, terms: SearchTerms): CacheKeys {
  const { status, rules } = decision;
  const inForce = isInForce(decision);
  return {
    lookup: listLookupKeys(decision),
    guard: inForce ? listDecisionKeys(decision, terms) : [],
    counts: {
      decisions: 1,
      [status]: 1,
      rules: inForce ? rules.length : 0,
      ...(inForce && rules.some(isMessageRule) && { 'message-rules': 1 }),
      termed: Number(terms.subject.length + terms.options.length > 0),
      unfiled: Number(decision.uncounted.some(({ file }) => file === 'missing')),
      waiting: Number(needsReview(decision)),
    },
  };
}

function listLookupKeys(decision: Decision): string[] {
  const { number, status, source, links, edges, signed, rules } = decision;
  const keys = [lookupKey('status', status)];
  if (number !== null) keys.push(lookupKey('number', number));
  if (source !== null) keys.push(lookupKey('source', source.path));
  if (typeof signed?.number === 'number') keys.push(lookupKey('signed-number', signed.number));
  if (needsReview(decision)) keys.push(lookupKey('flag', 'waiting'));
  if (decision.uncounted.length + decision.raced.length > 0) keys.push(lookupKey('flag', 'lapsed'));
  if (links.length > 0) keys.push(lookupKey('flag', 'linked'));
  if (isInForce(decision) && rules.length > 0) keys.push(lookupKey('flag', 'enforced'));
  if (isInForce(decision) && hasUnconfinedRule(decision))
    keys.push(lookupKey('flag', 'unconfined'));
  for (const { commit, patches } of links) {
    keys.push(lookupKey('commit', commit));
    for (const patch of patches) keys.push(lookupKey('patch', patch));
  }
  for (const { to } of edges) keys.push(lookupKey('edge', to));
  return keys;
}

function hasUnconfinedRule(decision: Decision): boolean {
  return decision.rules.some((rule) => listRulePlaces(rule, decision).length === 0);
}
