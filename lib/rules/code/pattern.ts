import type { NapiConfig } from '@ast-grep/napi';
import type { Rule } from '../../domain/rule.js';
import { getExtent, type SyntaxNode } from '../syntax/nodes.js';
import { parseSource } from '../syntax/parser.js';
import type { Grammar } from './dialects.js';
import { METAVARIABLE } from './literals.js';
import { type CodeTemplate, SURROUNDINGS } from './surroundings.js';

type Matcher = NapiConfig['rule'];

/**
 * The offset at which a pattern fails to parse. `at` is null if the pattern is several pieces of
 * code.
 */
export interface ParseFailure {
  at: number | null;
}

/** One way to read a pattern: the first node of the kind `selector` in the code `context`. */
interface PatternReading {
  context: string;
  selector: string;
}

const ONLY_METAVARIABLE = /^[$µ]{1,3}[A-Z_\d]*$/;
const PLAIN_STRING = /"([^"'\\\n]*)"|'([^"'\\\n]*)'/g;

const matchers = new Map<string, Matcher | null>();

/**
 * Returns the ast-grep matcher for `rule`, or null if one of its patterns does not parse in this
 * grammar.
 */
export function buildRuleMatcher(rule: Rule, grammar: Grammar): Matcher | null {
  const { value, inside, not_inside } = rule;
  const own = getPatternMatcher(value, grammar);
  const within = own && inside ? getPatternMatcher(inside, grammar) : undefined;
  const without = own && not_inside ? getPatternMatcher(not_inside, grammar) : undefined;
  // A .ts file has no JSX for a match to be inside.
  const isJsxOnly =
    grammar === 'TypeScript' && without === null && getPatternMatcher(not_inside ?? '', 'Tsx');
  if (!own || within === null || (without === null && !isJsxOnly)) return null;
  return {
    ...own,
    ...(within && { inside: { ...within, stopBy: 'end' } }),
    ...(without && { not: { inside: { ...without, stopBy: 'end' } } }),
  };
}

/**
 * Returns null if `pattern` parses in this grammar, and otherwise the furthest offset that parsing
 * reached.
 */
export function findParseFailure(pattern: string, grammar: Grammar): ParseFailure | null {
  if (getPatternMatcher(pattern, grammar)) return null;
  // Only plain templates are tried. The others could complete a broken pattern, and so hide where
  // it fails.
  const plain = SURROUNDINGS[grammar].usual.filter(
    ([code, kind]) => !kind && /…(?:$|;|\n)/.test(code),
  );
  const offsets = plain.flatMap((template) => {
    const found = parseInTemplate(template, stripSemicolon(pattern), grammar);
    return 'at' in found ? [found.at] : [];
  });
  return { at: offsets.includes(null) ? null : Math.max(0, ...(offsets as number[])) };
}

function getPatternMatcher(pattern: string, grammar: Grammar): Matcher | null {
  const key = `${grammar} ${pattern}`;
  if (!matchers.has(key)) {
    const readings = listQuoteVariants(stripSemicolon(pattern), grammar).flatMap((variant) =>
      listPatternReadings(variant, grammar),
    );
    matchers.set(
      key,
      readings.length > 0 ? { any: readings.map((reading) => ({ pattern: reading })) } : null,
    );
  }
  return matchers.get(key) ?? null;
}

/** Drops a final semicolon, with which a call would match only where it is a whole statement. */
function stripSemicolon(pattern: string): string {
  return pattern.trim().replace(/\s*;$/, '');
}

function listQuoteVariants(pattern: string, grammar: Grammar): string[] {
  const quotes = SURROUNDINGS[grammar].eitherQuote ? ['"', "'"] : [];
  const requoted = quotes.map((quote) => pattern.replace(PLAIN_STRING, `${quote}$1$2${quote}`));
  return [...new Set([pattern, ...requoted])];
}

function listPatternReadings(pattern: string, grammar: Grammar): PatternReading[] {
  const { usual, rare } = SURROUNDINGS[grammar];
  for (const templates of [usual, rare]) {
    const readings = templates
      .map((template) => parseInTemplate(template, pattern, grammar))
      .filter((result) => 'selector' in result);
    if (readings.length > 0) return readings;
  }
  return [];
}

function parseInTemplate(
  [code, kind]: CodeTemplate,
  pattern: string,
  grammar: Grammar,
): PatternReading | ParseFailure {
  const [head = '', tail = ''] = code.split('…');
  const context = head + pattern + tail;
  const { dollar } = SURROUNDINGS[grammar];
  const root = parseSource(
    grammar,
    context.replace(METAVARIABLE, (name) => name.split('$').join(dollar)),
  );
  const fault = findFirstErrorOffset(root);
  if (fault !== undefined)
    return { at: Math.min(Math.max(fault - head.length, 0), pattern.length) };
  const end = head.length + pattern.length;
  const node =
    findSpanningNode(root, head.length, end) ??
    (tail[0] === ';' && findSpanningNode(root, head.length, end + 1));
  if (!node) {
    const isConstrained = kind || (head !== '' && !head.endsWith('\n'));
    return { at: isConstrained ? 0 : null };
  }
  const selector = String(node.kind());
  const isFirst = root.find({ rule: { kind: selector } })?.id() === node.id();
  return isFirst && selector === (kind ?? selector) ? { context, selector } : { at: 0 };
}

/**
 * Returns the offset of the first text that the parser skipped, or of the first token that it
 * inserted.
 */
function findFirstErrorOffset(node: SyntaxNode): number | undefined {
  if (ONLY_METAVARIABLE.test(node.text())) return undefined;
  const [start, end] = getExtent(node);
  if (start === end) return start;
  for (const child of node.children()) {
    const fault = findFirstErrorOffset(child);
    if (fault !== undefined) return fault;
  }
  if (node.kind() !== 'ERROR') return undefined;
  // An ERROR node ends with the token at which the parser stopped.
  return getExtent(node.children().at(-1) ?? node)[0];
}

/** Returns the innermost named node below `parent` that spans exactly `start` to `end`. */
function findSpanningNode(parent: SyntaxNode, start: number, end: number): SyntaxNode | undefined {
  for (const child of parent.children().filter((node) => node.isNamed())) {
    const [from, to] = getExtent(child);
    if (from > start || to < end) continue;
    return (
      findSpanningNode(child, start, end) ?? (from === start && to === end ? child : undefined)
    );
  }
  return undefined;
}
