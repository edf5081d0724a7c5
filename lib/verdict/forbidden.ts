import { type Decision, getForce } from '../domain/decision.js';
import { type Ban, getBanType, type Rule } from '../domain/rule.js';
import type { Mention } from '../prose/stance.js';
import { formatRuleWithLimits, listRuleLimits } from '../prose/wording.js';
import { extractStems, splitWords } from '../prose/words.js';
import { type Clash, type Doubt, measureFit } from './match.js';
import { isSignificant, type Topic } from './terms.js';
import { THRESHOLDS } from './thresholds.js';

const NAME_BANS: Ban[] = ['module', 'phrase'];
const ADOPTING_WORD =
  /^(use|using|add|adding|adopt|install|import|importing|require|with|via|to)$/i;
const PACKAGE_WORD = /^(package|library|lib|module|dependency|crate|gem)$/i;

/**
 * Returns a clash for each rule of a decision that forbids a package, an import or a text that the
 * topic names.
 */
export function findRuleClashes(decision: Decision, topic: Topic): Clash[] {
  return decision.rules.flatMap((rule) => {
    const named = NAME_BANS.includes(getBanType(rule.kind)) ? findMentions(topic, rule.value) : [];
    if (named.length === 0 || named.some(({ stance }) => stance !== 'for')) return [];
    return {
      decision,
      kind: 'rule',
      option: rule.value,
      why: decision.rationale || `${formatRuleWithLimits(rule)} is a rule of this decision.`,
      force: getForce(decision),
      fate: 'rejected',
      share: 1,
      touched: [],
      doubt: findRuleDoubt(rule, decision, topic, named),
    };
  });
}

// This compares spellings rather than stems, so that the package `requests` does not match
// "request".
function findMentions({ words }: Topic, value: string): Mention[] {
  const wanted = splitWords(value).map(({ text }) => normalizeSpelling(text));
  const matchesAt = (index: number): boolean =>
    wanted.every((name, n) =>
      isNameOrSubmodule(normalizeSpelling(words[index + n]?.text ?? ''), name),
    );
  const start = words.findIndex((_, index) => matchesAt(index));
  return start < 0 ? [] : words.slice(start, start + wanted.length);
}

function normalizeSpelling(text: string): string {
  return text.toLowerCase().replaceAll('_', '-');
}

function isNameOrSubmodule(word: string, name: string): boolean {
  return word === name || word.startsWith(`${name}.`);
}

function findRuleDoubt(
  rule: Rule,
  decision: Decision,
  topic: Topic,
  named: Mention[],
): Doubt | null {
  const others = topic.terms.filter((term) => !named.includes(term.word) && isSignificant(term));
  const mentions = (globs: string[]): boolean =>
    globs.flatMap(extractFolderStems).some((stem) => others.some((term) => term.stem === stem));
  if (mentions(rule.exclude_paths ?? [])) return 'context';
  // The topic may be exactly what the rule allows, such as an import of types alone.
  if (others.length > 0 && listRuleLimits(rule).length > 0 && rule.in !== 'manifest')
    return 'context';
  if (rule.except?.some((exception) => findMentions(topic, exception).length > 0)) return 'context';
  if (rule.exact && named.some(({ text }) => !rule.value.includes(text))) return 'context';
  const paths = rule.include_paths ?? decision.paths;
  const everywhere =
    paths.length === 0 || paths.some((glob) => extractFolderStems(glob).length === 0);
  if (!everywhere && others.length > 0) return mentions(paths) ? null : 'context';
  if (others.length === 0 || readsAsCode(named, topic.words)) return null;
  return others.some((term) => measureFit(term, decision) >= THRESHOLDS.onSubject)
    ? null
    : 'context';
}

/**
 * Returns the stems of a glob's innermost folder. Folders such as `src` are ignored, since they
 * hold all the source.
 */
function extractFolderStems(glob: string): string[] {
  const folders = glob.split('/').filter((part) => !/[*?]|^(src|lib|app|main|source)$/.test(part));
  return extractStems(folders.at(-1) ?? '');
}

/** "Add moment" names the package, and "at the moment" does not. */
function readsAsCode(named: Mention[], words: Mention[]): boolean {
  if (named.length > 1 || named.some(({ text }) => /[-_.\d]/.test(text))) return true;
  const index = words.findIndex((word) => named.includes(word));
  return (
    ADOPTING_WORD.test(words[index - 1]?.text ?? '') ||
    PACKAGE_WORD.test(words[index + 1]?.text ?? '')
  );
}
