// One subject is one proposal, whichever sources speak of it.
import { canonicalJson } from '../domain/json.js';
import type { Rule } from '../domain/rule.js';
import { listSubjects, spellEvidence, spellName } from '../domain/signs.js';
import { firstOfEach } from '../system/lists.js';
import { LEAD_SOURCES, type Lead, type LeadSource } from './lead.js';

export interface MergedLead extends Omit<Lead, 'source'> {
  sources: LeadSource[];
}

/** The surest first. Among equals, what more sources say, then what the tree says now, then the newest. */
export function mergeLeads(leads: Lead[]): MergedLead[] {
  const groups: Lead[][] = [];
  const homes = new Map<string, Lead[]>();
  for (const lead of leads.toSorted(byWeight)) {
    const subjects = listSubjects(lead);
    // A doubtful lead adds its evidence to a sure one, and never its other names.
    const home = subjects
      .map((one) => homes.get(one))
      .find(
        (one) =>
          one &&
          (lead.confidence === 'high' || subjects.every((other) => homes.get(other) === one)),
      );
    const group = home ?? [];
    if (!home) groups.push(group);
    group.push(lead);
    for (const one of subjects) if (!homes.has(one)) homes.set(one, group);
  }
  return groups
    .map(merged)
    .sort(
      (a, b) => sureness(b) - sureness(a) || b.sources.length - a.sources.length || byDate(a, b),
    );
}

const STRENGTH: LeadSource[] = ['lint', 'instructions', 'history'];

function byWeight(a: Lead, b: Lead): number {
  return (
    sureness(b) - sureness(a) ||
    STRENGTH.indexOf(a.source) - STRENGTH.indexOf(b.source) ||
    byDate(a, b)
  );
}

function sureness({ confidence }: Pick<Lead, 'confidence'>): number {
  return Number(confidence === 'high');
}

function byDate(a: Pick<Lead, 'date'>, b: Pick<Lead, 'date'>): number {
  return (b.date ?? '9').localeCompare(a.date ?? '9');
}

function merged(group: Lead[]): MergedLead {
  const { source: _, ...first } = group[0] as Lead;
  const sure = group.filter(({ confidence }) => confidence === first.confidence);
  const isOneScope = sure.every(({ paths }) => paths.join() === first.paths.join());
  const scoped = ({ rules, paths }: Lead): Rule[] =>
    rules.map((rule) =>
      isOneScope || paths.length === 0 ? rule : { include_paths: paths, ...rule },
    );
  const isEverywhere = sure.some(({ paths }) => paths.length === 0);
  return {
    ...first,
    sources: LEAD_SOURCES.filter((one) => group.some(({ source }) => source === one)),
    rejected: firstOfEach(
      sure.flatMap(({ rejected }) => rejected).sort((a, b) => Number(!a.why) - Number(!b.why)),
      ({ option }) => spellName(option),
    ),
    rules: firstOfEach(sure.flatMap(scoped), ({ level: _, ...rule }) => canonicalJson(rule)),
    paths: isEverywhere ? [] : [...new Set(sure.flatMap(({ paths }) => paths))],
    caveats: [...new Set(sure.flatMap(({ caveats }) => caveats))],
    evidence: firstOfEach(
      group.flatMap(({ evidence }) => evidence),
      spellEvidence,
    ),
  };
}
