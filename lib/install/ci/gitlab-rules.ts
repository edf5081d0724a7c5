// Works out whether GitLab's `workflow: rules` let a merge request have a pipeline.
import { isObject, type JsonObject } from '../../domain/json.js';

// The answers are ordered, so that "and" is the least of its parts and "or" is the greatest.
const NO = 0;
const MAYBE = 1;
const YES = 2;

/** The value of a variable that is set, to text that is not known here. */
const SOME_TEXT = Symbol('some text');
const ALWAYS_SET =
  /^CI_(?:OPEN_MERGE_REQUESTS|DEFAULT_BRANCH|COMMIT_REF_NAME|MERGE_REQUEST_(?:I?ID|EVENT_TYPE|TITLE|REF_PATH|PROJECT_\w+|\w+_BRANCH_NAME))$/;
const NEVER_SET = /^CI_(?:COMMIT_BRANCH|COMMIT_TAG|EXTERNAL_PULL_REQUEST_\w+)$/;

const OPERAND = /\$\{?\w+\}?|"[^"]*"|'[^']*'|\/(?:\\.|[^/\\])*\/[a-z]*|null/.source;
const TEST = new RegExp(`(${OPERAND})(?:\\s*([=!])([=~])\\s*(${OPERAND}))?`, 'g');
const INNERMOST_GROUP = /\(([^()]*)\)/;

/** The first rule that matches decides. If none does, there is no pipeline. */
export function judgeWorkflow(rules: unknown[]): 'runs' | 'unsure' | 'never' {
  let mayRun = false;
  for (const rule of rules) {
    const matches = isObject(rule) ? evaluateRule(rule) : MAYBE;
    const allows = !isObject(rule) || rule.when !== 'never';
    if (matches === YES && allows) return 'runs';
    if (matches === YES) break;
    mayRun ||= matches === MAYBE && allows;
  }
  return mayRun ? 'unsure' : 'never';
}

function evaluateRule(rule: JsonObject): number {
  const condition = typeof rule.if === 'string' ? evaluateCondition(rule.if) : YES;
  return Math.min(condition, rule.changes || rule.exists ? MAYBE : YES);
}

/** Replaces each test, and then each group in brackets, by its answer. */
function evaluateCondition(condition: string): number {
  let text = condition.replace(TEST, (_, left, sign, operator, right) => {
    const answer = evaluateTest(readOperand(left), operator, right);
    return String(sign === '!' ? YES - answer : answer);
  });
  while (INNERMOST_GROUP.test(text))
    text = text.replace(INNERMOST_GROUP, (_, inner) => String(combineAnswers(inner)));
  return combineAnswers(text);
}

function combineAnswers(text: string): number {
  const readAnswer = (part: string): number => (/^\s*[012]\s*$/.test(part) ? Number(part) : MAYBE);
  return Math.max(...text.split('||').map((all) => Math.min(...all.split('&&').map(readAnswer))));
}

/** Undefined is a variable of which nothing is known, and null is one that is not set. */
type Value = string | typeof SOME_TEXT | null | undefined;

function evaluateTest(left: Value, operator: string | undefined, operand = ''): number {
  if (left === undefined) return MAYBE;
  if (operator === undefined) return left ? YES : NO;
  if (operator === '~') return left === SOME_TEXT ? MAYBE : matchPattern(left ?? '', operand);
  const right = readOperand(operand);
  if (right === undefined) return MAYBE;
  if (left === SOME_TEXT || right === SOME_TEXT) return left && right ? MAYBE : NO;
  return left === right ? YES : NO;
}

function matchPattern(text: string, pattern: string): number {
  const [, source, flags] = /^\/(.*)\/([a-z]*)$/.exec(pattern) ?? [];
  if (source === undefined) return MAYBE;
  try {
    return new RegExp(source, flags).test(text) ? YES : NO;
  } catch {
    return MAYBE;
  }
}

/** Returns the operand's value in a merge request pipeline. */
function readOperand(operand: string): Value {
  if (operand === 'null') return null;
  if (!operand.startsWith('$')) return operand.slice(1, -1);
  const name = operand.replace(/\W/g, '');
  if (name === 'CI_PIPELINE_SOURCE') return 'merge_request_event';
  if (NEVER_SET.test(name)) return null;
  return ALWAYS_SET.test(name) ? SOME_TEXT : undefined;
}
