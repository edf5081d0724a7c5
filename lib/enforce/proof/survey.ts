import type { Decision } from '../../domain/decision.js';
import type { Rule } from '../../domain/rule.js';
import { openDiskTree } from '../../git/changes/trees.js';
import type { Project } from '../../project/project.js';
import { isRefusedRule } from '../../rules/grammar.js';
import { explainEmptyGlobs } from './idle.js';
import { type Proof, proveRule } from './prove.js';

export interface SurveyedDecision {
  decision: Decision;
  proofs: { rule: Rule; proof: Proof; idleParts: string[] }[];
  /** The lines of the decision's document that were meant as rules, and were refused at import. */
  leftOut: string[];
}

/** Proves the stored rules of `decisions` against the working tree. */
export async function surveyRules(
  { repo }: Project,
  decisions: Decision[],
): Promise<SurveyedDecision[]> {
  const tree = repo.root === null ? undefined : openDiskTree(repo);
  const surveyed: SurveyedDecision[] = [];
  for (const decision of decisions) {
    const proofs: SurveyedDecision['proofs'] = [];
    for (const rule of decision.rules) {
      const proof = await proveRule(rule, decision, tree);
      const fires = proof.state === 'fires' || proof.state === 'flawed';
      const parts = tree && fires ? await explainEmptyGlobs(rule, decision, tree) : [];
      if (proof.state === 'flawed') parts.push(proof.why);
      proofs.push({ rule, proof, idleParts: parts });
    }
    surveyed.push({ decision, proofs, leftOut: decision.constraints.filter(isRefusedRule) });
  }
  return surveyed;
}
