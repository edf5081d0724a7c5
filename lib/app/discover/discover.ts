// Proposes what the repository has already decided. The proposals stay in this clone until accepted.

import { LEAD_SOURCES, type Lead, type LeadSource } from '../../discover/lead.js';
import { doubtBrokenBans } from '../../discover/lint/doubt.js';
import { type MergedLead, mergeLeads } from '../../discover/merge.js';
import type { Decision } from '../../domain/decision.js';
import { isUserError, UserError } from '../../domain/errors.js';
import { isSampleOrCopy, isVendored } from '../../domain/places.js';
import { ruleFormat } from '../../domain/rule.js';
import { proveRule } from '../../enforce/proof/prove.js';
import { isRefused, proofText } from '../../enforce/proof/verdicts.js';
import type { Violation } from '../../enforce/report.js';
import { findStandingViolations } from '../../enforce/standing.js';
import { listDiskFilesAsEdits } from '../../git/changes/edits.js';
import { openDiskTree } from '../../git/changes/trees.js';
import { isSparse } from '../../git/config.js';
import { getGitIdentity } from '../../git/identity.js';
import { requireWorkTree } from '../../git/repository.js';
import type { Catalog } from '../../project/catalog.js';
import type { Draft } from '../../project/draft.js';
import { FORMAT_3_COST, hasFormat3Event } from '../../project/format-3.js';
import type { Project } from '../../project/project.js';
import { type Fields, readFields } from '../../project/proposal-fields.js';
import { planProposal } from '../../project/revise.js';
import type { Workspace } from '../../project/workspace.js';
import { excerpt } from '../../prose/text.js';
import { isAgentOnlyRule } from '../../rules/scope.js';
import { redactAll } from '../../store/secrets.js';
import { openProject } from '../open/project.js';
import { saveCaveats } from '../record/review/caveats.js';
import { isDiscovered, omitKnownParts } from './known.js';
import { SEARCHERS } from './sources.js';
import { hasStoppedEarly, markDiscoveryDue } from './unfinished.js';

export interface DiscoverInput {
  /** Names of sources, each of which may be a comma-separated list. By default, all sources. */
  from?: string[] | undefined;
  /** Include the doubtful leads, and apply no limit. */
  all?: boolean | undefined;
  dryRun?: boolean | undefined;
  /**
   * For `init`. Stop reading history after this long, look for no standing violations, and only count
   * the leads that would move the log to format 3.
   */
  withinMs?: number;
}

export interface Discovered extends Omit<MergedLead, 'date'> {
  /** Null in a dry run. */
  id: string | null;
  /** Where its rules are broken today, outside vendored code. Null if that was not checked. */
  standing: { path: string; line: number }[] | null;
}

export interface Discovery {
  found: Discovered[];
  /** How many leads were left for later: confident ones over the limit, and doubtful ones. */
  more: { high: number; low: number };
  /** How many proposals from earlier runs still wait for a ruling. */
  waiting: number;
  unseen: string[];
}

type CheckedLead = [lead: MergedLead, fields: Fields];

const MAX_WAITING = 20;
const WHOLE_RUN_MS = 15_000;
const MIN_STANDING_MS = 3000;
const BAN_TRIAL_LENGTH = 30_000_000;
const QUICK_BAN_TRIAL_LENGTH = 10_000_000;
const FORMAT_3_CAVEAT = `It needs format 3. Once it is accepted and shared, ${FORMAT_3_COST}.`;
const SPARSE =
  'This checkout is sparse, so the files outside it were not seen. One of them may still use a package that seems gone.';

