// The verbs that change a decision's rules without opening an editor.
import { biteOf } from '../../app/record/review/groups.js';
import { canonicalJson } from '../../domain/json.js';
import { type Rule, ruleText } from '../../domain/rule.js';
import { offeredRules, suggestionsResult } from './jobs.js';
import { type State, say } from './state.js';
import { addStep, untilAccepted } from './steps.js';
import {
  answerTo,
  readOnlyReason,
  retiredReason,
  subjectName,
  type Verb,
  type VerbTarget,
} from './verbs.js';

export const ADD_RULE: Verb = {
  newest: true,
  open: true,
  refusal: (target, state) => unchangeable(target) || unsuggested(state, target),
  run(state, [target]) {
    const added = offeredRules(state, target).slice(0, 1);
    const step = [withRules(target, [...target.content.rules, ...added])];
    const next = addStep(state, step);
    return say(next, `Added ${added.map(ruleText)}.${untilAccepted(next, step)}`, 'green');
  },
};

/**
 * If any of the rules blocks, all of them are set to warn. Otherwise all of them are set to block.
 */
export const SWITCH_LEVEL: Verb = {
  newest: true,
  open: true,
  bulk: true,
  refusal: (target) =>
    unchangeable(target) || (target.content.rules.length === 0 && 'It has no rules.'),
  run(state, targets) {
    const shouldWarn = biteOf(targets.flatMap(({ content }) => content.rules)) === 'blocks';
    const edits = targets.map((target) => {
      const rules = target.content.rules.map(
        ({ level: _, ...rule }): Rule => (shouldWarn ? { ...rule, level: 'warn' } : rule),
      );
      return { answer: withRules(target, rules), isNoOp: isAsItWas(target, rules) };
    });
    // Switching back to the stored level leaves nothing to save, so the earlier edit is dropped.
    const noOpIds = new Set(edits.flatMap(({ answer, isNoOp }) => (isNoOp ? [answer.id] : [])));
    const steps = state.steps
      .map((step) => step.filter(({ id, type }) => type !== 'edit' || !noOpIds.has(id)))
      .filter((step) => step.length > 0);
    const step = edits.flatMap(({ answer, isNoOp }) => (isNoOp ? [] : [answer]));
    // The rows stay selected, so that the next key can accept them.
    const next = { ...state, steps: step.length > 0 ? [...steps, step] : steps };
    const message = `${subjectName(state, targets)} will ${shouldWarn ? 'only warn' : 'block'}.`;
    return say(next, message + untilAccepted(next, step), 'green');
  },
};

function withRules(target: VerbTarget, rules: Rule[]): ReturnType<typeof answerTo> {
  const fields = { ...target.edit?.fields, rules };
  return answerTo(target, { type: 'edit', fields, content: { ...target.content, rules } });
}

function isAsItWas({ decision, edit }: VerbTarget, rules: Rule[]): boolean {
  const isOnlyRules = Object.keys(edit?.fields ?? {}).every((name) => name === 'rules');
  const stored = (decision.amendment?.content ?? decision).rules;
  return isOnlyRules && canonicalJson(stored) === canonicalJson(rules);
}

function unchangeable({ decision }: VerbTarget): string | false {
  return readOnlyReason(decision.id) || retiredReason(decision);
}

function unsuggested(state: State, target: VerbTarget): string | false {
  const result = suggestionsResult(state, target);
  if (!result) return 'Still looking for packages among the rejected options.';
  if ('error' in result) return `Could not look for packages: ${result.error}`;
  const isNone = offeredRules(state, target).length === 0;
  return isNone && 'No rejected option is a known package without a rule.';
}
