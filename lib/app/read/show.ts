import { findOptionTerms, type SearchTerms } from '../../domain/cards.js';
import type { Decision, RejectedOption } from '../../domain/decision.js';
import { findDecision } from '../../project/find-decision.js';
import type { Workspace } from '../../project/workspace.js';
import { openProject } from '../open/project.js';

export interface ShownDecision {
  decision: Decision;
  /** The decisions that its edges point at. */
  neighbours: Decision[];
  terms: SearchTerms;
}

/** A record with its search terms, in the fields where `propose` accepts them. */
export type DecisionWithTerms = Omit<Decision, 'rejected'> & {
  terms: string[];
  rejected: (RejectedOption & { terms?: string[] })[];
};

export function attachSearchTerms({ decision, terms }: ShownDecision): DecisionWithTerms {
  const rejected = decision.rejected.map((option) => {
    const own = findOptionTerms(terms, option.option);
    return own.length > 0 ? { ...option, terms: own } : option;
  });
  return { ...decision, rejected, terms: terms.subject };
}

export async function show(workspace: Workspace, id: string | number): Promise<ShownDecision> {
  const project = await openProject(workspace);
  return project.read(
    (catalog) => {
      const decision = findDecision(catalog, id);
      const neighbours = decision.edges.flatMap(({ to }) => catalog.get(to) ?? []);
      return { decision, neighbours, terms: catalog.getTerms(decision.id) };
    },
    { reportGaps: true },
  );
}
