// What a person has already been offered is not offered again, in this clone or a teammate's.
import { isFromLeads, type Lead } from '../../discover/lead.js';
import type { Decision } from '../../domain/decision.js';
import { listSigns, spellRule } from '../../domain/signs.js';
import type { Catalog } from '../../project/catalog.js';
import type { Project } from '../../project/project.js';
import { listFinishedTasks, saveTerms } from '../../project/search-terms.js';
import { sha256 } from '../../system/hash.js';
import { groupBy } from '../../system/lists.js';
import { findRepeat, type LeadClaim, spellPart } from '../../verdict/repeats.js';

type Part = LeadClaim['part'];

/** True for a proposal that `discover` made, and that has not left this clone. */
export function isDiscovered({ local, proposal }: Decision): boolean {
  return local && isFromLeads(proposal);
}

/** Returns the leads without the parts that `records` already hold, or that anyone has declined. */
export async function omitKnownParts(
  project: Project,
  leads: Lead[],
  records: Decision[],
): Promise<Lead[]> {
  const shared = await listFinishedTasks(project);
  const own = new Set(listDeclinedMarks(records));
  const isDeclined = (mark: string): boolean => shared.has(mark) || own.has(mark);
  const signed = records.flatMap((decision) =>
    listSigns(decision, decision.proposal.evidence).map((sign) => ({ sign, decision })),
  );
  const bySign = groupBy(signed, ({ sign }) => sign);
  const isOffered = (catalog: Catalog, lead: Lead, part: Part): boolean => {
    const signs = [spellPart(part), ...('rule' in part ? [spellRule(part.rule)] : [])];
    if (signs.map(makeMark).some(isDeclined)) return false;
    const candidates = signs
      .flatMap((sign) => bySign.get(sign) ?? [])
      .map(({ decision }) => ({
        decision,
        evidence: [...decision.proposal.evidence, ...catalog.listEvidence(decision)],
      }));
    const { answer } = findRepeat({ form: 'lead', lead, part }, candidates);
    // A linter enforces its rule already. The rules of other sources are only inferred from their options.
    return answer === 'new' || (answer === 'adds-rule' && lead.source === 'lint');
  };
  return project.read((catalog) =>
    leads.flatMap((lead) => keepParts(lead, (part) => isOffered(catalog, lead, part)) ?? []),
  );
}

/** Returns the lead with only the parts that pass, or null if it has nothing left to say. */
function keepParts(lead: Lead, passes: (part: Part) => boolean): Lead | null {
  // A sentence states one thing, so it is not offered again once a record quotes it.
  if (lead.source === 'instructions' && !lead.evidence.some((evidence) => passes({ evidence })))
    return null;
  const rejected = lead.rejected.filter(({ option }) => passes({ option }));
  const rules = lead.rules.filter((rule) => passes({ rule }));
  const isEmptied =
    (lead.rules.length > 0 && rules.length === 0) ||
    (lead.rejected.length > 0 && rejected.length === 0);
  return isEmptied ? null : { ...lead, rejected, rules };
}

/**
 * A declined discovery stays in this clone with its reason. The team gets only a hash of what it
 * named.
 */
export async function markDeclined(project: Project): Promise<void> {
  const rejected = await project.read((catalog) => catalog.where('status', 'rejected'));
  await saveTerms(
    project,
    [],
    listDeclinedMarks(rejected).map((task) => ({ task })),
  );
}

function listDeclinedMarks(records: Decision[]): string[] {
  return records
    .filter((record) => record.status === 'rejected' && isDiscovered(record))
    .flatMap((record) => listSigns(record, record.proposal.evidence).map(makeMark));
}

function makeMark(sign: string): string {
  return `declined-${sha256(sign).slice(0, 12)}`;
}
