import { type Decision, getForce } from '../domain/decision.js';
import { type Ban, getBanType, type Rule } from '../domain/rule.js';
import type { Mention } from '../prose/stance.js';
import { formatNameList } from '../prose/text.js';
import { formatRuleWithLimits, listRuleLimits } from '../prose/wording.js';
import { extractStems, splitWords } from '../prose/words.js';
import type { Clash } from './match.js';
import { isUsedAsName } from './plain-names.js';
import { isSignificant, type Topic, type TopicTerm } from './terms.js';

const NAME_BANS: Ban[] = ['module', 'phrase'];

/**
 * Returns a clash for each rule of a decision that forbids a package, an import, a text or a command
 * that the topic names.
 */
export function findRuleClashes(decision: Decision, topic: Topic): Clash[] {
  return decision.rules.flatMap((rule) => {
    // A ceiling is set on a package that the team does use.
    const bansName = NAME_BANS.includes(getBanType(rule.kind)) && !rule.versions;
    const named = bansName || rule.kind === 'FORBID_COMMAND' ? findMentions(topic, rule.value) : [];
    const [first, second] = named;
    if (!first || named.some(({ stance }) => stance !== 'for')) return [];
    const others = topic.terms.filter((term) => !named.includes(term.word) && isSignificant(term));
    const allowed = describeAllowedUse(rule, decision, others);
    const isMeant = second !== undefined || isUsedAsName(first, topic, decision);
    return {
      decision,
      kind: 'rule',
      option: rule.value,
      why: decision.rationale || `${formatRuleWithLimits(rule)} is a rule of this decision.`,
      force: getForce(decision),
      fate: 'rejected',
      share: 1,
      touched: [],
      doubt: isMeant ? null : 'context',
      ...(isMeant && allowed && { doubt: 'limited', allowed }),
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

/**
 * Says where or how a rule still lets the thing be used, as a library is behind its wrapper. Returns
 * null if it never does, or if the topic names a folder in which it does not.
 */
function describeAllowedUse(rule: Rule, decision: Decision, others: TopicTerm[]): string | null {
  const { include_paths, exclude_paths = [] } = rule;
  const mentions = (globs: string[]): boolean =>
    globs.flatMap(extractFolderStems).some((stem) => others.some((term) => term.stem === stem));
  const paths = include_paths ?? decision.paths;
  const coversAll = (glob: string): boolean =>
    include_paths ? /^(?:src\/)?\*\*/.test(glob) : extractFolderStems(glob).length === 0;
  const isConfined = paths.length > 0 && !paths.some(coversAll);
  const isInBannedPlace = isConfined && mentions(paths) && !mentions(exclude_paths);
  const limits = listRuleLimits({ ...rule, in: undefined });
  const uses = [
    !isInBannedPlace && exclude_paths[0] && `in ${formatNameList(exclude_paths)}`,
    !isInBannedPlace && isConfined && `outside ${formatNameList(paths)}`,
    limits[0] && `where its rule does not apply (${limits.join('; ')})`,
  ];
  return uses.filter(Boolean).join(' or ') || null;
}

/**
 * Returns the stems of a glob's innermost folder. Folders such as `src` are ignored, since they
 * hold all the source.
 */
function extractFolderStems(glob: string): string[] {
  const folders = glob.split('/').filter((part) => !/[*?]|^(src|lib|app|main|source)$/.test(part));
  return extractStems(folders.at(-1) ?? '');
}
