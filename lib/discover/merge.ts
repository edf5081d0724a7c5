// Merges the leads on one subject into one proposal, whichever sources they come from.
import { canonicalJson } from '../domain/json.js';
import type { Rule } from '../domain/rule.js';
import { listSubjects, spellEvidence, spellName } from '../domain/signs.js';
import { firstOfEach } from '../system/lists.js';
import { LEAD_SOURCES, type Lead, type LeadSource } from './lead.js';

export interface MergedLead extends Omit<Lead, 'source'> {
  sources: LeadSource[];
}

/**
 * Returns the most confident leads first. Among equals, leads with more sources come first, then
 * leads from the current tree, then the newest.
 */
export function mergeLeads(leads: Lead[]): MergedLead[] {
  const groups: Lead[][] = [];
  const groupBySubject = new Map<string, Lead[]>();
  for (const lead of leads.toSorted(compareByWeight)) {
    const subjects = listSubjects(lead);
    // A doubtful lead may add its evidence to a confident lead, but never adds other names to it.
    const existing = subjects
      .map((subject) => groupBySubject.get(subject))
      .find(
        (candidate) =>
          candidate &&
          (lead.confidence === 'high' ||
            subjects.every((other) => groupBySubject.get(other) === candidate)),
      );
    const group = existing ?? [];
    if (!existing) groups.push(group);
    group.push(lead);
    for (const subject of subjects)
      if (!groupBySubject.has(subject)) groupBySubject.set(subject, group);
  }
  return groups
    .map(mergeGroup)
    .sort(
      (a, b) =>
        rankConfidence(b) - rankConfidence(a) ||
        b.sources.length - a.sources.length ||
        compareByDate(a, b),
    );
}

const SOURCES_BY_STRENGTH: LeadSource[] = ['lint', 'instructions', 'generated', 'history'];

function compareByWeight(a: Lead, b: Lead): number {
  return (
    rankConfidence(b) - rankConfidence(a) ||
    SOURCES_BY_STRENGTH.indexOf(a.source) - SOURCES_BY_STRENGTH.indexOf(b.source) ||
    compareByDate(a, b)
  );
}

function rankConfidence({ confidence }: Pick<Lead, 'confidence'>): number {
  return Number(confidence === 'high');
}

function compareByDate(a: Pick<Lead, 'date'>, b: Pick<Lead, 'date'>): number {
  return (b.date ?? '9').localeCompare(a.date ?? '9');
}

function mergeGroup(group: Lead[]): MergedLead {
  const { source: _, ...first } = group[0] as Lead;
  const mostConfident = group.filter(({ confidence }) => confidence === first.confidence);
  const isOneScope = mostConfident.every(({ paths }) => paths.join() === first.paths.join());
  const scopeRules = ({ rules, paths }: Lead): Rule[] =>
    rules.map((rule) =>
      isOneScope || paths.length === 0 ? rule : { include_paths: paths, ...rule },
    );
  const isEverywhere = mostConfident.some(({ paths }) => paths.length === 0);
  return {
    ...first,
    sources: LEAD_SOURCES.filter((name) => group.some(({ source }) => source === name)),
    rejected: firstOfEach(
      mostConfident
        .flatMap(({ rejected }) => rejected)
        .sort((a, b) => Number(!a.why) - Number(!b.why)),
      ({ option }) => spellName(option),
    ),
    rules: firstOfEach(mostConfident.flatMap(scopeRules), ({ level: _, ...rule }) =>
      canonicalJson(rule),
    ),
    paths: isEverywhere ? [] : [...new Set(mostConfident.flatMap(({ paths }) => paths))],
    caveats: [...new Set(mostConfident.flatMap(({ caveats }) => caveats))],
    evidence: firstOfEach(
      group.flatMap(({ evidence }) => evidence),
      spellEvidence,
    ),
  };
}
