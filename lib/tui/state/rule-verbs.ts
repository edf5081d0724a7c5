// The verbs that change a decision's rules without opening an editor.
import { getStrongestEffect } from '../../app/record/review/groups.js';
import { canonicalJson } from '../../domain/json.js';
import { type Rule, ruleText } from '../../domain/rule.js';
import { getSuggestionsResult, listOfferedRules } from './jobs.js';
import { type State, showStatus } from './state.js';
import { addStep, formatUnacceptedNote } from './steps.js';
import {
  buildAnswer,
  explainReadOnly,
  explainRetired,
  formatTargetNames,
  type Verb,
  type VerbTarget,
} from './verbs.js';

export const ADD_RULE: Verb = {
  needsNewestRevision: true,
  allowsAnyone: true,
  refusal: (target, state) => explainUnchangeable(target) || explainNoSuggestion(state, target),
  run(state, [target]) {
    const added = listOfferedRules(state, target).slice(0, 1);
    const step = [buildRulesEdit(target, [...target.content.rules, ...added])];
    const next = addStep(state, step);
    return showStatus(
      next,
      `Added ${added.map(ruleText)}.${formatUnacceptedNote(next, step)}`,
      'green',
    );
  },
};

/**
 * If any of the rules blocks, all of them are set to warn. Otherwise all of them are set to block.
 */
export const SWITCH_LEVEL: Verb = {
  needsNewestRevision: true,
  allowsAnyone: true,
  bulk: true,
  refusal: (target) =>
    explainUnchangeable(target) || (target.content.rules.length === 0 && 'It has no rules.'),
  run(state, targets) {
    const shouldWarn =
      getStrongestEffect(targets.flatMap(({ content }) => content.rules)) === 'blocks';
    const edits = targets.map((target) => {
      const rules = target.content.rules.map(
        ({ level: _, ...rule }): Rule => (shouldWarn ? { ...rule, level: 'warn' } : rule),
      );
      return { answer: buildRulesEdit(target, rules), isNoOp: isUnchanged(target, rules) };
    });
    // Switching back to the stored level leaves nothing to save, so the earlier edit is dropped.
    const noOpIds = new Set(edits.flatMap(({ answer, isNoOp }) => (isNoOp ? [answer.id] : [])));
    const steps = state.steps
      .map((step) => step.filter(({ id, type }) => type !== 'edit' || !noOpIds.has(id)))
      .filter((step) => step.length > 0);
    const step = edits.flatMap(({ answer, isNoOp }) => (isNoOp ? [] : [answer]));
    // The rows stay selected, so that the next key can accept them.
    const next = { ...state, steps: step.length > 0 ? [...steps, step] : steps };
    const message = `${formatTargetNames(state, targets)} will ${shouldWarn ? 'only warn' : 'block'}.`;
    return showStatus(next, message + formatUnacceptedNote(next, step), 'green');
  },
};

function buildRulesEdit(target: VerbTarget, rules: Rule[]): ReturnType<typeof buildAnswer> {
  const fields = { ...target.edit?.fields, rules };
  return buildAnswer(target, { type: 'edit', fields, content: { ...target.content, rules } });
}

function isUnchanged({ decision, edit }: VerbTarget, rules: Rule[]): boolean {
  const isOnlyRules = Object.keys(edit?.fields ?? {}).every((name) => name === 'rules');
  const stored = (decision.amendment?.content ?? decision).rules;
  return isOnlyRules && canonicalJson(stored) === canonicalJson(rules);
}

function explainUnchangeable({ decision }: VerbTarget): string | false {
  return explainReadOnly(decision.id) || explainRetired(decision);
}

function explainNoSuggestion(state: State, target: VerbTarget): string | false {
  const result = getSuggestionsResult(state, target);
  if (!result) return 'Still looking for packages among the rejected options.';
  if ('error' in result) return `Could not look for packages: ${result.error}`;
  const isNone = listOfferedRules(state, target).length === 0;
  return isNone && 'No rule to suggest: no rejected option is a package that lacks one.';
}
