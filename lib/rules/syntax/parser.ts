import { createRequire } from 'node:module';
import type * as AstGrep from '@ast-grep/napi';
import { runChild } from '../../system/child.js';
import { groupBy } from '../../system/lists.js';
import type { Grammar } from '../code/dialects.js';
import { LANGUAGES } from '../languages.js';
import { CannotCheck } from '../unchecked.js';
import { cutExcerpt } from './excerpt.js';
import { hasSyntaxError, type SyntaxNode } from './nodes.js';
import { listCuts, readOutline } from './outline.js';

// The parser's recovery from errors is quadratic at worst. Below this length that does no harm.
const MAX_UNTRIED_LENGTH = 24_000;
const PIECE_LENGTH = 12_000;
const BASE_MS = 2000;
const MS_PER_CHARACTER = 0.004;

const TRIAL_SCRIPT = `
const [, parser, grammar, pack] = process.argv;
const astGrep = require(parser);
if (pack) astGrep.registerDynamicLanguage({ [grammar]: require(pack) });
astGrep.parse(grammar, require('node:fs').readFileSync(0, 'utf8'));`;

const MAX_TRIED_TEXTS = 500;

/** For each file, the last text that was shown to parse in time. */
const triedTexts = new Map<string, string>();

let astGrep: typeof AstGrep | undefined;
/** The module of each pack that is registered. */
let registered: Map<string, string> | undefined;

/**
 * Parses `text`, which comes from the file at `path`. `grammar` is either built into ast-grep or
 * the `pack` of a language.
 */
export function parseSource(grammar: string, text: string, path = ''): SyntaxNode {
  astGrep ??= tryRequire('@ast-grep/napi') as typeof AstGrep | undefined;
  if (!astGrep) throw missingParserError('@ast-grep/napi');
  const isPack = LANGUAGES.some(({ pack }) => pack === grammar);
  if (isPack) {
    registered ??= registerPacks(astGrep);
    if (!registered.has(grammar)) throw missingParserError(toPackageName(grammar));
  }
  const key = `${grammar} ${path}`;
  const isLong = text.length > MAX_UNTRIED_LENGTH;
  if (isLong && measureUntriedText(text, triedTexts.get(key)) > MAX_UNTRIED_LENGTH) {
    if (!parsesInPieces(text, grammar as Grammar))
      requireTimelyParse(text, grammar, registered?.get(grammar));
    if (triedTexts.size >= MAX_TRIED_TEXTS) triedTexts.clear();
    triedTexts.set(key, text);
  }
  return astGrep.parse(grammar, text).root();
}

/**
 * Returns how much of `text` is not in `tried`. A line counts as tried only if the line before it
 * is the same too.
 */
function measureUntriedText(text: string, tried: string | undefined): number {
  if (tried === undefined) return text.length;
  const listLinePairs = (source: string): string[] =>
    source.split('\n').map((line, index, lines) => `${lines[index - 1]}\n${line}`);
  const known = new Set(listLinePairs(tried));
  const fresh = listLinePairs(text).filter((pair) => !known.has(pair));
  return Math.max(fresh.join('').length, text.length - tried.length);
}

/**
 * Returns true if every statement of `text` parses with no error, in pieces too short to hang the
 * parser. That costs far less than starting a process.
 */
function parsesInPieces(text: string, grammar: Grammar): boolean {
  const outline = readOutline(text, grammar);
  if (!outline) return false;
  const deadline = performance.now() + getTimeLimit(text);
  const pieces = groupBy(listCuts(outline), (cut) => String(Math.floor(cut / PIECE_LENGTH)));
  return [...pieces.values()].every((shallow) => {
    const piece = cutExcerpt(text, outline, { shallow }).text;
    if (piece.length > MAX_UNTRIED_LENGTH || performance.now() > deadline) return false;
    return !hasSyntaxError(parseSource(grammar, piece));
  });
}

/**
 * Throws unless `text` parses within the time limit. The parser can be interrupted only by ending
 * its process, so a long text is first tried in a child process. `pack` holds a grammar that is not
 * built in.
 */
function requireTimelyParse(text: string, grammar: string, pack?: string): void {
  const require = createRequire(import.meta.url);
  const modules = [require.resolve('@ast-grep/napi'), grammar, pack ? require.resolve(pack) : ''];
  const { code } = runChild(process.execPath, ['-e', TRIAL_SCRIPT, ...modules], {
    input: text,
    limitMs: getTimeLimit(text),
  });
  if (code === null) throw new CannotCheck('syntax', 'the parser did not finish it in time');
}

function getTimeLimit(text: string): number {
  return Math.ceil(BASE_MS + text.length * MS_PER_CHARACTER);
}

// ast-grep allows one registration per process, so all the installed packs are registered at once.
function registerPacks(astGrep: typeof AstGrep): Map<string, string> {
  const modules = new Map(
    LANGUAGES.flatMap(({ pack }) => {
      // The build ships a copy of each pack. The package is used when running from source, in CI
      // jobs, and on a platform that the copy lacks.
      const found = pack && [`../grammars/${pack}/index.cjs`, toPackageName(pack)].find(tryRequire);
      return found ? [[pack, found] as const] : [];
    }),
  );
  const packs = [...modules].map(([pack, module]) => [pack, tryRequire(module)]);
  astGrep.registerDynamicLanguage(Object.fromEntries(packs));
  return modules;
}

function toPackageName(pack: string): string {
  return `@ast-grep/lang-${pack}`;
}

/**
 * Loads a native addon, which stays outside the bundle. Copying the exports makes a pack look for
 * its binary now.
 */
function tryRequire(name: string): object | undefined {
  try {
    return { ...createRequire(import.meta.url)(name) };
  } catch {
    return undefined;
  }
}

function missingParserError(name: string): CannotCheck {
  return new CannotCheck('no-parser', `its parser, ${name}, is not installed for this platform`);
}
