import type { Content } from '../domain/decision.js';
import type { Rule } from '../domain/rule.js';
import { DIRECTIVES, unparsedTargets } from './directives.js';
import { anchorOf } from './glob.js';
import { singularWords } from './keys.js';
import { unruledOptions } from './options.js';
import { isCommandRule, placesOf } from './scope.js';
import { lastWords } from './words.js';

/** Returns the keys under which a decision in force is indexed. `keys.ts` explains the keys. */
export function keysOfDecision(content: Content): string[] {
  const { rules, paths, scope } = content;
  const keys = new Set<string>();
  const add = (kind: string, names: string[]): void => {
    for (const name of names) keys.add(`${kind}:${name}`);
  };
  const addRule = (anchors: string[], words: () => string[] | null): void => {
    const triggerWords = anchors.length === 0 || anchors.some(isBroad) ? words() : null;
    if (triggerWords) add('w', triggerWords);
    else add('r', anchors.length > 0 ? anchors : ['*']);
  };
  const addPackage = (name: string): void => add('i', lastWords([name]) ?? ['*']);
  const ownAnchors = paths.map(anchorOf);
  add('g', ownAnchors);
  for (const rule of rules) {
    const anchors = placesOf(rule, content).map(anchorOf);
    add('g', anchors);
    addRule(isCommandRule(rule) ? [] : anchors, () => wordsFor(rule, content));
    if (rule.kind === 'FORBID_DEPENDENCY') addPackage(rule.value);
  }
  for (const { names } of unruledOptions(content)) {
    for (const name of names) {
      addRule(ownAnchors, () => DIRECTIVES.FORBID_DEPENDENCY.telltales(name));
      addPackage(name);
    }
  }
  for (const scopeName of scope) add('s', singularWords(scopeName).slice(-1));
  return [...keys];
}

/**
 * Returns null for a rule that is aimed at files which cannot be parsed. Such a rule must be found
 * whatever the file contains, so that the file can be reported as not checked.
 */
function wordsFor(rule: Rule, content: Content): string[] | null {
  return unparsedTargets(rule, content).length > 0
    ? null
    : DIRECTIVES[rule.kind].telltales(rule.value);
}

/**
 * Returns true for the catch-all, a top folder or an extension. Many rules share such an anchor, so
 * a word tells them apart better.
 */
function isBroad(anchor: string): boolean {
  return /^(?:\*|\.\w+|\/[^/]*)$/.test(anchor);
}
