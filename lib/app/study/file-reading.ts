// Findings about a record: together they are one amendment, which waits for a person.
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
  const [standing, newest] = [standingContent(draft, decision), newestContent(draft, decision)];
  const fields = changesOf(joined(findings), standing, newest);
  const filed = (as: FiledFinding['as'], ...notes: string[]): FiledFinding[] =>
    findings.map((one, at) => ({
      finding: { ...one, notes: at === 0 ? [...one.notes, ...notes] : one.notes },
      id,
      as,
    }));
  const declined = declinedReadings(draft.catalog, id).map((content) => ({
    decision: { ...content, status: 'rejected' as const },
    evidence: [],
  }));
  const { answer } = findRepeat({ form: 'amendment', fields, base: standing }, declined);
  if (answer === 'declined') return filed('skipped', DECLINED);
  const evidence = findings.flatMap((one) => one.evidence);
  if (!planAmendment(draft, decision, fields, newest, { evidence, origin }))
    return filed('unchanged');
  const lost = standing.rejected
    .filter(({ option }) => fields.rejected?.every((one) => !isSameText(one.option, option)))
    .map(({ option }) => `"${option}"`);
  const warning = `This drops ${listed(lost)} from rejected. To keep one, list it too.`;
  return lost[0] ? filed('amended', warning) : filed('amended');
}

/** Several findings add to one another's lists. */
function joined(findings: CheckedFinding[]): Fields {
  const all: Record<string, unknown> = {};
  for (const { terms: _, ...fields } of findings.map((one) => one.fields)) {
    for (const [name, value] of Object.entries(fields))
      all[name] = Array.isArray(value) ? [all[name] ?? [], value].flat() : value;
  }
  return all;
}

/** An empty list leaves the record's own, but for `rejected`, all of which may be misread. */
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
  const options = rejected?.map((one) => asKnown(one, [...newest.rejected, ...standing.rejected]));
  return {
    ...Object.fromEntries(others),
    ...(rest.chosen && { chosen: uncut(rest.chosen, newest.chosen) }),
    ...(options && { rejected: distinctBy(options, ({ option }) => option.toLowerCase()) }),
    // People wrote the record's own rules, and no reading takes one away.
    ...(rules && { rules: [...standing.rules, ...rules.filter((one) => isNew(one, standing))] }),
  };
}

function isNew(rule: Rule, { rules }: Content): boolean {
  return rules.every((one) => ruleText(one) !== ruleText(rule));
}

/** An option that is only named stays as it is, and so an unsure one does not come to bind. */
function asKnown(given: RejectedOption, known: RejectedOption[]): RejectedOption {
  const old = known.find(({ option }) => isSameText(option, given.option));
  if (!old) return given;
  return given.why === '' && !given.deferred ? old : { ...given, why: uncut(given.why, old.why) };
}

/** A task shows a long text cut short, and a reader may copy that back. */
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
