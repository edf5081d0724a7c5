// What has been before a person is not offered again, in this clone or a teammate's.
import { isFromLeads, type Lead } from '../../discover/lead.js';
import { signsOf, withoutKnown } from '../../discover/merge.js';
import { type Decision, isLive } from '../../domain/decision.js';
import type { Project } from '../../project/project.js';
import { finishedTasks, saveTerms } from '../../project/search-terms.js';
import { areDisjoint, widenToFolder } from '../../rules/glob.js';
import { sha256 } from '../../system/hash.js';
import { groupBy } from '../../system/lists.js';

/** True for a proposal that `discover` made, and that has not left this clone. */
export function isDiscovered({ local, proposal }: Decision): boolean {
  return local && isFromLeads(proposal);
}

export async function notYetKnown(
  project: Project,
  leads: Lead[],
  records: Decision[],
): Promise<Lead[]> {
  const signed = records.flatMap((record) =>
    signsOf(record, record.proposal.evidence).map((sign) => ({ sign, record })),
  );
  const recorded = groupBy(signed, ({ sign }) => sign);
  const marks = await finishedTasks(project);
  return leads.flatMap((lead) => {
    const isKnown = (sign: string): boolean =>
      marks.has(markOf(sign)) ||
      (recorded.get(sign)?.some(({ record }) => !isElsewhere(record, lead)) ?? false);
    return withoutKnown(lead, isKnown) ?? [];
  });
}

/** What holds in one folder does not record that another has decided the same. */
function isElsewhere(record: Decision, { paths, evidence }: Lead): boolean {
  const globs = [record.paths, ...record.rules.map((rule) => rule.include_paths ?? [])].flat();
  return (
    isLive(record) &&
    record.paths.length > 0 &&
    paths.length > 0 &&
    globs.every((glob) => paths.every((other) => areDisjoint(widenToFolder(glob), other))) &&
    !record.proposal.evidence.some((one) => evidence.some(({ source }) => source === one.source))
  );
}

/** A declined discovery stays here with its reason. The team gets only a digest of what it named. */
export async function markDeclined(project: Project): Promise<void> {
  const rejected = await project.read((catalog) => catalog.where('status', 'rejected'));
  const signs = rejected.filter(isDiscovered).flatMap((one) => signsOf(one, one.proposal.evidence));
  await saveTerms(
    project,
    [],
    signs.map((sign) => ({ task: markOf(sign) })),
  );
}

function markOf(sign: string): string {
  return `declined-${sha256(sign).slice(0, 12)}`;
}
