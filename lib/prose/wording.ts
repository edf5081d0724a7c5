// Formats the parts of a record, each as one printable line.

import type { Author, Content, EdgeType, Evidence, Ruling, Waiver } from '../domain/decision.js';
import { followedName, getOptionFate, type RejectedOption } from '../domain/decision.js';
import { EXAMPLE_SIDES, type Rule, type RuleExample, ruleText } from '../domain/rule.js';
import { capitalise, excerpt, formatNameList, pluralise, toOneLine } from './text.js';

export function authorText(by: Author | null): string {
  if (by === null) return 'its document';
  return toOneLine(by.agent ? `${by.agent} for ${by.name}` : by.name);
}

export function rulingText({ type, by, at, reason, signer }: Ruling): string {
  if (type === 'imported') return 'as stated in its document';
  const who = signer === null ? authorText(by) : `${toOneLine(signer)} (signed)`;
  return toOneLine(
    `${type} by ${who}${at ? ` on ${at.slice(0, 10)}` : ''}${reason ? `: ${reason}` : ''}`,
  );
}

const RULING_NAMES: Record<string, string> = {
  accepted: 'the acceptance',
  rejected: 'the rejection',
  deprecated: 'the deprecation',
  superseded: 'the supersession',
  waived: 'a waiver',
  revoked: 'the revocation of a waiver',
};

/** Returns a noun phrase for a ruling of this type, such as "the acceptance". */
export function nameRuling(type = ''): string {
  return RULING_NAMES[type] ?? 'a ruling';
}

export function formatRuleLine(rule: Rule): string {
  const { include_paths, exclude_paths, level, examples } = rule;
  const count = (examples?.breaks?.length ?? 0) + (examples?.passes?.length ?? 0);
  return formatRuleWithNotes(rule, [
    include_paths && `in ${include_paths.join(', ')}`,
    exclude_paths && `except ${exclude_paths.join(', ')}`,
    rule.in === 'code' && 'code only',
    ...listRuleLimits(rule),
    level === 'warn' && 'warns',
    count > 0 && pluralise(count, 'example'),
  ]);
}

export function formatExampleLines({ examples = {} }: Rule): string[] {
  return EXAMPLE_SIDES.flatMap((side) =>
    (examples[side] ?? []).map((example) => `  ${side}: ${exampleText(example)}`),
  );
}

export function exampleText(example: RuleExample): string {
  return excerpt(typeof example === 'string' ? example : `${example.path} ${example.content}`, 100);
}

/**
 * Formats a rule with its limits but without its paths, for places where the paths are known or
 * irrelevant.
 */
export function formatRuleWithLimits(rule: Rule): string {
  return formatRuleWithNotes(rule, listRuleLimits(rule));
}

/**
 * Lists the limits of a rule: the cases that it allows although its short form seems to forbid
 * them.
 */
export function listRuleLimits(rule: Rule): string[] {
  const { allow, exact, except, on, language, inside, not_inside } = rule;
  return [
    rule.kind === 'REQUIRE_LAYERS' && 'no layer may import one to its left',
    rule.kind === 'REQUIRE_CHANGE' && !rule.level && 'it warns at a commit, and blocks a push',
    rule.by && "only an agent's own edits; a generator may write there",
    rule.versions && `only versions ${rule.versions} are forbidden`,
    except && `other than ${except.join(', ')}`,
    exact && 'its submodules are allowed',
    allow && `${allow.join(' and ')} imports are allowed`,
    rule.in === 'manifest' && 'manifests only',
    on && 'new files only',
    language && `${language} only`,
    inside && `inside ${inside}`,
    not_inside && `not inside ${not_inside}`,
  ].filter((note) => typeof note === 'string');
}

function formatRuleWithNotes(rule: Rule, given: (string | false | undefined)[]): string {
  const notes = given.filter(Boolean);
  return toOneLine(ruleText(rule) + (notes.length > 0 ? ` (${notes.join('; ')})` : ''));
}

export function formatWaiverLine(waiver: Waiver): string {
  const { id, reason, by, revoked } = waiver;
  const term = revoked ? 'revoked' : formatWaiverEnd(waiver);
  return toOneLine(`${id} ${formatWaiverScope(waiver)}: ${reason} (by ${authorText(by)}, ${term})`);
}

/** Says what a waiver covers, such as "src/old/**" or "one change to src/a.js". */
export function formatWaiverScope({ paths, change }: Pick<Waiver, 'paths' | 'change'>): string {
  if (!change) return paths.map(exactText).join(', ');
  const files = [...new Set(change.flatMap(({ path }) => path ?? []))].map(exactText);
  const messages = change.flatMap(({ path, patches }) => (path === undefined ? patches : []));
  return [
    files.length > 0 && `one change to ${files.join(', ')}`,
    messages.length > 0 && pluralise(new Set(messages).size, 'commit message'),
  ]
    .filter(Boolean)
    .join(' and ');
}

