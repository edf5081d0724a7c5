// Shows each rule with its trial: what the rule would do to the code and to recent commits.

import type { RuleTrial, Sample } from '../../app/record/review/inspect.js';
import { followedName, isLive } from '../../domain/decision.js';
import { isMessageRule, type Rule, ruleText } from '../../domain/rule.js';
import { pluralise } from '../../prose/text.js';
import { formatRuleLine } from '../../prose/wording.js';
import type { ReviewEntry } from '../state/entry.js';
import { getTrialResult, listOfferedRules } from '../state/jobs.js';
import type { Result, State } from '../state/state.js';
import { type Line, spacer, span, type Tone } from '../text/lines.js';
import { type PreviewSection, type SectionItem, section, toProseLines } from './section.js';

const MAX_UNZOOMED_ITEMS = 3;

export function buildRuleSections(state: State, entry: ReviewEntry): PreviewSection[] {
  const { content, decision } = entry;
  const { rules: allRules, paths } = content;
  const formatSharedPaths = (name: 'include_paths' | 'exclude_paths'): string | undefined =>
    allRules.every((rule) => String(rule[name]) === String(allRules[0]?.[name]))
      ? allRules[0]?.[name]?.join(', ')
      : undefined;
  const included = formatSharedPaths('include_paths');
  const excluded = formatSharedPaths('exclude_paths');
  const formatRule = (rule: Rule): Line => {
    const shortened = {
      ...rule,
      ...(included === paths.join(', ') && { include_paths: undefined }),
      ...(excluded && { exclude_paths: undefined }),
    };
    return [span(formatRuleLine(shortened), 'cyan')];
  };
  const limit = state.zoomed ? Infinity : MAX_UNZOOMED_ITEMS;
  const tried = allRules.map((rule) => ({ rule, result: getTrialResult(state, entry, rule) }));
  // Rules whose trials are pending, failed or found nothing are listed after the others, and share
  // one result.
  const isQuiet = ({ result }: (typeof tried)[number]): boolean =>
    !result || 'error' in result || result.value.places.count + result.value.commits.count === 0;
  const quiet = tried.filter(isQuiet);
  const representative = quiet.find(({ rule }) => rule.kind !== 'FORBID_COMMAND') ?? quiet[0];
  const rules = [
    ...tried
      .filter((trial) => !isQuiet(trial))
      .flatMap(({ rule, result }) => [formatRule(rule), ...buildTrialItems(rule, result, limit)]),
    ...listSample({ first: quiet, count: quiet.length }, limit, ({ rule }) => formatRule(rule), {
      indent: 0,
    }),
    ...(representative ? buildTrialItems(representative.rule, representative.result, limit) : []),
  ];
  const offered =
    isLive(decision) && followedName(decision.id) === null ? listOfferedRules(state, entry) : [];
  const offer = offered
    .slice(0, 1)
    .map((rule) => [
      span('r', 'bold', 'cyan'),
      span(' adds ', 'dim'),
      span(ruleText(rule)),
      span(offered.length > 1 ? `, and then ${offered.length - 1} more` : '', 'dim'),
    ]);
  const caveats = decision.status === 'proposed' ? (state.board.caveats[decision.id] ?? []) : [];
  return [
    section('Rules', rules),
    section('Not in', excluded ? [{ head: [], text: [span(excluded)], cut: !state.zoomed }] : []),
    section(
      'Caveats',
      caveats.flatMap((text) => toProseLines(text)),
      'yellow',
    ),
    section('Suggested', offer),
  ];
}

function buildTrialItems(
  rule: Rule,
  result: Result<RuleTrial> | undefined,
  limit: number,
): SectionItem[] {
  if (!result) return [buildResultItem('·', 'dim', 'trying it on the code and recent commits…')];
  if ('error' in result)
    return [buildResultItem('!', 'red', `could not be tried: ${result.error}`)];
  if (rule.kind === 'FORBID_COMMAND')
    return [buildResultItem('·', 'dim', "it is for an agent's commands, and never stops a commit")];
  const { places, commits, unchecked, commitsChecked } = result.value;
  const recent = commitsChecked === 1 ? 'the only commit' : `the last ${commitsChecked} commits`;
  const countPrefix = commitsChecked === 1 ? '' : `${commits.count} of `;
  const outcome = rule.level === 'warn' ? 'warned on' : 'blocked';
  const history =
    commits.count > 0
      ? buildResultItem('✗', 'yellow', `would have ${outcome} ${countPrefix}${recent}`)
      : buildResultItem('✓', 'green', `would have passed ${recent}`);
  const where = unchecked.count > 0 ? ' in the files that could be checked' : '';
  const today =
    places.count > 0
      ? buildResultItem('✗', 'yellow', `broken today in ${pluralise(places.count, 'place')}`)
      : buildResultItem('✓', 'green', `holds today${where}`);
  return [
    ...(isMessageRule(rule) ? [] : [today]),
    ...listSample(places, limit, ({ path, line }) => [span(line ? `${path}:${line}` : path)]),
    ...(commitsChecked > 0 ? [history] : []),
    ...listSample(
      commits,
      limit,
      ({ commit, subject }) => [span(`${commit.slice(0, 7)} `, 'dim'), span(subject)],
      { cut: true },
    ),
    ...(unchecked.count > 0
      ? [buildResultItem('!', 'yellow', `${pluralise(unchecked.count, 'file')} not checked`)]
      : []),
    ...listSample(unchecked, limit, ({ path, why }) => [span(path), span(` ${why}`, 'dim')]),
  ];
}

function buildResultItem(mark: string, tone: Tone, text: string): SectionItem {
  return { head: [span(`${mark} `, tone)], text: [span(text, tone)] };
}

function listSample<T>(
  { first, count }: Sample<T>,
  limit: number,
  formatItem: (item: T) => Line,
  { cut = false, indent = 2 } = {},
): SectionItem[] {
  // "And 1 more" would take as much room as the item itself, so the item is shown.
  const shown = first.slice(0, count === limit + 1 ? count : limit);
  const more = count > shown.length ? [[span(`and ${count - shown.length} more`, 'dim')]] : [];
  return [...shown.map(formatItem), ...more].map((text) => ({ head: [spacer(indent)], text, cut }));
}
