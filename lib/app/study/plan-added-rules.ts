// Plans a finding that adds rules to a recorded decision. Nothing else of the finding is taken.
import { completeContent, type Decision, formatLabel, isLive } from '../../domain/decision.js';
import { type Rule, ruleText } from '../../domain/rule.js';
import type { Draft } from '../../project/draft.js';
import { getNewestContent, planAmendment, planProposal } from '../../project/revise.js';
import { containsScope } from '../../rules/scope.js';
import { distinctBy } from '../../system/lists.js';
import { hasRules } from '../../verdict/repeats.js';
import type { CheckedFinding, SavedFinding } from './finding.js';
import type { ReadingTask } from './task.js';

/**
 * Rules from a private text, such as a transcript, go into a local proposal that supersedes the
 * record. That is not done for an imported ADR, which only another ADR should supersede.
 */
export function canAddRules(task: ReadingTask, record: Decision): boolean {
  return !task.isPrivate || record.source === null;
}

/**
 * If the revision that waits is this task's addition of rules, returns how many rules the record
 * had before it. A person's edit drops `task` from the origin, and so is never corrected.
 */
export function countRulesBefore(record: Decision, task: ReadingTask): number | undefined {
  const origin = (record.status === 'proposed' ? record.proposal : record.amendment)?.origin;
  return origin?.task === task.id && origin.rules_before ? Number(origin.rules_before) : undefined;
}

/** Returns null if the record has, or once had, every one of the rules. */
export function planAddedRules(
  draft: Draft,
  task: ReadingTask,
  finding: CheckedFinding,
  id: string,
  origin: Record<string, string>,
): SavedFinding | null {
  let record = draft.get(id) as Decision;
  const { rules = [], paths = [] } = finding.fields;
  // A rule holds where its finding does, which may be less than where the record does.
  const isNarrower = paths.length > 0 && !containsScope(paths, record.paths);
  const given = rules.map((rule) => (isNarrower ? { include_paths: paths, ...rule } : rule));
  const added = finding.corrects ? given : given.filter((rule) => !wasOffered(draft, record, rule));
  if (!finding.corrects && added.length === 0) return null;
  // An amendment is shared at once. So a private text's rules go to a successor in this clone.
  const needsSuccessor = task.isPrivate && !record.local;
  if (needsSuccessor) {
    const { edges: _, ...fields } = getNewestContent(draft, record);
    const { evidence } = record.proposal;
    const made = planProposal(draft, { ...fields, supersedes: [id] }, { evidence, local: true });
    record = draft.get(made.id) as Decision;
    if (!isLive(record)) return null;
  }
  const newest = getNewestContent(draft, record);
  const before = countRulesBefore(record, task) ?? newest.rules.length;
  const isReplaced = (rule: Rule): boolean =>
    Boolean(finding.corrects) || added.map(ruleText).includes(ruleText(rule));
  const kept = newest.rules.filter((rule, index) => index < before || !isReplaced(rule));
  const evidence = [...(record.amendment ?? record.proposal).evidence, ...finding.evidence];
  // A proposal that was doubtful stays so.
  const inherited = record.status === 'proposed' ? record.proposal.origin : {};
  const changed = planAmendment(draft, record, { rules: [...kept, ...added] }, newest, {
    evidence: distinctBy(evidence, ({ quote }) => quote),
    origin: { ...inherited, ...origin, rules_before: String(before) },
  });
  const note = `Only the rules were taken, for ${formatLabel(draft.get(id) as Decision)}.`;
  const fields = { rules: added, terms: draft.catalog.getTerms(id) };
  let as: SavedFinding['as'] = needsSuccessor ? 'proposed' : 'amended';
  if (!changed) as = 'unchanged';
  return { finding: { ...finding, fields, notes: [...finding.notes, note] }, id: record.id, as };
}

/** A rule that a person declined, or took out, is still in one of the record's revisions. */
function wasOffered(draft: Draft, record: Decision, rule: Rule): boolean {
  const revisions = draft.catalog
    .getEvents(record.id)
    .flatMap(({ event }) => ('content' in event ? completeContent(event.content) : []));
  return [getNewestContent(draft, record), ...revisions].some((content) =>
    hasRules(content, { paths: record.paths, rules: [rule] }),
  );
}
