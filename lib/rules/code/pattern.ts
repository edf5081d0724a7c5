import type { Rule } from '../../domain/rule.js';
import { distinctBy } from '../../system/lists.js';
import { blankExtents, type Extent, getExtent, type SyntaxNode } from '../syntax/nodes.js';
import { parseSource } from '../syntax/parser.js';
import type { Goal } from './compare.js';
import type { Grammar } from './dialects.js';
import { METAVARIABLE } from './literals.js';
import { type Shape, toShape } from './shape.js';
import { type CodeTemplate, SURROUNDINGS } from './surroundings.js';

/** The readings of a rule's `value`, `inside` and `not_inside`. */
export interface CodeMatcher {
  own: Goal[];
  within: Goal[] | undefined;
  without: Goal[] | undefined;
}

/**
 * The offset at which a pattern fails to parse. `at` is null if the pattern is several pieces of
 * code.
 */
export interface ParseFailure {
  at: number | null;
}

const ONLY_METAVARIABLE = /^[$µ]{1,3}[A-Z_\d]*$/;
const HOLE = /^(?:(\$\$\$(?:[A-Z_][A-Z_\d]*)?)[,;]?|\$\$?[A-Z_][A-Z_\d]*)$/;
/** A `$$$` that is an item of a list or a body, with the separator that goes with it. */
const LIST_HOLE = new RegExp(
  [
    /(?<=[([{,]\s*)\$\$\$\w*\s*,/,
    /,\s*\$\$\$\w*(?=\s*[)\]}])/,
    /(?<=[{};]\s*)\$\$\$\w*(?:\s*;|(?=\s*}|\s+[\w$@#]))/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);

const readings = new Map<string, Goal[] | null>();

/** Returns the matcher for `rule`, or null if one of its patterns does not parse in this grammar. */
export function buildRuleMatcher(rule: Rule, grammar: Grammar): CodeMatcher | null {
  const { value, inside, not_inside } = rule;
  const own = readPattern(value, grammar);
  const within = own && inside ? readPattern(inside, grammar) : undefined;
  const without = own && not_inside ? readPattern(not_inside, grammar) : undefined;
  // A .ts file has no JSX for a match to be inside.
  const isJsxOnly =
    grammar === 'TypeScript' && without === null && readPattern(not_inside ?? '', 'Tsx');
  if (!own || within === null || (without === null && !isJsxOnly)) return null;
  return { own, within, without: without ?? undefined };
}

/**
 * Returns null if `pattern` parses in this grammar, and otherwise the furthest offset that parsing
 * reached.
 */
export function findParseFailure(pattern: string, grammar: Grammar): ParseFailure | null {
  if (readPattern(pattern, grammar)) return null;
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

/**
 * A grammar may take no bare name where a `$$$` stands, as among Java's parameters or in a Python
 * dictionary. So a pattern is also parsed with gaps in their place.
 */
function readPattern(pattern: string, grammar: Grammar): Goal[] | null {
  const key = `${grammar} ${pattern}`;
  if (!readings.has(key)) {
    const code = stripSemicolon(pattern);
    const gaps = [...code.matchAll(LIST_HOLE)].map(
      ({ 0: text, index }): Extent => [index, index + text.length],
    );
    const goals = listPatternReadings(code, grammar, []);
    if (gaps.length > 0) goals.push(...listPatternReadings(code, grammar, gaps));
    const distinct = distinctBy(goals, (goal) => JSON.stringify(goal));
    readings.set(key, distinct.length > 0 ? distinct : null);
  }
  return readings.get(key) ?? null;
}

/** Drops a final semicolon, with which a call would match only where it is a whole statement. */
function stripSemicolon(pattern: string): string {
  return pattern.trim().replace(/\s*;$/, '');
}

function listPatternReadings(pattern: string, grammar: Grammar, gaps: Extent[]): Goal[] {
  const { usual, rare } = SURROUNDINGS[grammar];
  for (const templates of [usual, rare]) {
    const goals = templates
      .map((template) => parseInTemplate(template, pattern, grammar, gaps))
      .filter((result) => 'kind' in result);
    if (goals.length > 0) return goals;
  }
  return [];
}

function parseInTemplate(
  [code, kind]: CodeTemplate,
  pattern: string,
  grammar: Grammar,
  gaps: Extent[] = [],
): Goal | ParseFailure {
  const [head = '', tail = ''] = code.split('…');
  const { dollar } = SURROUNDINGS[grammar];
  const parsed = blankExtents(pattern, gaps).replace(METAVARIABLE, (name) =>
    name.split('$').join(dollar),
  );
  const root = parseSource(grammar, head + parsed + tail);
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
  if (!isFirst || selector !== (kind ?? selector)) return { at: 0 };
  const unplaced = gaps.map(([from, to]): Extent => [from + head.length, to + head.length]);
  const goal = toGoal(toShape(node), head + pattern + tail, unplaced);
  return unplaced.length === 0 ? goal : { at: 0 };
}

/** Builds the goal for a node of `source`. Each gap that it puts back is taken off `gaps`. */
function toGoal({ kind, parts, extent }: Shape, source: string, gaps: Extent[]): Goal {
  const text = source.slice(...extent);
  const hole = toHole(text);
  if (hole) return hole;
  // Without its commas, a tuple would be any code in brackets, and a macro's arguments any tokens.
  const isList = kind !== 'parenthesized_expression' && kind !== 'token_tree';
  const goals: Goal[] = [];
  let [done] = extent;
  for (const part of parts) {
    while (isList && gaps[0] && gaps[0][0] >= done && gaps[0][0] < part.extent[0]) {
      const gap = source.slice(...(gaps.shift() as Extent));
      goals.push(toHole(gap.replace(/[\s,;]/g, '')) ?? { kind, text: gap, parts: [] });
    }
    // Go ends a statement with a token for the line break.
    if (part.text !== '' && part.kind !== '\n') goals.push(toGoal(part, source, gaps));
    [, done] = part.extent;
  }
  return { kind, text, parts: goals };
}

/** A metavariable with no name, or one that starts with `_`, may be other code each time. */
function toHole(text: string): Goal | undefined {
  const [single, many] = HOLE.exec(text.replace(/\n\s*$/, '')) ?? [];
  const name = many ?? single;
  if (name === undefined) return undefined;
  return { kind: many ? '$$$' : '$', text: /^\$+(?:_|$)/.test(name) ? '' : name, parts: [] };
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
