import type { Rule } from '../../domain/rule.js';
import { distinctBy } from '../../system/lists.js';
import type { FileVersion } from '../engine/file-version.js';
import type { Occurrence } from '../engine/occurrences.js';
import { getSource } from '../engine/source.js';
import { blankOutsideScripts } from '../languages/javascript.js';
import {
  type Extent,
  findNodes,
  getExtent,
  hasSyntaxError,
  type SyntaxNode,
} from '../syntax/nodes.js';
import { CannotCheck } from '../unchecked.js';
import { splitKeyWords } from '../words.js';
import { findAnchors } from './anchors.js';
import { COMPONENT_FILE, type Dialect } from './dialects.js';
import { listLiteralWords } from './literals.js';
import { buildRuleMatcher } from './pattern.js';
import { searchTree } from './search.js';

const MAX_MACRO_DEPTH = 4;

interface Search {
  rule: Rule;
  extents: Extent[];
  /** True if a macro's arguments did not parse, which may have hidden a match. */
  mayLack: boolean;
}

/** The two sides of a change often have the same excerpt, which is then searched once. */
const lastSearches = new WeakMap<FileVersion, Search>();

export interface CodeMatches {
  occurrences: Occurrence[];
  /** The reason why there may be more matches, if there is one. */
  doubt: CannotCheck | undefined;
}

/** Returns the places where `file` matches the code pattern of `rule`. */
export async function findCodeMatches(
  file: FileVersion,
  rule: Rule,
  { grammar }: Dialect,
): Promise<CodeMatches> {
  const matcher = buildRuleMatcher(rule, grammar);
  if (!matcher) return { occurrences: [], doubt: undefined };
  const words = listLiteralWords(rule.value);
  const hasAllWords = (text: string): boolean => {
    const present = new Set(splitKeyWords(text));
    return words.every((word) => present.has(word));
  };
  const find = (tree: SyntaxNode): Extent[] => searchTree(tree, matcher);
  const search = async (version: FileVersion, text: string): Promise<Search> => {
    const last = lastSearches.get(version);
    if (last?.rule === rule) return last;
    const extents = find(await getSource(version).syntax(grammar, text));
    const macros = grammar === 'rust' ? await findInMacros(version, find, hasAllWords) : undefined;
    const result = {
      rule,
      extents: extents.concat(macros?.extents ?? []),
      mayLack: !!macros?.mayLack,
    };
    lastSearches.set(version, result);
    return result;
  };
  const toOccurrences = (extents: Extent[]): Occurrence[] =>
    distinctBy(extents, String).map((extent) => toOccurrence(file, extent, rule.value));

  const excerpt = await getSource(file).excerpt((inCode) => findAnchors(inCode, matcher));
  const quick = excerpt && (await search(excerpt.file, excerpt.file.text));
  if (quick && !quick.mayLack) {
    const { locate } = excerpt;
    const located = quick.extents.map(
      ([start, end]): Extent => [locate(start), locate(end - 1) + 1],
    );
    return { occurrences: toOccurrences(located), doubt: undefined };
  }

  const code = COMPONENT_FILE.test(file.path) ? blankOutsideScripts(file.text) : file.text;
  const root = await getSource(file).syntax(grammar, code);
  const { extents } = await search(file, code);
  const mayHideMatch = (node: SyntaxNode): boolean => {
    const extent = widenToLines(code, getExtent(node));
    return hasAllWords(code.slice(...extent)) && !extents.some((match) => overlaps(match, extent));
  };
  const markup =
    code === file.text
      ? ''
      : file.text.replace(/\w/g, (character, index) =>
          code[index] === character ? ' ' : character,
        );
  let doubt: CannotCheck | undefined;
  if (findNodes(root, 'ERROR').some(mayHideMatch)) {
    doubt = new CannotCheck('syntax', 'it has a syntax error where the pattern may match');
  } else if (markup !== '' && hasAllWords(markup)) {
    doubt = new CannotCheck('language', 'the pattern may match in its template, which is not read');
  }
  return { occurrences: toOccurrences(extents), doubt };
}

/**
 * Places a match of a pattern such as `$X.unwrap()` at the call, because the match may start many
 * lines above it.
 */
function toOccurrence(file: FileVersion, [start, end]: Extent, pattern: string): Occurrence {
  const context = file.text.slice(start, end);
  const [, member] = /^\$\w+\.(\w+)/.exec(pattern) ?? [];
  const offset = member ? Math.max(context.lastIndexOf(`.${member}`), 0) : 0;
  return { ...file.findLine(start + offset), key: '', context };
}

/**
 * Rust's grammar does not parse a macro's arguments, so they are parsed again as a call's
 * arguments.
 */
async function findInMacros(
  file: FileVersion,
  find: (tree: SyntaxNode) => Extent[],
  hasAllWords: (text: string) => boolean,
): Promise<Omit<Search, 'rule'>> {
  const extents: Extent[] = [];
  let mayLack = false;
  let { text } = file;
  for (let depth = 0; depth < MAX_MACRO_DEPTH; depth++) {
    const bodies = listMacroBodies(await getSource(file).syntax('rust', text)).filter((body) =>
      hasAllWords(text.slice(...body)),
    );
    if (bodies.length === 0) break;
    text = rewriteMacrosAsCalls(text, bodies);
    const root = await getSource(file).syntax('rust', text);
    const found = find(root);
    mayLack ||=
      bodies.some((body) => !found.some((match) => overlaps(match, body))) && hasSyntaxError(root);
    extents.push(...found.filter((match) => bodies.some((body) => isWithin(match, body))));
  }
  return { extents, mayLack };
}

/** Returns the extent of each macro invocation, from its `!` to its closing bracket. */
function listMacroBodies(root: SyntaxNode): Extent[] {
  return findNodes(root, 'macro_invocation').flatMap((node): Extent[] => {
    const bang = node.children().find((child) => child.kind() === '!');
    return bang ? [[getExtent(bang)[0], getExtent(node)[1]]] : [];
  });
}

/** Rewrites `vec![a]` as `vec_(a)`, which keeps every offset. */
function rewriteMacrosAsCalls(text: string, bodies: Extent[]): string {
  let result = '';
  let done = 0;
  for (const [start, end] of bodies) {
    const body = text.slice(start + 1, end - 1).replace(/[([{]/, '(');
    result += `${text.slice(done, start)}_${body})`;
    done = end;
  }
  return result + text.slice(done);
}

function widenToLines(text: string, [start, end]: Extent): Extent {
  const last = text.indexOf('\n', end);
  return [text.lastIndexOf('\n', start) + 1, last < 0 ? text.length : last];
}

function isWithin(inner: Extent, outer: Extent): boolean {
  return inner[0] > outer[0] && inner[1] < outer[1];
}

function overlaps(a: Extent, b: Extent): boolean {
  return a[0] < b[1] && b[0] < a[1];
}
