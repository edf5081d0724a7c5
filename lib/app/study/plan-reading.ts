// Plans the findings about an existing record. Together they make one amendment, which waits for a
// person.
import type { Content, Decision, RejectedOption } from '../../domain/decision.js';
import { type Rule, ruleText } from '../../domain/rule.js';
import type { Catalog } from '../../project/catalog.js';
import type { Draft } from '../../project/draft.js';
import type { Fields } from '../../project/proposal-fields.js';
import { getNewestContent, getStandingContent, planAmendment } from '../../project/revise.js';
import { formatNameList, isSameText, toOneLine } from '../../prose/text.js';
import { distinctBy } from '../../system/lists.js';
import { findRepeat } from '../../verdict/repeats.js';
import type { CheckedFinding, SavedFinding } from './finding.js';

const DECLINED = 'A person declined this change before, so only its terms were kept.';

export function planReading(
  draft: Draft,
  id: string,
  findings: CheckedFinding[],
  origin: Record<string, string>,
): SavedFinding[] {
  const decision = draft.get(id) as Decision;
  const standing = getStandingContent(draft, decision);
  const newest = getNewestContent(draft, decision);
  const fields = resolveAmendedFields(mergeFindingFields(findings), standing, newest);
  const markAll = (as: SavedFinding['as'], ...notes: string[]): SavedFinding[] =>
    findings.map((finding, index) => ({
      finding: { ...finding, notes: index === 0 ? [...finding.notes, ...notes] : finding.notes },
      id,
      as,
    }));
  const declined = listDeclinedReadings(draft.catalog, id).map((content) => ({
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
  const warning = `This drops ${formatNameList(lost)} from rejected. To keep one, list it too.`;
  return lost[0] ? markAll('amended', warning) : markAll('amended');
}

/** Lists from several findings are concatenated. */
function mergeFindingFields(findings: CheckedFinding[]): Fields {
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
function resolveAmendedFields(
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
    mergeWithKnownOption(option, [...newest.rejected, ...standing.rejected]),
  );
  return {
    ...Object.fromEntries(others),
    ...(rest.chosen && { chosen: restoreFullText(rest.chosen, newest.chosen) }),
    ...(options && { rejected: distinctBy(options, ({ option }) => option.toLowerCase()) }),
    // People wrote the record's own rules, so a reading never removes one.
    ...(rules && {
      rules: [...standing.rules, ...rules.filter((rule) => isNewRule(rule, standing))],
    }),
  };
}

function isNewRule(rule: Rule, { rules }: Content): boolean {
  return rules.every((existing) => ruleText(existing) !== ruleText(rule));
}

/**
 * An option that the finding only names is kept as it is, so that an unsure option does not become
 * binding.
 */
function mergeWithKnownOption(given: RejectedOption, known: RejectedOption[]): RejectedOption {
  const old = known.find(({ option }) => isSameText(option, given.option));
  if (!old) return given;
  return given.why === '' && !given.deferred
    ? old
    : { ...given, why: restoreFullText(given.why, old.why) };
}

/** A task shows long texts cut short, and a reader may copy the shortened text back. */
function restoreFullText(given: string, old: string): string {
  return given.endsWith('…') && toOneLine(old).startsWith(given.slice(0, -1)) ? old : given;
}

export function listDeclinedReadings(catalog: Catalog, id: string): Content[] {
  const events = catalog.getEvents(id);
  const declined = events.flatMap(({ event, counts }) =>
    event.type === 'rejected' && counts ? event.revision : [],
  );
  return events.flatMap(({ id, event }) =>
    event.type === 'amended' && declined.includes(id) ? event.content : [],
  );
}