export function formatWaiverEnd({ until, change }: Pick<Waiver, 'until' | 'change'>): string {
  if (until) return `until ${until}`;
  return change ? 'until it is merged' : 'no end date';
}

/** Formats exactly what a waiver grants. */
export function formatWaiverTerms(
  waiver: Pick<Waiver, 'paths' | 'change' | 'until' | 'reason'>,
): string {
  return `${formatWaiverScope(waiver)} (${formatWaiverEnd(waiver)}; ${waiver.reason})`;
}

/**
 * Formats each field as lines to compare. The values that the guard uses are shown exactly, so that
 * no change to them is invisible.
 */
export function formatFieldLines(
  content: Content,
  name: (id: string) => string,
): Record<string, string[]> {
  const lines = (text: string | null): string[] => text?.split('\n').filter(Boolean) ?? [];
  const exactRule = (rule: Rule): Rule => ({
    ...rule,
    value: exactText(rule.value),
    include_paths: rule.include_paths?.map(exactText),
    exclude_paths: rule.exclude_paths?.map(exactText),
    except: rule.except?.map(exactText),
    inside: rule.inside && exactText(rule.inside),
    not_inside: rule.not_inside && exactText(rule.not_inside),
  });
  return {
    Title: [content.title],
    Chosen: lines(content.chosen),
    Why: lines(content.rationale),
    Rejected: content.rejected.map((loser) =>
      optionText({ ...loser, option: formatOptionName(loser) }),
    ),
    Rules: content.rules.flatMap((rule) => [
      formatRuleLine(exactRule(rule)),
      ...formatExampleLines(rule),
    ]),
    Paths: content.paths.map(exactText),
    Edges: content.edges.map(({ type, to }) => `${edgeText(type)} ${name(to)}`),
    Constraints: content.constraints,
    Effects: content.consequences,
    Scope: content.scope,
    Refs: content.refs,
    Kind: [content.kind],
    Date: lines(content.date),
    Text: lines(content.body),
  };
}

/**
 * Quotes and escapes a text if it has invisible characters, or could be mistaken for the notes on
 * its line.
 */
export function exactText(text: string): string {
  const hidden = /[\p{C}\p{Default_Ignorable_Code_Point}]|[^\S ]| (?= )/gu;
  if (text.search(hidden) < 0 && !/^$|^[ "]| $| \(|[,;] /.test(text)) return text;
  return JSON.stringify(text).replace(
    hidden,
    (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`,
  );
}

/**
 * Returns the URL of the thread that a quote came from, or null unless it is a plain http or https
 * address.
 */
export function getThreadUrl({ url }: Evidence): string | null {
  const isWebPage = typeof url === 'string' && /^https?:\/\/[!-~]+$/i.test(url);
  return isWebPage && URL.canParse(url) ? url : null;
}

/** Returns a text such as "ada in #447". */
export function formatThreadLocation({ source, author }: Evidence): string {
  return toOneLine(typeof author === 'string' ? `${author} in ${source}` : source);
}

/** Says where a quote came from: a thread and its URL, a commit, or a file and its line. */
export function formatEvidenceLocation(evidence: Evidence): string {
  const { source, line, commit } = evidence;
  const address = getThreadUrl(evidence);
  if (address) return `${formatThreadLocation(evidence)} <${address}>`;
  return toOneLine(commit ? `commit ${commit.slice(0, 9)}` : `${source}${line ? `:${line}` : ''}`);
}

/** Says that a decision prescribes these files or code names, and that they are missing. */
export function driftText(names: string[]): string {
  return `It prescribes ${formatNameList(names)}, which the code does not have.`;
}

export function edgeText(type: EdgeType): string {
  return capitalise(type.replace('_', ' '));
}

export function optionText({ option, why }: RejectedOption): string {
  return why ? `${option}: ${why}` : option;
}

/** Returns a text such as "Rejected Redis: it needs a server". */
export function fateText(option: RejectedOption): string {
  return `${capitalise(getOptionFate(option))} ${optionText(option)}`;
}

/** Returns an option's name, followed by its fate unless it was simply rejected. */
export function formatOptionName(option: RejectedOption): string {
  const fate = getOptionFate(option);
  return fate === 'rejected' ? option.option : `${option.option} (${fate})`;
}

/**
 * Says how to replace the decision with this id or label. A followed decision can be replaced only
 * in its own repository.
 */
export function explainHowToReplace(ref: string): string {
  const name = followedName(ref);
  if (name !== null) return `propose a successor in the repository followed as ${name}`;
  return `git decide propose --supersedes ${ref} --title "..." --chosen "..."`;
}

/**
 * Returns the instruction that tells agents to check first, so that it has the same words
 * everywhere. `how` names a tool or a command.
 */
export function formatCheckFirst(how: string): string {
  return `Before a new feature, option, dependency or approach, name it as a maintainer would and check it with ${how}. Read what fits, and tell the person what was turned down.`;
}

export const CHECK_FIRST = formatCheckFirst('`check_decided` or `git decide check "TOPIC"`');
