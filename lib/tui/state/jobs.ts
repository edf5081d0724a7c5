// Tracks the slow parts of the preview: which results are known, and which job to run next.

import { computeReviewStamp } from '../../app/record/review/answers.js';
import type { Inspection, RuleTrial } from '../../app/record/review/inspect.js';
import type { Decision } from '../../domain/decision.js';
import type { Rule } from '../../domain/rule.js';
import { dropAdoptedSuggestions, type Suggestion } from '../../enforce/suggest-rules.js';
import type { ReviewEntry } from './entry.js';
import { getSelectedEntry } from './rows.js';
import type { Result, State } from './state.js';

export interface Job<Input> {
  key: string;
  input: Input;
}

export function getInspectionResult(
  state: State,
  entry: ReviewEntry,
): Result<Inspection> | undefined {
  return state.inspections[inspectionKey(entry)];
}

export function getInspection(state: State, entry: ReviewEntry): Inspection | undefined {
  const result = getInspectionResult(state, entry);
  return result && 'value' in result ? result.value : undefined;
}

export function getTrialResult(
  state: State,
  entry: ReviewEntry,
  rule: Rule,
): Result<RuleTrial> | undefined {
  const result = state.trials[trialKey(entry)];
  if (!result || 'error' in result) return result;
  const value = result.value[entry.content.rules.indexOf(rule)];
  return value && { value };
}

export function getSuggestionsResult(
  state: State,
  entry: ReviewEntry,
): Result<Suggestion[]> | undefined {
  return entry.content.rejected.length > 0
    ? state.suggestions[suggestionKey(entry)]
    : { value: [] };
}

/** Returns the suggested rules that the entry does not have yet. */
export function listOfferedRules(state: State, entry: ReviewEntry): Rule[] {
  const result = getSuggestionsResult(state, entry);
  const found = result && 'value' in result ? result.value : [];
  return dropAdoptedSuggestions(found, entry.content).map(({ rule }) => rule);
}

export function findNextInspection(state: State): Job<Decision> | undefined {
  const entry = getSelectedEntry(state);
  if (!entry || getInspectionResult(state, entry)) return undefined;
  return { key: inspectionKey(entry), input: toShownDecision(entry) };
}

export function findNextTrial(state: State): Job<Decision> | undefined {
  const entry = getSelectedEntry(state);
  if (!entry?.content.rules[0] || state.trials[trialKey(entry)]) return undefined;
  return { key: trialKey(entry), input: toShownDecision(entry) };
}

export function findNextSuggestion(state: State): Job<Decision> | undefined {
  const entry = getSelectedEntry(state);
  if (!entry || getSuggestionsResult(state, entry)) return undefined;
  return { key: suggestionKey(entry), input: toShownDecision(entry) };
}

function toShownDecision({ decision, content }: ReviewEntry): Decision {
  return { ...decision, ...content };
}

function inspectionKey({ decision, content: { title, chosen, edges } }: ReviewEntry): string {
  return JSON.stringify([decision.id, computeReviewStamp(decision), title, chosen, edges]);
}

function suggestionKey({ decision, content: { chosen, rejected } }: ReviewEntry): string {
  return JSON.stringify([decision.id, computeReviewStamp(decision), chosen, rejected]);
}

/** Proposals with the same rules and the same paths share one trial, whatever the rules' levels. */
function trialKey({ decision, content }: ReviewEntry): string {
  const rules = content.rules.map(({ level: _, ...rule }) => rule);
  return JSON.stringify([rules, content.paths, decision.waivers]);
}
