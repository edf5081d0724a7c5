// What a proof means for a rule that is about to be stored.

import type { Content } from '../../domain/decision.js';
import { UserError } from '../../domain/errors.js';
import { canonicalJson } from '../../domain/json.js';
import { type Rule, ruleText } from '../../domain/rule.js';
import { openDiskTree } from '../../git/changes/trees.js';
import type { Project } from '../../project/project.js';
import { notify } from '../../project/workspace.js';
import { excerpt } from '../../prose/text.js';
import { listUnparsedExtensions } from '../../rules/directives.js';
import { listIncludedGlobs } from '../../rules/scope.js';
import { explainEmptyLayers } from './idle.js';
import { type Proof, proveRule } from './prove.js';

type RuleContent = Pick<Content, 'rules' | 'paths'>;
type DoubtfulProof = Exclude<Proof, { state: 'fires' }>;

const STATE_PHRASES: Record<DoubtfulProof['state'], string> = {
  dead: 'can never fire',
  wrong: 'gets its own example wrong',
  idle: 'has nothing to fire on here',
  flawed: 'depends on how the code is spelt',
  unproved: 'is not proved to fire',
};

// The words of a conventional commit, a trailer, or a ticket's number.
const MESSAGE_PATTERN = /\bfeat\b|\b(?:fix|chore)[|:]|-by:|[A-Z\]+}]-(?:\\d|\[0-9\])/;

export function isRefused({ state }: Proof): boolean {
  return state === 'dead' || state === 'wrong';
}

export function proofText(rule: Rule, { state, why }: DoubtfulProof): string {
  return `The rule "${excerpt(ruleText(rule), 80)}" ${STATE_PHRASES[state]}: ${excerpt(why, 300)}.`;
}

/**
 * Refuses a rule that is dead or wrong, and warns of a rule that is idle, unproved or flawed. Rules that
 * `before` already had are not checked.
 */
export async function requireProved(
  project: Project,
  all: RuleContent[],
  before?: RuleContent,
): Promise<void> {
  const { repo, workspace } = project;
  const ruleKey = (rule: Rule, content: RuleContent): string =>
    canonicalJson([rule, listIncludedGlobs(rule, content)]);
  const old = new Set(before?.rules.map((rule) => ruleKey(rule, before)));
  const disk = repo.root === null ? undefined : openDiskTree(repo);
  for (const content of all) {
    for (const rule of content.rules.filter((candidate) => !old.has(ruleKey(candidate, content)))) {
      checkUnconfinedPattern(project, rule, content);
      const proof = await proveRule(rule, content, disk);
      const unparsed = listUnparsedExtensions(rule, content);
      if (proof.state !== 'fires' && isRefused(proof))
        throw new UserError('bad-rule', proofText(rule, proof), { hint: proof.hint });
      if (proof.state !== 'fires' && unparsed.length === 0)
        notify(workspace, { message: proofText(rule, proof), hint: proof.hint });
      for (const cause of disk && proof.state === 'fires'
        ? await explainEmptyLayers(rule, disk)
        : [])
        notify(workspace, { message: `Part of the rule has nothing to fire on here: ${cause}.` });
      for (const extension of unparsed) {
        notify(workspace, {
          message: `${rule.kind} cannot read ${extension} files, and will report them as not checked.`,
          hint: 'FORBID_PATTERN works in any language.',
        });
      }
    }
  }
}

/** With no paths, REQUIRE_PATTERN applies to every new file of any type, which is seldom meant. */
function checkUnconfinedPattern({ workspace }: Project, rule: Rule, content: RuleContent): void {
  if (rule.kind !== 'REQUIRE_PATTERN' || listIncludedGlobs(rule, content).length > 0) return;
  const message = `"${excerpt(ruleText(rule), 80)}" has no paths, so every new file would have to contain it.`;
  const hint =
    'For commit messages, write REQUIRE_MESSAGE instead. For files, name them with --path or include_paths.';
  if (MESSAGE_PATTERN.test(rule.value)) throw new UserError('bad-rule', message, { hint });
  notify(workspace, { message, hint });
}
