// Builds the other spellings of a witness, which a rule should judge as it judges the witness.

import type { Rule } from '../../domain/rule.js';
import type { Grammar } from '../code/dialects.js';
import { CALL } from '../code/spellings.js';
import { parseModuleName } from '../languages.js';
import { findNodes, getExtent, type SyntaxNode } from '../syntax/nodes.js';
import { parseSource } from '../syntax/parser.js';
import { buildCodeTexts, FILLERS, fillNameForm, findRuleGrammar } from './witnesses.js';

/** A file's text, and others that mean the same to the rule. */
interface Variants {
  plain: string;
  listOthers(): string[];
}

/** The spellings of a call. `$1` is all before its name, `$2` the name, and `$3` its arguments. */
const SCRIPT_CALLS = ['$1$2<T>($3)', '$1$2?.($3)', '$1$2!($3)'];
const CALLS: Record<Grammar, string[]> = {
  TypeScript: SCRIPT_CALLS,
  Tsx: SCRIPT_CALLS,
  python: [],
  go: ['$1$2[T]($3)'],
  rust: ['$1$2::<T>($3)'],
  java: ['$1<T>$2($3)', '$1$2<T>($3)'],
};
const CALL_TEXT = /^([^(]*?)(\w+)\((.*)\)$/s;

/** How a file imports a whole module, and one member of it. */
const MEMBER_IMPORTS: [files: RegExp, whole: string, member: string][] = [
  [/\.[cm]?[jt]sx?$/i, 'import "NAME";', 'import { zq } from "NAME";'],
  [/\.py$/, 'import DOTTED', 'from DOTTED import zq'],
  [/\.rs$/, 'use COLONED;', 'use COLONED::zq;'],
  [/\.java$/, 'import DOTTED.*;', 'import DOTTED.Zq;'],
];

/**
 * Yields each code witness, beside those with no item or two for each `$$$`, and those with its
 * call spelt in another way. Only code that parses is yielded.
 */
export function* generateCodeVariants(rule: Rule, path: string): Generator<Variants> {
  const grammar = findRuleGrammar(rule, path);
  if (!grammar) return;
  const parses = (text: string): boolean => isSound(parseSource(grammar, text));
  // Where a `$$$` is not in a list, a comma would make other code.
  const isList = /[([,]\s*\$\$\$\w*\s*[)\],]/.test(rule.value);
  const lengths = ['', 'x', ...(isList ? ['x, x'] : [])];
  for (const [single, many] of FILLERS) {
    for (const [index, plain] of buildCodeTexts(rule, grammar, [single, many]).entries()) {
      const resize = (items: string): string =>
        buildCodeTexts(rule, grammar, [single, items])[index] ?? plain;
      const listOthers = (): string[] =>
        [...new Set([...lengths.map(resize), ...respellCall(plain, grammar)])].filter(parses);
      if (parses(plain)) yield { plain, listOthers };
    }
  }
}

/** Returns an import of each module that the rule excepts, beside an import of one of its members. */
export function listExceptedImports(
  { except = [] }: Rule,
  path: string,
): { whole: string; member: string }[] {
  return MEMBER_IMPORTS.filter(([files]) => files.test(path)).flatMap(([, whole, member]) =>
    except.map((value) => {
      const name = parseModuleName(value).module.replace(/\*+$/, 'zq');
      return { whole: fillNameForm(whole, name), member: fillNameForm(member, name) };
    }),
  );
}

function respellCall(text: string, grammar: Grammar): string[] {
  const call = findCall(parseSource(grammar, text));
  if (!call) return [];
  const [start, end] = getExtent(call);
  const forms = [...CALLS[grammar], ...(/[^\s,(]\)$/.test(call.text()) ? ['$1$2($3,)'] : [])];
  const isNew = call.kind() === 'new_expression';
  return forms
    .filter((form) => !isNew || !/[?!]/.test(form))
    .map((form) => text.slice(0, start) + call.text().replace(CALL_TEXT, form) + text.slice(end));
}

/** Returns the innermost of the first calls by name. */
function findCall(node: SyntaxNode): SyntaxNode | undefined {
  const inner = node.children().map(findCall).find(Boolean);
  return (
    inner ?? (CALL.test(String(node.kind())) && CALL_TEXT.test(node.text()) ? node : undefined)
  );
}

function isSound(root: SyntaxNode): boolean {
  const isMissing = (node: SyntaxNode): boolean =>
    node.text() === '' || node.children().some(isMissing);
  return findNodes(root, 'ERROR').length === 0 && !isMissing(root);
}
