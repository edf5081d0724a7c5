// The parts of a record, each as one printable line.

import type { Author, Content, EdgeType, Evidence, Ruling, Waiver } from '../domain/decision.js';
import { fateOf, followedName, type RejectedOption } from '../domain/decision.js';
import { EXAMPLE_SIDES, type Rule, type RuleExample, ruleText } from '../domain/rule.js';
import { capitalised, excerpt, oneLine, plural } from './text.js';

export function authorText(by: Author | null): string {
  if (by === null) return 'its document';
  return oneLine(by.agent ? `${by.agent} for ${by.name}` : by.name);
}

export function rulingText({ type, by, at, reason, signer }: Ruling): string {
  if (type === 'imported') return 'as its document states';
  const who = signer === null ? authorText(by) : `${oneLine(signer)} (signed)`;
  return oneLine(
    `${type} by ${who}${at ? ` on ${at.slice(0, 10)}` : ''}${reason ? `: ${reason}` : ''}`,
  );
}

export function ruleLine(rule: Rule): string {
  const { include_paths, exclude_paths, level, examples } = rule;
  const count = (examples?.breaks?.length ?? 0) + (examples?.passes?.length ?? 0);
  return withNotes(rule, [
    include_paths && `in ${include_paths.join(', ')}`,
    exclude_paths && `except ${exclude_paths.join(', ')}`,
    rule.in === 'code' && 'code only',
    ...limitsOf(rule),
    level === 'warn' && 'warns',
    count > 0 && plural(count, 'example'),
  ]);
}

export function exampleLines({ examples = {} }: Rule): string[] {
  return EXAMPLE_SIDES.flatMap((side) =>
    (examples[side] ?? []).map((one) => `  ${side}: ${exampleText(one)}`),
  );
}

export function exampleText(example: RuleExample): string {
  return excerpt(typeof example === 'string' ? example : `${example.path} ${example.content}`, 100);
}

/** A rule with what passes it, for a place where its paths are known or beside the point. */
export function ruleTerms(rule: Rule): string {
  return withNotes(rule, limitsOf(rule));
}

/** What a rule lets pass that its short form would seem to forbid. */
export function limitsOf(rule: Rule): string[] {
  const { allow, exact, except, on, language, inside, not_inside } = rule;
  return [
    except && `other than ${except.join(', ')}`,
    exact && 'not what is under it',
    allow && `${allow.join(' and ')} imports pass`,
    rule.in === 'manifest' && 'manifests only',
    on && 'new files only',
    language && `${language} only`,
    inside && `inside ${inside}`,
    not_inside && `not inside ${not_inside}`,
  ].filter((note) => typeof note === 'string');
}

function withNotes(rule: Rule, given: (string | false | undefined)[]): string {
  const notes = given.filter(Boolean);
  return oneLine(ruleText(rule) + (notes.length > 0 ? ` (${notes.join('; ')})` : ''));
}

export function waiverLine({ id, paths, reason, by, until, revoked }: Waiver): string {
  const term = revoked ? ', revoked' : until ? `, until ${until}` : '';
  return oneLine(`${id} ${paths.join(', ')}: ${reason} (by ${authorText(by)}${term})`);
}

/** What a waiver grants, exactly. */
export function waiverTerms({
  paths,
  until,
  reason,
}: Pick<Waiver, 'paths' | 'until' | 'reason'>): string {
  return `${paths.map(exactText).join(', ')} (${until ? `until ${until}` : 'no end'}; ${reason})`;
}

/** Each field as lines to compare. What the guard goes by is exact, so that a change cannot hide. */
export function fieldLines(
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
    Rejected: content.rejected.map((one) => optionText({ ...one, option: markedName(one) })),
    Rules: content.rules.flatMap((rule) => [ruleLine(exactRule(rule)), ...exampleLines(rule)]),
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

/** Quoted and escaped where it has characters that do not show, or could pass for a line's own notes. */
export function exactText(text: string): string {
  const hidden = /[\p{C}\p{Default_Ignorable_Code_Point}]|[^\S ]| (?= )/gu;
  if (text.search(hidden) < 0 && !/^$|^[ "]| $| \(|[,;] /.test(text)) return text;
  return JSON.stringify(text).replace(hidden, (one) => `\\u{${one.codePointAt(0)?.toString(16)}}`);
}

/** The page of the thread that holds a quote. Null unless it is a plain http or https address. */
export function threadAddress({ url }: Evidence): string | null {
  const isWebPage = typeof url === 'string' && /^https?:\/\/[!-~]+$/i.test(url);
  return isWebPage && URL.canParse(url) ? url : null;
}

/** As "ada in #447". */
export function threadPlace({ source, author }: Evidence): string {
  return oneLine(typeof author === 'string' ? `${author} in ${source}` : source);
}

/** Where a quote stands: a thread and its page, a commit, or a file and its line. */
export function evidencePlace(evidence: Evidence): string {
  const { source, line, commit } = evidence;
  const address = threadAddress(evidence);
  if (address) return `${threadPlace(evidence)} <${address}>`;
  return oneLine(commit ? `commit ${commit.slice(0, 9)}` : `${source}${line ? `:${line}` : ''}`);
}

export function edgeText(type: EdgeType): string {
  return capitalised(type.replace('_', ' '));
}

export function optionText({ option, why }: RejectedOption): string {
  return why ? `${option}: ${why}` : option;
}

/** As "Rejected Redis: it needs a server". */
export function fateText(option: RejectedOption): string {
  return `${capitalised(fateOf(option))} ${optionText(option)}`;
}

/** An option's name, and its fate where that is not plain rejection. */
export function markedName(option: RejectedOption): string {
  const fate = fateOf(option);
  return fate === 'rejected' ? option.option : `${option.option} (${fate})`;
}

/** How to replace the decision with this id or label. A followed one can be replaced only at its source. */
export function waysToChange(ref: string): string {
  const name = followedName(ref);
  if (name !== null) return `propose a successor in the repository followed as ${name}`;
  return `git decide propose --supersedes ${ref} --title "..." --chosen "..."`;
}

/** The standing order to agents, in the same words wherever it is given. `how` names a tool or a command. */
export function checkFirstOrder(how: string): string {
  return `Before a new feature, option, dependency or approach, name it as a maintainer would and check it with ${how}. Read what fits, and tell the person what was turned down.`;
}

export const CHECK_FIRST = checkFirstOrder('`check_decided` or `git decide check "TOPIC"`');
