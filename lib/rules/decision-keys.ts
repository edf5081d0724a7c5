import { NO_TERMS } from '../domain/cards.js';
import type { Content } from '../domain/decision.js';
import { isMessageRule, type Rule } from '../domain/rule.js';
import { DIRECTIVES, listUnparsedExtensions } from './directives.js';
import { getGlobAnchor } from './glob.js';
import { MESSAGE_KEY, toSingularWords } from './keys.js';
import { listNames, pickKeyWord } from './names.js';
import { listOptionsWithoutRule } from './options.js';
import { isCommandRule, listRulePlaces } from './scope.js';
import { listLastWords } from './words.js';

/** Returns the keys under which a decision in force is indexed. `keys.ts` explains the keys. */
export function listDecisionKeys(content: Content, terms = NO_TERMS): string[] {
  const { rules, paths, scope } = content;
  const keys = new Set<string>();
  const add = (kind: string, names: string[]): void => {
    for (const name of names) keys.add(`${kind}:${name}`);
  };
  const addRule = (anchors: string[], words: () => string[] | null): void => {
    const triggerWords = anchors.length === 0 || anchors.some(isBroadAnchor) ? words() : null;
    if (triggerWords) add('w', triggerWords);
    else add('r', anchors.length > 0 ? anchors : ['*']);
  };
  const addPackage = (name: string): void => add('i', listLastWords([name]) ?? ['*']);
  const ownAnchors = paths.map(getGlobAnchor);
  add('g', ownAnchors);
  for (const rule of rules) {
    const anchors = listRulePlaces(rule, content).map(getGlobAnchor);
    add('g', anchors);
    if (isMessageRule(rule)) keys.add(MESSAGE_KEY);
    else addRule(isCommandRule(rule) ? [] : anchors, () => listRuleKeyWords(rule, content));
    if (rule.kind === 'FORBID_DEPENDENCY') addPackage(rule.value);
  }
  for (const { names } of listOptionsWithoutRule(content)) {
    for (const name of names) {
      addRule(ownAnchors, () => DIRECTIVES.FORBID_DEPENDENCY.listTriggerWords(name));
      addPackage(name);
    }
  }
  for (const scopeName of scope) add('s', toSingularWords(scopeName).slice(-1));
  add('n', listNames(content, terms).map(pickKeyWord));
  return [...keys];
}

/**
 * Returns null for a rule that is aimed at files which cannot be parsed. Such a rule must be found
 * whatever the file contains, so that the file can be reported as not checked.
 */
function listRuleKeyWords(rule: Rule, content: Content): string[] | null {
  return listUnparsedExtensions(rule, content).length > 0
    ? null
    : DIRECTIVES[rule.kind].listTriggerWords(rule.value);
}

/**
 * Returns true for the catch-all, a top folder or an extension. Many rules share such an anchor, so
 * a word tells them apart better.
 */
function isBroadAnchor(anchor: string): boolean {
  return /^(?:\*|\.\w+|\/[^/]*)$/.test(anchor);
}
