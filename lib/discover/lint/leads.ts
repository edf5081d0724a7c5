import { getErrorMessage, UserError } from '../../domain/errors.js';
import { canonicalJson } from '../../domain/json.js';
import type { Rule } from '../../domain/rule.js';
import { excerpt, formatNameList, toOneLine } from '../../prose/text.js';
import { areDisjoint, findMatchingGlob } from '../../rules/glob.js';
import { parseRule } from '../../rules/grammar.js';
import { distinctBy, groupBy } from '../../system/lists.js';
import type { Lead } from '../lead.js';
import type { LintBan, Linter, LintLayer } from './ban.js';
import type { Configs } from './configs.js';
import { findCommonFolder, limitToExtensions } from './globs.js';
import { type BanScope, resolveBanScopes, type ScopedBan } from './scopes.js';

const MAX_QUOTES = 5;
/**
 * In a repository with no more source files than this, a ban may be for code that is not written
 * yet.
 */
const MAX_SOURCES_IN_NEW_PROJECT = 20;
const TEST_GLOB = /^(?:\*\*\/)?(?:_*tests?_*(?:\/\*\*.*)?$|\*[._](?:test|spec)\.)/;

interface BanWithRules extends ScopedBan {
  rules: Rule[];
}

/** Returns one lead for each group of bans that have the same message and the same scope. */
export async function buildBanLeads(
  linter: Linter,
  layers: LintLayer[],
  configs: Configs,
): Promise<Lead[]> {
  const { usual, rare = [] } = linter.extensions;
  const isPresent = (extension: string): boolean =>
    configs.paths.some((path) => path.endsWith(`.${extension}`));
  const extensions = [...usual, ...rare.filter(isPresent)];
  const sources = configs.paths.filter((path) => extensions.includes(path.replace(/.*\./, '')));
  const withRules: BanWithRules[] = [];
  for (const { ban, scopes: wideScopes } of resolveBanScopes(layers)) {
    try {
      const scopes: BanScope[] = [];
      const rules: Rule[] = [];
      for (const wide of wideScopes) {
        const include = [
          ...new Set(wide.include.map((pattern) => limitToExtensions(pattern, extensions))),
        ];
        const exclude = wide.exclude.filter(
          (pattern) =>
            !/(?:^|\/)node_modules(?:\/|$)/.test(pattern) &&
            include.some((glob) => !areDisjoint(pattern, glob)),
        );
        const rule = await parseRule({
          level: wide.level,
          ...ban.rule,
          include_paths: include,
          exclude_paths: exclude,
        });
        const key = canonicalJson([include, exclude]);
        const coverage = await configs.memoize(linter.name + key, () =>
          checkCoverage(rule, sources),
        );
        if (coverage === 'lifted') continue;
        const isStale = coverage === 'none' && sources.length > MAX_SOURCES_IN_NEW_PROJECT;
        const caveats = [...wide.caveats, ...(isStale ? ['No file is in its paths today.'] : [])];
        scopes.push({ ...wide, include, exclude, caveats, isUnsure: wide.isUnsure || isStale });
        rules.push(rule);
      }
      if (rules.length > 0) withRules.push({ ban, scopes, rules });
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      const why = getErrorMessage(error).replace(/^The pattern ".*" is|\.$/g, (part) =>
        part === '.' ? '' : 'Its regex is',
      );
      configs.noteSkipped(ban.evidence, `The ban on ${ban.name}`, `cannot be a rule. ${why}`);
    }
  }
  const groups = groupBy(withRules, ({ ban, scopes }) =>
    canonicalJson(
      ban.title
        ? [ban.title, ban.evidence.source]
        : [ban.why || [ban.family ?? ban.name], ban.verb, !!ban.rough, scopes],
    ),
  );
  return Array.from(groups.values(), (group) => toLead(linter, group));
}

/**
 * Tests the rule against the actual files, because globs alone cannot always show that later blocks
 * lifted a ban everywhere.
 */
