// Plans the findings about an existing record. Together they make one amendment, which waits for a
// person.
import type { Content, Decision, RejectedOption } from '../../domain/decision.js';
import { type Rule, ruleText } from '../../domain/rule.js';
import type { Catalog } from '../../project/catalog.js';
import type { Draft } from '../../project/draft.js';
import type { Fields } from '../../project/proposal-fields.js';
import { newestContent, planAmendment, standingContent } from '../../project/revise.js';
import { isSameText, listed, oneLine } from '../../prose/text.js';
import { distinctBy } from '../../system/lists.js';
import { findRepeat } from '../../verdict/repeats.js';
import type { CheckedFinding, FiledFinding } from './finding.js';

const DECLINED = 'A person declined this change before, so only its terms were kept.';

export function planReading(
  draft: Draft,
  id: string,
  findings: CheckedFinding[],
  origin: Record<string, string>,
): FiledFinding[] {
  const decision = draft.get(id) as Decision;
  const standing = standingContent(draft, decision);
  const newest = newestContent(draft, decision);
  const fields = changesOf(joined(findings), standing, newest);
  const markAll = (as: FiledFinding['as'], ...notes: string[]): FiledFinding[] =>
    findings.map((finding, index) => ({
      finding: { ...finding, notes: index === 0 ? [...finding.notes, ...notes] : finding.notes },
      id,
      as,
    }));
  const declined = declinedReadings(draft.catalog, id).map((content) => ({
    decision: { ...content, status: 'rejected' as const },
    evidence: [],
  }));
  const { answer } = findRepeat({ form: 'amendment', fields, base: standing }, declined);
  if (answer === 'declined') return markAll('skipped', DECLINED);
  const evidence = findings.flatMap((finding) => finding.evidence);
  if (!planAmendment(draft, decision, fields, newest, { evidence, origin }))
    return markAll('unchanged');
  const lost = standing.rejected
    .filter(({ option }) => fields.rejected?.every((kept) => !isSameText(kept.option, option)))
    .map(({ option }) => `"${option}"`);
  const warning = `This drops ${listed(lost)} from rejected. To keep one, list it too.`;
  return lost[0] ? markAll('amended', warning) : markAll('amended');
}

/** Lists from several findings are concatenated. */
function joined(findings: CheckedFinding[]): Fields {
  const all: Record<string, unknown> = {};
  for (const { terms: _, ...fields } of findings.map((finding) => finding.fields)) {
    for (const [name, value] of Object.entries(fields))
      all[name] = Array.isArray(value) ? [all[name] ?? [], value].flat() : value;
  }
  return all;
}

/**
 * An empty list keeps the record's own list. The exception is `rejected`, since every option in it
 * may have been misread.
 */
function changesOf(
  { rejected, rules, ...rest }: Fields,
  standing: Content,
  newest: Content,
): Fields {
  const others = Object.entries(rest).flatMap(([name, value]): [string, unknown][] => {
    const isEmpty = Array.isArray(value) && value.length === 0;
    if (!isEmpty) return [[name, value]];
    return name in standing ? [[name, standing[name as keyof Content]]] : [];
  });
  const options = rejected?.map((option) =>
    asKnown(option, [...newest.rejected, ...standing.rejected]),
  );
  return {
    ...Object.fromEntries(others),
    ...(rest.chosen && { chosen: uncut(rest.chosen, newest.chosen) }),
    ...(options && { rejected: distinctBy(options, ({ option }) => option.toLowerCase()) }),
    // People wrote the record's own rules, so a reading never removes one.
    ...(rules && { rules: [...standing.rules, ...rules.filter((rule) => isNew(rule, standing))] }),
  };
}

function isNew(rule: Rule, { rules }: Content): boolean {
  return rules.every((existing) => ruleText(existing) !== ruleText(rule));
}

/**
 * An option that the finding only names is kept as it is, so that an unsure option does not become
 * binding.
 */
function asKnown(given: RejectedOption, known: RejectedOption[]): RejectedOption {
  const old = known.find(({ option }) => isSameText(option, given.option));
  if (!old) return given;
  return given.why === '' && !given.deferred ? old : { ...given, why: uncut(given.why, old.why) };
}

/** A task shows long texts cut short, and a reader may copy the shortened text back. */
function uncut(given: string, old: string): string {
  return given.endsWith('…') && oneLine(old).startsWith(given.slice(0, -1)) ? old : given;
}

export function declinedReadings(catalog: Catalog, id: string): Content[] {
  const events = catalog.eventsOf(id);
  const declined = events.flatMap(({ event, counts }) =>
    event.type === 'rejected' && counts ? event.revision : [],
  );
  return events.flatMap(({ id, event }) =>
    event.type === 'amended' && declined.includes(id) ? event.content : [],
  );
}
