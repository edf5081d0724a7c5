import { type Decision, forceOf } from '../domain/decision.js';
import { type Ban, banOf, type Rule } from '../domain/rule.js';
import type { Mention } from '../prose/stance.js';
import { limitsOf, ruleTerms } from '../prose/wording.js';
import { stemsOf, wordsOf } from '../prose/words.js';
import { type Clash, type Doubt, fitOf } from './match.js';
import { isTelling, type Topic } from './terms.js';
import { THRESHOLDS } from './thresholds.js';

const NAMING: Ban[] = ['module', 'phrase'];
const TAKES_UP = /^(use|using|add|adding|adopt|install|import|importing|require|with|via|to)$/i;
const A_PACKAGE = /^(package|library|lib|module|dependency|crate|gem)$/i;

/**
 * Returns a clash for each rule of a decision that forbids a package, an import or a text that the
 * topic names.
 */
export function ruleClashes(decision: Decision, topic: Topic): Clash[] {
  return decision.rules.flatMap((rule) => {
    const named = NAMING.includes(banOf(rule.kind)) ? namedIn(topic, rule.value) : [];
    if (named.length === 0 || named.some(({ stance }) => stance !== 'for')) return [];
    return {
      decision,
      kind: 'rule',
      option: rule.value,
      why: decision.rationale || `${ruleTerms(rule)} is a rule of this decision.`,
      force: forceOf(decision),
      fate: 'rejected',
      share: 1,
      touched: [],
      doubt: doubtOf(rule, decision, topic, named),
    };
  });
}

// This compares spellings rather than stems, so that the package `requests` does not match
// "request".
function namedIn({ words }: Topic, value: string): Mention[] {
  const wanted = wordsOf(value).map(({ text }) => spelling(text));
  const matchesAt = (index: number): boolean =>
    wanted.every((name, n) => isUnder(spelling(words[index + n]?.text ?? ''), name));
  const start = words.findIndex((_, index) => matchesAt(index));
  return start < 0 ? [] : words.slice(start, start + wanted.length);
}

function spelling(text: string): string {
  return text.toLowerCase().replaceAll('_', '-');
}

function isUnder(word: string, name: string): boolean {
  return word === name || word.startsWith(`${name}.`);
}

function doubtOf(rule: Rule, decision: Decision, topic: Topic, named: Mention[]): Doubt | null {
  const others = topic.terms.filter((term) => !named.includes(term.word) && isTelling(term));
  const mentions = (globs: string[]): boolean =>
    globs.flatMap(placeOf).some((stem) => others.some((term) => term.stem === stem));
  if (mentions(rule.exclude_paths ?? [])) return 'context';
  // The topic may be exactly what the rule allows, such as an import of types alone.
  if (others.length > 0 && limitsOf(rule).length > 0 && rule.in !== 'manifest') return 'context';
  if (rule.except?.some((exception) => namedIn(topic, exception).length > 0)) return 'context';
  if (rule.exact && named.some(({ text }) => !rule.value.includes(text))) return 'context';
  const paths = rule.include_paths ?? decision.paths;
  const everywhere = paths.length === 0 || paths.some((glob) => placeOf(glob).length === 0);
  if (!everywhere && others.length > 0) return mentions(paths) ? null : 'context';
  if (others.length === 0 || readsAsCode(named, topic.words)) return null;
  return others.some((term) => fitOf(term, decision) >= THRESHOLDS.onSubject) ? null : 'context';
}

/**
 * Returns the stems of a glob's innermost folder. Folders such as `src` are ignored, since they
 * hold all the source.
 */
function placeOf(glob: string): string[] {
  const folders = glob.split('/').filter((part) => !/[*?]|^(src|lib|app|main|source)$/.test(part));
  return stemsOf(folders.at(-1) ?? '');
}

/** "Add moment" names the package, and "at the moment" does not. */
function readsAsCode(named: Mention[], words: Mention[]): boolean {
  if (named.length > 1 || named.some(({ text }) => /[-_.\d]/.test(text))) return true;
  const index = words.findIndex((word) => named.includes(word));
  return (
    TAKES_UP.test(words[index - 1]?.text ?? '') || A_PACKAGE.test(words[index + 1]?.text ?? '')
  );
}
