import type { Decision } from '../../domain/decision.js';
import type { Rule } from '../../domain/rule.js';
import { diskTree } from '../../git/changes/trees.js';
import type { Project } from '../../project/project.js';
import { isLeftOut } from '../../rules/grammar.js';
import { idleParts } from './idle.js';
import { type Proof, proveRule } from './prove.js';

export interface Surveyed {
  decision: Decision;
  proofs: { rule: Rule; proof: Proof; idleParts: string[] }[];
  /** The lines of the decision's document that were meant as rules, and were refused at import. */
  leftOut: string[];
}

/** Proves the stored rules of `decisions` against the working tree. */
export async function surveyRules({ repo }: Project, decisions: Decision[]): Promise<Surveyed[]> {
  const tree = repo.root === null ? undefined : diskTree(repo);
  const surveyed: Surveyed[] = [];
  for (const decision of decisions) {
    const proofs: Surveyed['proofs'] = [];
    for (const rule of decision.rules) {
      const proof = await proveRule(rule, decision, tree);
      const parts = tree && proof.state === 'fires' ? await idleParts(rule, decision, tree) : [];
      proofs.push({ rule, proof, idleParts: parts });
    }
    surveyed.push({ decision, proofs, leftOut: decision.constraints.filter(isLeftOut) });
  }
  return surveyed;
}
