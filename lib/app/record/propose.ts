import { isFromTracker } from '../../domain/decision.js';
import type { JsonObject } from '../../domain/json.js';
import { LIMITS, overLimit, requireSize } from '../../domain/limits.js';
import { type Changed, changeDecisions } from '../../project/change.js';
import { planAccept } from '../../project/plan-rulings.js';
import type { Project } from '../../project/project.js';
import { type Fields, readFields, readReason } from '../../project/proposal-fields.js';
import { type Provenance, planProposal, planRestatement } from '../../project/revise.js';
import { saveTerms } from '../../project/search-terms.js';
import { typingIn } from '../../project/typing.js';
import { notify, type Workspace } from '../../project/workspace.js';
import { redactAll } from '../../store/secrets.js';
import { openProject } from '../open/project.js';

export interface ProposalInput extends Provenance {
  /** The record's fields as they were given, which `readFields` checks, with any `quote` and `thread`. */
  fields: JsonObject;
}

export interface ProposeOptions {
  accept?: boolean | undefined;
  reason?: string | undefined;
}

/** All in one commit, or none. A proposal that the log already holds comes back unchanged. */
export async function propose(
  workspace: Workspace,
  proposals: ProposalInput[],
  options: ProposeOptions = {},
): Promise<Changed[]> {
  if (proposals.length > LIMITS.batch) {
    throw overLimit('The batch', `${LIMITS.batch} proposals`, 'Send it in smaller batches.');
  }
  const project = await openProject(workspace);
  const reason = await readReason(options.reason);
  const checked: [Fields, Provenance][] = [];
  for (const { fields: given, ...stated } of proposals) {
    const { quote, thread, ...fields } = given;
    const provenance: Provenance = { ...stated, ...(await verifyQuote(project, quote, thread)) };
    requireSize('The provenance', JSON.stringify(provenance), LIMITS.fieldBytes);
    checked.push([await readFields(fields, typingIn(project)), await redactAll(provenance)]);
  }
  const ruled = checked.flatMap(([{ rules = [], paths = [] }]) =>
    rules[0] ? { rules, paths } : [],
  );
  if (ruled[0])
    await (await import('../../enforce/proof/verdicts.js')).requireProved(project, ruled);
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
    results.map(({ decision }, at) => ({ decision: decision.id, terms: checked[at]?.[0].terms })),
  );
  for (const [at, { decision }] of results.entries()) {
    const cited = checked[at]?.[1].evidence?.find(isFromTracker);
    if (cited && !decision.proposal.evidence.some(({ source }) => source === cited.source)) {
      notify(workspace, {
        message: `${decision.id} was recorded before, so ${cited.source} was not added as its evidence.`,
        hint: 'To name the thread in it, use `git decide amend` with --ref.',
      });
    }
  }
  return results;
}

/** A quote is from the thread that is named, or else from what the person said to an agent. */
async function verifyQuote(project: Project, quote: unknown, thread: unknown): Promise<Provenance> {
  if (thread !== undefined && thread !== null)
    return (await import('./thread-quote.js')).citeThread(project, { thread, quote });
  return quote ? (await import('./quoted.js')).provenanceOfQuote(project, quote) : {};
}
