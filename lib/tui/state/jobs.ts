// Tracks the slow parts of the preview: which results are known, and which job to run next.

import { stampOf } from '../../app/record/review/answers.js';
import type { Inspection, RuleTrial } from '../../app/record/review/inspect.js';
import type { Decision } from '../../domain/decision.js';
import type { Rule } from '../../domain/rule.js';
import { type Suggestion, stillWanted } from '../../enforce/suggest-rules.js';
import type { ReviewItem } from './entry.js';
import { selectedEntry } from './rows.js';
import type { Result, State } from './state.js';

export interface Job<Input> {
  key: string;
  input: Input;
}

export function inspectionResult(state: State, entry: ReviewItem): Result<Inspection> | undefined {
  return state.inspections[inspectionKey(entry)];
}

export function inspectionOf(state: State, entry: ReviewItem): Inspection | undefined {
  const result = inspectionResult(state, entry);
  return result && 'value' in result ? result.value : undefined;
}

export function trialOf(
  state: State,
  entry: ReviewItem,
  rule: Rule,
): Result<RuleTrial> | undefined {
  const result = state.trials[trialKey(entry)];
  if (!result || 'error' in result) return result;
  const value = result.value[entry.content.rules.indexOf(rule)];
  return value && { value };
}

export function suggestionsResult(
  state: State,
  entry: ReviewItem,
): Result<Suggestion[]> | undefined {
  return entry.content.rejected.length > 0
    ? state.suggestions[suggestionKey(entry)]
    : { value: [] };
}

/** Returns the suggested rules that the entry does not have yet. */
export function offeredRules(state: State, entry: ReviewItem): Rule[] {
  const result = suggestionsResult(state, entry);
  const found = result && 'value' in result ? result.value : [];
  return stillWanted(found, entry.content).map(({ rule }) => rule);
}

export function nextInspection(state: State): Job<Decision> | undefined {
  const entry = selectedEntry(state);
  if (!entry || inspectionResult(state, entry)) return undefined;
  return { key: inspectionKey(entry), input: asShown(entry) };
}

export function nextTrial(state: State): Job<Decision> | undefined {
  const entry = selectedEntry(state);
  if (!entry?.content.rules[0] || state.trials[trialKey(entry)]) return undefined;
  return { key: trialKey(entry), input: asShown(entry) };
}

export function nextSuggestion(state: State): Job<Decision> | undefined {
  const entry = selectedEntry(state);
  if (!entry || suggestionsResult(state, entry)) return undefined;
  return { key: suggestionKey(entry), input: asShown(entry) };
}

function asShown({ decision, content }: ReviewItem): Decision {
  return { ...decision, ...content };
}

function inspectionKey({ decision, content: { title, chosen, edges } }: ReviewItem): string {
  return JSON.stringify([decision.id, stampOf(decision), title, chosen, edges]);
}

function suggestionKey({ decision, content: { chosen, rejected } }: ReviewItem): string {
  return JSON.stringify([decision.id, stampOf(decision), chosen, rejected]);
}

/** Proposals with the same rules and the same paths share one trial, whatever the rules' levels. */
function trialKey({ decision, content }: ReviewItem): string {
  const rules = content.rules.map(({ level: _, ...rule }) => rule);
  return JSON.stringify([rules, content.paths, decision.waivers]);
}