export async function discover(
  workspace: Workspace,
  input: DiscoverInput = {},
): Promise<Discovery> {
  const start = performance.now();
  const until = input.withinMs === undefined ? undefined : start + input.withinMs;
  const sources = parseSources(input.from);
  const project = await openProject(workspace);
  requireWorkTree(project.repo);
  const tree = openDiskTree(project.repo);
  const leads: Lead[] = [];
  const unseen = isSparse(project.repo) ? [SPARSE] : [];
  for (const [source, search] of Object.entries(SEARCHERS)) {
    if (!sources.includes(source as LeadSource)) continue;
    workspace.progress(`Looking for decisions in ${source}`);
    const found = await search(project, tree, until);
    leads.push(...found.leads);
    unseen.push(...found.unseen);
  }
  const records = await project.read((catalog) => catalog.all({ followed: true }), {
    reportGaps: true,
  });
  const waiting = records
    .filter((record) => record.status === 'proposed' && isDiscovered(record))
    .map(({ id }) => id);
  const unknown = await omitKnownParts(project, leads, records);
  const trialLength = until === undefined ? BAN_TRIAL_LENGTH : QUICK_BAN_TRIAL_LENGTH;
  const tried = await doubtBrokenBans(unknown, tree, trialLength);
  unseen.push(...tried.unseen);
  const fresh = mergeLeads(tried.leads);
  const room = input.all ? fresh.length : MAX_WAITING - waiting.length;
  const offered: CheckedLead[] = [];
  const more = { high: 0, low: 0 };
  const hasFormat3 = await project.read(hasFormat3Event);
  for (const lead of fresh) {
    const isTooDoubtful = lead.confidence === 'low' && !input.all;
    const startsFormat3 = !hasFormat3 && lead.rules.some((rule) => ruleFormat(rule) === 3);
    const caveats = [...lead.caveats, ...(startsFormat3 ? [FORMAT_3_CAVEAT] : [])];
    if (offered.length >= room || isTooDoubtful || (startsFormat3 && until))
      more[lead.confidence]++;
    else offered.push(...(await checkLead({ ...lead, caveats }, unseen)));
  }
  const { dryRun } = input;
  const planned = await project.write((draft) => offered.flatMap((lead) => planLead(draft, lead)), {
    dryRun,
    reportGaps: false,
  });
  const caveats = Object.fromEntries(planned.map(([lead, { id }]) => [id, lead.caveats]));
  if (!dryRun && planned.length > 0) saveCaveats(project.repo, caveats, waiting);
  if (!dryRun && sources.includes('history'))
    markDiscoveryDue(project.repo, hasStoppedEarly({ unseen }));
  const sure = planned.flatMap(([{ confidence }, decision]) =>
    confidence === 'high' ? decision : [],
  );
  const broken = until === undefined ? await findViolationsInTime(project, sure, start) : null;
  if (until === undefined && broken === null)
    unseen.push(
      'There was no time to check whether today’s code breaks these rules. `git decide review` shows them.',
    );
  const found = planned.map(([{ date: _, ...lead }, { id, rules }]) => ({
    id: dryRun ? null : id,
    ...lead,
    rules,
    standing:
      broken && lead.confidence === 'high'
        ? broken.filter(({ decision }) => decision === id).map(({ path, line }) => ({ path, line }))
        : null,
  }));
  return { found, more, waiting: waiting.length, unseen };
}

function parseSources(given: string[] = [...LEAD_SOURCES]): LeadSource[] {
  return given
    .flatMap((list) => list.split(','))
    .map((name) => {
      const source = LEAD_SOURCES.find((known) => known === name.trim().toLowerCase());
      if (source) return source;
      throw new UserError('usage', `"${excerpt(name, 40)}" is not a source.`, {
        hint: `The sources are ${LEAD_SOURCES.join(', ')}.`,
      });
    });
}

/** A lead whose rule cannot be proved is not offered, and the user is told. */
async function checkLead(given: MergedLead, unseen: string[]): Promise<CheckedLead[]> {
  const lead = await redactAll(given);
  const { title, chosen, rejected, rules, paths, date, evidence } = lead;
  try {
    const fields = await readFields({ title, chosen, rejected, rules, paths, date });
    for (const rule of fields.rules ?? []) {
      const proof = await proveRule(rule, { paths });
      if (proof.state !== 'fires' && isRefused(proof))
        throw new UserError('bad-rule', proofText(rule, proof), proof);
    }
    return [[lead, fields]];
  } catch (error) {
    if (!isUserError(error)) throw error;
    if (lead.confidence === 'high')
      unseen.push(`${evidence[0]?.source}: "${title}" was left out. ${error.message}`);
    return [];
  }
}

function planLead(draft: Draft, [lead, fields]: CheckedLead): [MergedLead, Decision][] {
  const { evidence, sources, confidence } = lead;
  const origin = { source: sources.join(','), confidence };
  // The repository is what proposes it, so someone who has yet to set their name can still look.
  const anonymous = getGitIdentity(draft.project.repo) === null;
  const { id, created } = planProposal(draft, fields, { evidence, origin, local: true, anonymous });
  for (const { commit } of created ? evidence : [])
    if (commit) draft.add(id, { type: 'linked', commit }, { anonymous });
  const decision = draft.get(id);
  return created && decision ? [[lead, decision]] : [];
}

/** Returns null if the files could not all be read in time. `audit` has no such limit. */
function findViolationsInTime(
  project: Project,
  decisions: Decision[],
  start: number,
): Promise<Violation[] | null> {
  const until = Math.max(start + WHOLE_RUN_MS, performance.now() + MIN_STANDING_MS);
  const withRules = decisions.flatMap((decision) =>
    decision.rules.every(isAgentOnlyRule) ? [] : { ...decision, rejected: [] },
  );
  const search = async (catalog: Catalog): Promise<Violation[] | null> => {
    const files =
      withRules.length > 0
        ? listDiskFilesAsEdits(project.repo).filter(({ path }) => !isVendored(path))
        : [];
    const found: Violation[] = [];
    // A lead from history names only packages that are neither declared nor imported outside
    // samples and copies, so only samples and copies can break its rules.
    for (const isSample of [false, true]) {
      const checkable = withRules.filter(
        (decision) => isSample || decision.proposal.origin.source !== 'history',
      );
      const edits = files.filter(({ path }) => checkable[0] && isSampleOrCopy(path) === isSample);
      const report = await findStandingViolations(project, catalog, checkable, edits, until);
      if (performance.now() > until) return null;
      found.push(...report.violations);
    }
    return found;
  };
  return project.read(search);
}
