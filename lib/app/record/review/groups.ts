// Groups the review queue by where each waiting item came from.

import type { Content, Decision, Proposal } from '../../../domain/decision.js';
import type { Rule } from '../../../domain/rule.js';
import { excerpt, pluralise } from '../../../prose/text.js';

/** In the queue's order. Any other source is the name of a transcript's tool, and comes last. */
const HEADINGS = new Map([
  ['', 'From the team'],
  ['lint', 'From lint configs'],
  ['history', 'From history'],
  ['instructions', 'From instruction files'],
  ['generated', 'From generated files'],
  ['study', 'From study'],
  ['tracker', 'From the tracker'],
]);

export function getWaitingRevision({ amendment, proposal }: Decision): Proposal {
  return amendment ?? proposal;
}

/** Returns the first of the decision's sources, or '' if a person or their agent proposed it. */
export function getQueueGroup({ amendment, proposal, raced }: Decision): string {
  const { source = '', task } = (amendment ?? proposal).origin;
  // An amendment keeps the origin of what it amends, whoever made it.
  const isInherited = amendment !== null && !task && source === proposal.origin.source;
  return raced.length > 0 || isInherited ? '' : source.replace(/,.*/s, '');
}

export function queueGroupRank(group: string): number {
  return HEADINGS.has(group) ? [...HEADINGS.keys()].indexOf(group) : HEADINGS.size;
}

export function queueGroupHeading(group: string): string {
  return HEADINGS.get(group) ?? `From ${excerpt(group, 40)}`;
}

export function isDoubtful(decision: Decision): boolean {
  return getWaitingRevision(decision).origin.confidence === 'low';
}

/** What the strongest of `rules` does to a change that breaks it. */
export function getStrongestEffect(rules: Rule[]): 'blocks' | 'warns' | undefined {
  if (rules.length === 0) return undefined;
  return rules.some(({ level }) => level !== 'warn') ? 'blocks' : 'warns';
}

/** Returns text such as "2 will block commits, 1 will only warn". */
export function formatRuleEffects(all: Pick<Content, 'rules' | 'edges'>[]): string {
  const count = (effect?: string): number =>
    all.filter(({ rules }) => getStrongestEffect(rules) === effect).length;
  const successors = all.filter(({ edges }) => edges.some(({ type }) => type === 'supersedes'));
  if (all.length > 1 && count('blocks') === all.length && successors.length === 0)
    return `All ${all.length} will block commits that break them`;
  const parts = [
    `${count('blocks')} will block commits`,
    `${count('warns')} will only warn`,
    pluralise(count(), 'has no rule', 'have no rule'),
    pluralise(successors.length, 'supersedes a decision', 'supersede a decision'),
  ];
  return parts.filter((part) => !part.startsWith('0 ')).join(', ');
}
