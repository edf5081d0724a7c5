import { formatLabel, isFromTracker } from '../../domain/decision.js';
import type { JsonObject } from '../../domain/json.js';
import { LIMITS, overLimitError, requireSize } from '../../domain/limits.js';
import { type ChangeResult, changeDecisions } from '../../project/change.js';
import { planAccept } from '../../project/plan-rulings.js';
import type { Project } from '../../project/project.js';
import { type Fields, readFields, readReason } from '../../project/proposal-fields.js';
import { type Provenance, planProposal, planRestatement } from '../../project/revise.js';
import { saveTerms } from '../../project/search-terms.js';
import { createTyping } from '../../project/typing.js';
import { notify, type Workspace } from '../../project/workspace.js';
import { redactAll } from '../../store/secrets.js';
import { openProject } from '../open/project.js';

export interface ProposalInput extends Provenance {
  /**
   * The record's fields as they were given, including any `quote` and `thread`. `readFields` checks
   * them.
   */
  fields: JsonObject;
}

export interface ProposeOptions {
  accept?: boolean | undefined;
  reason?: string | undefined;
}

/**
 * Records all of the proposals in one commit, or none of them. A proposal that the log already
 * holds is returned unchanged.
 */
export async function propose(
  workspace: Workspace,
  proposals: ProposalInput[],
  options: ProposeOptions = {},
): Promise<ChangeResult[]> {
  if (proposals.length > LIMITS.batch) {
    throw overLimitError('The batch', `${LIMITS.batch} proposals`, 'Send it in smaller batches.');
  }
  const project = await openProject(workspace);
  const reason = await readReason(options.reason);
  const checked: [Fields, Provenance][] = [];
  for (const { fields: given, ...stated } of proposals) {
    const { quote, thread, ...fields } = given;
    const provenance: Provenance = { ...stated, ...(await verifyQuote(project, quote, thread)) };
    requireSize('The provenance', JSON.stringify(provenance), LIMITS.fieldBytes);
    checked.push([await readFields(fields, createTyping(project)), await redactAll(provenance)]);
  }
  const withRules = checked.flatMap(([{ rules = [], paths = [] }]) =>
    rules[0] ? { rules, paths } : [],
  );
  if (withRules[0]) {
    const { requireProved } = await import('../../enforce/proof/verdicts.js');
    await requireProved(project, withRules);
  }
  const results = await changeDecisions(project, (draft) =>
    checked.map(([fields, provenance]) => {
      const { id, created } = planProposal(draft, fields, provenance);
      const accepted =
        Boolean(options.accept) &&
        planRestatement(draft, id, fields) &&
        planAccept(draft, id, reason);
      return { id, changed: created || accepted };
    }),
  );
  await saveTerms(
    project,
    results.map(({ decision }, index) => ({
      decision: decision.id,
      terms: checked[index]?.[0].terms,
    })),
  );
  for (const [index, { decision }] of results.entries()) {
    const cited = checked[index]?.[1].evidence?.find(isFromTracker);
    if (cited && !decision.proposal.evidence.some(({ source }) => source === cited.source)) {
      notify(workspace, {
        message: `${formatLabel(decision)} was recorded before, so ${cited.source} was not added as its evidence.`,
        hint: 'To name the thread in it, use `git decide amend` with --ref.',
      });
    }
  }
  return results;
}

/** A quote is from the thread that is named, or else from what the person said to an agent. */
async function verifyQuote(project: Project, quote: unknown, thread: unknown): Promise<Provenance> {
  if (thread !== undefined && thread !== null) {
    const { citeThread } = await import('./thread-quote.js');
    return citeThread(project, { thread, quote });
  }
  if (!quote) return {};
  const { citePrompt } = await import('./quoted.js');
  return citePrompt(project, quote);
}
