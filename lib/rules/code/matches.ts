import type { Rule } from '../../domain/rule.js';
import { distinctBy } from '../../system/lists.js';
import type { FileVersion } from '../engine/file-version.js';
import type { Occurrence } from '../engine/occurrences.js';
import { sourceOf } from '../engine/source.js';
import { scriptsOnly } from '../languages/javascript.js';
import { blanked, type Extent, extentOf, nodesOf, type SyntaxNode } from '../syntax/nodes.js';
import { CannotCheck } from '../unchecked.js';
import { keyWords } from '../words.js';
import { COMPONENT_FILE, type Dialect, type Grammar } from './dialects.js';
import { literalWords } from './literals.js';
import { matcherFor } from './pattern.js';

const MACRO_DEPTH = 4;

export interface CodeMatches {
  occurrences: Occurrence[];
  /** The reason why there may be more matches, if there is one. */
  doubt: CannotCheck | undefined;
}

/** Returns the places where `file` matches the code pattern of `rule`. */
export async function matchesIn(
  file: FileVersion,
  rule: Rule,
  { grammar }: Dialect,
): Promise<CodeMatches> {
  const matcher = matcherFor(rule, grammar);
  if (!matcher) return { occurrences: [], doubt: undefined };
  const words = literalWords(rule.value);
  const hasAllWords = (text: string): boolean => {
    const present = new Set(keyWords(text));
    return words.every((word) => present.has(word));
  };
  const code = COMPONENT_FILE.test(file.path) ? scriptsOnly(file.text) : file.text;
  const root = await sourceOf(file).syntax(grammar, code);
  const find = (tree: SyntaxNode): Extent[] => tree.findAll({ rule: matcher }).map(extentOf);
  const extents = find(root);
  const comments = commentsInExpressions(root, grammar, rule);
  if (comments.length > 0)
    extents.push(...find(await sourceOf(file).syntax(grammar, blanked(code, comments))));
  if (grammar === 'rust') extents.push(...(await inMacros(file, find, hasAllWords)));
  const mayHideMatch = (node: SyntaxNode): boolean => {
    const extent = linesAround(code, extentOf(node));
    return hasAllWords(code.slice(...extent)) && !extents.some((match) => overlaps(match, extent));
  };
  const markup =
    code === file.text
      ? ''
      : file.text.replace(/\w/g, (character, index) =>
          code[index] === character ? ' ' : character,
        );
  const occurrences = distinctBy(extents, String).map((extent) =>
    occurrenceAt(file, extent, rule.value),
  );
  let doubt: CannotCheck | undefined;
  if (nodesOf(root, 'ERROR').some(mayHideMatch)) {
    doubt = new CannotCheck('syntax', 'it has a syntax error where the pattern may match');
  } else if (markup !== '' && hasAllWords(markup)) {
    doubt = new CannotCheck('language', 'the pattern may match in its template, which is not read');
  }
  return { occurrences, doubt };
}

/**
 * Places a match of a pattern such as `$X.unwrap()` at the call, because the match may start many
 * lines above it.
 */
function occurrenceAt(file: FileVersion, [start, end]: Extent, pattern: string): Occurrence {
  const context = file.text.slice(start, end);
  const [, member] = /^\$\w+\.(\w+)/.exec(pattern) ?? [];
  const offset = member ? Math.max(context.lastIndexOf(`.${member}`), 0) : 0;
  return { ...file.lineAt(start + offset), key: '', context };
}

/**
 * Finds comments inside expressions. A comment before the `true` would keep `f(true)` from
 * matching.
 */
function commentsInExpressions(root: SyntaxNode, grammar: Grammar, rule: Rule): Extent[] {
  const words = literalWords([rule.value, rule.inside, rule.not_inside].join('\n'));
  const mayBeInPattern = (node: SyntaxNode | null): boolean => {
    const nodeWords = keyWords(node?.text() ?? '');
    return nodeWords.length === 0 || nodeWords.some((word) => words.includes(word));
  };
  const hasTwoCommentKinds = grammar === 'rust' || grammar === 'java';
  return nodesOf(root, ...(hasTwoCommentKinds ? ['line_comment', 'block_comment'] : ['comment']))
    .filter((node) => /argument|parameter|binary|_operator$/.test(String(node.parent()?.kind())))
    .filter((node) => mayBeInPattern(node.next()))
    .map(extentOf);
}

/**
 * Rust's grammar does not parse a macro's arguments, so they are parsed again as a call's
 * arguments.
 */
async function inMacros(
  file: FileVersion,
  find: (tree: SyntaxNode) => Extent[],
  hasAllWords: (text: string) => boolean,
): Promise<Extent[]> {
  const extents: Extent[] = [];
  let { text } = file;
  for (let depth = 0; depth < MACRO_DEPTH; depth++) {
    const bodies = macroBodies(await sourceOf(file).syntax('rust', text)).filter((body) =>
      hasAllWords(text.slice(...body)),
    );
    if (bodies.length === 0) break;
    text = asCalls(text, bodies);
    const found = find(await sourceOf(file).syntax('rust', text));
    extents.push(...found.filter((match) => bodies.some((body) => isWithin(match, body))));
  }
  return extents;
}

/** Returns the extent of each macro invocation, from its `!` to its closing bracket. */
function macroBodies(root: SyntaxNode): Extent[] {
  return nodesOf(root, 'macro_invocation').flatMap((node): Extent[] => {
    const bang = node.children().find((child) => child.kind() === '!');
    return bang ? [[extentOf(bang)[0], extentOf(node)[1]]] : [];
  });
}

/** Rewrites `vec![a]` as `vec_(a)`, which keeps every offset. */
function asCalls(text: string, bodies: Extent[]): string {
  let result = '';
  let done = 0;
  for (const [start, end] of bodies) {
    const body = text.slice(start + 1, end - 1).replace(/[([{]/, '(');
    result += `${text.slice(done, start)}_${body})`;
    done = end;
  }
  return result + text.slice(done);
}

function linesAround(text: string, [start, end]: Extent): Extent {
  const last = text.indexOf('\n', end);
  return [text.lastIndexOf('\n', start) + 1, last < 0 ? text.length : last];
}

function isWithin(inner: Extent, outer: Extent): boolean {
  return inner[0] > outer[0] && inner[1] < outer[1];
}

function overlaps(a: Extent, b: Extent): boolean {
  return a[0] < b[1] && b[0] < a[1];
}
