// Reads each ecosystem's syntax for a range of versions into one model, and compares two ranges.
import { excerpt } from '../../prose/text.js';
import { badRuleError } from '../grammar/directive.js';
import type { Package } from '../manifests.js';
import { VERSION_IS_ELSEWHERE } from './ecosystem.js';

/** A version's numbers, padded so that the order of the texts is the order of the versions. */
type VersionKey = string;

/** The versions from `from` up to, and without, `to`. With `isExcluded`, all the others. */
interface Condition {
  from: VersionKey;
  to: VersionKey;
  isExcluded: boolean;
}

/** A version is in a range if it meets all the conditions of one alternative. */
type Range = Condition[][];

interface Syntax {
  /** If true, `=1.2` and `<=1.2` take in every 1.2.x. Otherwise 1.2 is 1.2.0. */
  isPrefix?: true;
  /** The operators that have another one's meaning here. '' is a version with no operator. */
  synonyms?: Record<string, string>;
}

/** `unknown` is a range that only reaches into the other one, or one that cannot be read. */
export type Overlap = 'inside' | 'outside' | 'unknown';

const NPM: Syntax = { isPrefix: true };
const SYNTAXES: Record<string, Syntax> = {
  npm: NPM,
  go: NPM,
  cargo: { isPrefix: true, synonyms: { '': '^' } },
  composer: { synonyms: { '~': '~>' } },
  pypi: {},
  gem: {},
  maven: {},
  nuget: {},
};

const PARTS = 5;
const DIGITS = 16;
const LOWEST = toKey([]);
const BEYOND_ALL = '~';
/** Captures an operator, the numbers, and a wildcard. A label such as `-rc.1` is dropped. */
const COMPARISON =
  /^(===?|!=|~[=>]|[<>]=?|[=^~]|)v?(\d{1,15}(?:\.\d{1,15}){0,4})?(?:((?:\.?[x*]|\.\+)+)|(?:[-+]|[._@][a-z]|(?<=\.\d+)[a-z])[\w.+-]*)?$/i;
/** Matches an interval of Maven or NuGet, such as `[1.0,2.0)`, `(,1.0]` or `[1.5]`. */
const INTERVAL = /([[(\]])([^,[\]()]*)(,[^,[\]()]*)?([\])[]),?/g;

/** Returns a rule's `versions` in its stored form. It has npm's meaning whatever the ecosystem. */
export function requireVersionRange(given: string): string {
  const versions = given.replace(/[`“”‘’]/g, '').trim();
  // A label is refused because comparing ignores it, so `>=20.0.0-rc.1` would mean something else.
  if (findLowestVersion(versions) !== undefined && !/\d[-+._]?[a-wyz]|\d[-+]/i.test(versions))
    return versions;
  throw badRuleError(
    `"${excerpt(versions, 60)}" is not a range of versions that can be compared.`,
    'Give the forbidden versions by their numbers, such as ">=20", "<4.2.9", "3.x" or ">=2 <2.5 || >=4".',
  );
}

/** Returns the lowest version in a rule's range, or undefined if the range is empty or unreadable. */
export function findLowestVersion(versions: string): string | undefined {
  const range = parseRange(versions, NPM) ?? [];
  const lowest = listEdges(range).find((key) => contains(range, key));
  return lowest
    ?.split('.')
    .map(Number)
    .join('.')
    .replace(/(?:\.0){1,2}$/, '');
}

/** Says where the versions that a declaration allows lie, against a rule's `versions`. */
export function compareWithRange({ ecosystem, version }: Package, versions: string): Overlap {
  if (version === VERSION_IS_ELSEWHERE) return 'outside';
  const syntax = SYNTAXES[ecosystem.name];
  const declared = syntax && version ? parseRange(version, syntax) : null;
  const forbidden = parseRange(versions, NPM);
  if (!declared || !forbidden) return 'unknown';
  // Neither range changes between two edges, so the edges stand for every version.
  const answers = listEdges([...declared, ...forbidden])
    .filter((key) => contains(declared, key))
    .map((key) => contains(forbidden, key));
  if (new Set(answers).size !== 1) return 'unknown';
  return answers[0] ? 'inside' : 'outside';
}

function listEdges(range: Range): VersionKey[] {
  const edges = range.flat().flatMap(({ from, to }) => [from, to]);
  return [LOWEST, ...edges].filter((key) => key !== BEYOND_ALL).sort();
}

function contains(range: Range, key: VersionKey): boolean {
  return range.some((conditions) =>
    conditions.every(({ from, to, isExcluded }) => (from <= key && key < to) !== isExcluded),
  );
}

function parseRange(text: string, syntax: Syntax): Range | null {
  if (text.length > 500) return null;
  const alternatives = text
    .replace(INTERVAL, spellInterval)
    .replace(/(\S+) - (\S+)/g, '>=$1 <=$2.*')
    .replace(/(?<=[<>=^~])\s+/g, '')
    .split(/\|\|?/)
    .map((alternative) => alternative.match(/[^\s,]+/g) ?? [])
    .filter((comparisons) => comparisons.length > 0)
    .map((comparisons) => comparisons.map((comparison) => parseCondition(comparison, syntax)));
  const isRead = alternatives.every((conditions): conditions is Condition[] =>
    conditions.every(Boolean),
  );
  return isRead ? alternatives : null;
}

function spellInterval(_: string, open: string, low: string, rest = '', close: string): string {
  const high = rest ? rest.slice(1) : low;
  const lower = low.trim() && `${open === '[' ? '>=' : '>'}${low}`;
  const upper = high.trim() && `${close === ']' ? '<=' : '<'}${high}`;
  return `${lower} ${upper} ||`;
}

function parseCondition(comparison: string, { isPrefix, synonyms }: Syntax): Condition | null {
  const [, given = '', digits, wildcard] = COMPARISON.exec(comparison) ?? [];
  if (!digits && !wildcard) return null;
  const numbers = digits?.split('.').map(Number) ?? [];
  const operator = (!wildcard && synonyms?.[given]) || given;
  const firstNonZero = numbers.findIndex(Boolean) + 1 || numbers.length;
  const fixedParts =
    {
      '^': firstNonZero,
      '~': Math.min(numbers.length, 2),
      '~>': Math.max(numbers.length - 1, 1),
      '~=': Math.max(numbers.length - 1, 1),
    }[operator] ?? (isPrefix || wildcard ? numbers.length : PARTS);
  const start = toKey(numbers);
  const end = findEndOfSeries(numbers, fixedParts);
  const [from = start, to = end] =
    {
      '>=': [start, BEYOND_ALL],
      '>': [end, BEYOND_ALL],
      '<=': [LOWEST, end],
      '<': [LOWEST, start],
    }[operator] ?? [];
  return { from, to, isExcluded: operator === '!=' };
}

/** Returns the first later version that differs in one of the first `fixedParts` numbers. */
function findEndOfSeries(numbers: number[], fixedParts: number): VersionKey {
  if (numbers.length === 0) return BEYOND_ALL;
  const raise = (_: unknown, index: number): number =>
    (numbers[index] ?? 0) + Number(index === fixedParts - 1);
  return toKey(Array.from({ length: fixedParts }, raise));
}

function toKey(numbers: number[]): VersionKey {
  const pad = (_: unknown, index: number): string =>
    String(numbers[index] ?? 0).padStart(DIGITS, '0');
  return Array.from({ length: PARTS }, pad).join('.');
}