async function checkCoverage(rule: Rule, sources: string[]): Promise<'some' | 'lifted' | 'none'> {
  const { include_paths = [], exclude_paths = [] } = rule;
  let isAnyIncluded = false;
  for (const path of sources) {
    if (!(await findMatchingGlob(include_paths, path))) continue;
    if (!(await findMatchingGlob(exclude_paths, path))) return 'some';
    isAnyIncluded = true;
  }
  return isAnyIncluded ? 'lifted' : 'none';
}

function toLead({ name, comment }: Linter, group: [BanWithRules, ...BanWithRules[]]): Lead {
  const bans = distinctBy(
    group.map(({ ban }) => ban),
    (ban) => ban.name + ban.manner,
  );
  const [{ ban: first }] = group;
  const scopes = group.flatMap((member) => member.scopes);
  const paths = [...new Set(scopes.flatMap(({ include }) => include))];
  const describe = (limit: number): string => {
    const names = formatNames(bans, limit);
    const place = first.manner?.startsWith(' from') ? '' : formatPlace(paths, scopes);
    return `Do not ${first.verb} ${names}${first.manner ?? ''}${place}${formatExceptions(bans)}`;
  };
  const caveats = [
    ...group.flatMap(({ ban }) => ban.caveats ?? []),
    ...scopes.flatMap((scope) => scope.caveats),
    ...(comment
      ? [
          `${name}'s \`${comment}\` comments do not switch this rule off. For an exception, use \`git decide waive\`.`,
        ]
      : []),
  ];
  const quotes = distinctBy(
    bans.map(({ evidence }) => evidence),
    canonicalJson,
  );
  return {
    source: 'lint',
    confidence:
      bans.some(({ rough }) => rough) || scopes.every(({ isUnsure }) => isUnsure) ? 'low' : 'high',
    title: excerpt(first.title ?? describe(bans.length > 3 ? 2 : 3), 160),
    // A message of two words, such as "not allowed", does not name a choice.
    chosen: /\S\s+\S+\s+\S|^use\s/i.test(first.why)
      ? toOneLine(first.why)
      : `${first.title ?? describe(8)}.`,
    rejected: bans.map((ban) => ({
      option: ban.name + (ban.manner ?? ''),
      why: toOneLine(ban.why),
    })),
    rules: distinctBy(
      group.flatMap(({ rules }) => rules),
      canonicalJson,
    ),
    paths,
    caveats: [...new Set(caveats)],
    evidence: quotes.slice(0, MAX_QUOTES),
  };
}

/**
 * Describes where the ban applies, so that a title does not claim more files than the ban covers.
 */
function formatPlace(paths: string[], scopes: BanScope[]): string {
  const places = [
    ...new Set(
      paths.map((glob) =>
        glob.replace(/\/?\*\*\/\*\.(?:\w+|\{[\w,]+\})$|\/?\*\*\/Cargo\.toml$/, ''),
      ),
    ),
  ];
  const excludesTests = scopes.every(({ exclude }) => exclude.some((glob) => TEST_GLOB.test(glob)));
  const tests = excludesTests ? ' outside tests' : '';
  if (places.includes('')) return tests;
  if (places.length === 1) return ` in ${places[0]}${tests}`;
  return ` in parts of ${findCommonFolder(paths) || 'the code'}`;
}

function formatExceptions(bans: LintBan[]): string {
  const exceptions = bans.flatMap(({ rule }) => (rule.value === '*' ? [] : (rule.except ?? [])));
  if (exceptions.length > 0 && bans.length === 1)
    return `, other than ${formatNameList(
      exceptions.map((name) => name.replace(/\*$/, '')),
      1,
    )}`;
  return bans.every(({ rule, manner }) => !manner && rule.allow?.includes('type'))
    ? ', but for types'
    : '';
}

function formatNames(bans: LintBan[], limit: number): string {
  const family = bans[0]?.family;
  if (limit < 3 && !bans[0]?.why && bans.every(({ name }) => name.startsWith(`${family}::`)))
    return `${bans.length} members of ${family}`;
  const names = bans.map(({ name }) => (/\w/.test(name) && !/^\./.test(name) ? name : `"${name}"`));
  if (names.length > limit || names.length === 1) return formatNameList(names, limit);
  return `${names.slice(0, -1).join(', ')} or ${names.at(-1)}`;
}
