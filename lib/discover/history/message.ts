// Reads what a commit message says about a package: only whether it names the package, and with
// what stance.
import { isCommon } from '../../prose/common-words.js';
import type { Stance } from '../../prose/lexicon.js';
import { splitSentences } from '../../prose/sentences.js';
import { readStatement } from '../../prose/stance.js';
import { capitalise, excerpt, toOneLine } from '../../prose/text.js';
import { getShortName, type NamedPackage } from './removal.js';

/** Matches the subjects of commits in which a removal is hardly ever a choice. */
const CHORE = /\b(?:unused|unneeded|unnecessary|bump|renam\w+|revert\w*|tidy|clean ?up)\b/i;
const PREFIX = /^(?:\[[^\]]*\]:? *|[\w/, .*-]{1,30}(?:\([^)]*\))?!?: +)+/;
const NOT_PROSE =
  /^(?:[\w-]+-by:|change-id:|(?:close|fixe?|resolve|ref|see)[sd]?:? +(?:#|http)|#|---|https?:\S+$|\* |- \[|[\w .-]{1,30}:$|\(cherry picked|Merge (?:pull|branch)|This reverts)/i;
const ADOPTS = /^(?:use|adopt|(?:switch|migrate|move|port)\b.*? to) (?:the )?(\S+)/i;
const REASON_LENGTH = 300;

export interface CommitMessage {
  /** The subject line, without its type, its scope and its pull request's number. */
  subject: string;
  isChore: boolean;
  /**
   * Returns the prose of the body, from the sentence that first names the package, or '' if the
   * body has no prose.
   */
  findReason(pkg: NamedPackage): string;
  /** True if the subject is an instruction to use something, or to move to something. */
  adoptsSomething: boolean;
  /** True if the subject says to use this package, and does not say in place of what. */
  isAdopted(pkg: NamedPackage): boolean;
  /** Returns the `candidates` that the body puts forward in a sentence that turns `pkg` down. */
  findSwappedIn(pkg: NamedPackage, candidates: NamedPackage[]): NamedPackage[] | undefined;
  stanceInSubject(pkg: NamedPackage): Stance | undefined;
  stanceInBody(pkg: NamedPackage): Stance | undefined;
}

export function readMessage(message: string, merge = ''): CommitMessage {
  // If the second line starts in lower case, it is the rest of a subject that was wrapped.
  const [first = '', ...rest] = message
    .replace(/^(.*)\n(?=[a-z].*(?:\n\n|\s*$))/, '$1 ')
    .split('\n');
  const subject =
    first.replace(PREFIX, '').replace(/(?<! )(?: *\((?:#|[A-Z]+-)\d+\))+$|\.$/, '') || first;
  const body =
    extractProse(rest) ||
    extractProse(
      merge
        .split('\n')
        .slice(1)
        .filter((line) => line !== first),
    );
  const adopted = ADOPTS.exec(subject)?.[1];
  const bullets = rest.filter((line) => /^[*-] /.test(line));
  const stanceInBody = buildStanceLookup(`${body}\n${bullets.join('\n')}`);
  return {
    adoptsSomething: adopted !== undefined,
    isAdopted: (pkg) =>
      listSpellings(pkg).includes(normalizeName(adopted ?? '')) &&
      readStatement(subject).every(({ cue }) => !cue?.settles),
    findSwappedIn: (pkg, candidates) => {
      if (stanceInBody(pkg) !== 'against') return undefined;
      const swaps = [...bullets, ...splitSentences(body)]
        .map(buildStanceLookup)
        .filter((getStance) => getStance(pkg) === 'against')
        .map((getStance) => candidates.filter((candidate) => getStance(candidate) === 'for'));
      return swaps.find(({ length }) => length > 0);
    },
    subject: capitalise(toOneLine(subject)),
    isChore: CHORE.test(subject),
    findReason: (pkg) => {
      const sentences = splitSentences(body);
      const index = sentences.findIndex((sentence) => buildStanceLookup(sentence)(pkg));
      return joinOpeningSentences(sentences.slice(Math.max(index, 0)));
    },
    stanceInSubject: buildStanceLookup(subject),
    stanceInBody,
  };
}

function extractProse(lines: string[]): string {
  const text = lines.join('\n').replace(/<!--.*?(?:-->|$)|```.*?(?:```|$)/gs, '');
  const bare = text.split('\n').map((line) => line.replace(/^[\s>]+/, ''));
  return toOneLine(bare.filter((line) => !NOT_PROSE.test(line.trim())).join(' '));
}

function joinOpeningSentences(sentences: string[]): string {
  let kept = '';
  for (const sentence of sentences) {
    if (kept !== '' && kept.length + sentence.length > REASON_LENGTH) break;
    kept = `${kept} ${sentence}`.trim();
  }
  return excerpt(kept, REASON_LENGTH);
}

function buildStanceLookup(text: string): CommitMessage['stanceInSubject'] {
  // People write "Removed X", but the lexicon expects the imperative.
  const imperative = text
    .replace(/^[*-] (?:\w+(?:\(.*?\))?: )?/gm, '')
    .replace(/\b(remove|delete)[sd]\b/gi, '$1')
    .replace(/\bdrop(?:s|ped)\b/gi, 'drop');
  const words = readStatement(imperative).map(({ source, stance }) => ({
    word: normalizeName(source.text),
    stance,
  }));
  return (pkg) => {
    const names = listSpellings(pkg);
    // People may name a package by one of its modules, as in `lodash/merge`.
    const modulePrefix = `${normalizeName(pkg.identity)}/`;
    const families = listFamilyNames(pkg);
    const isNamed = ({ word, stance }: (typeof words)[number]): boolean =>
      names.includes(word) ||
      word.startsWith(modulePrefix) ||
      (stance === 'against' && families.includes(word));
    const stances = words.filter(isNamed).map(({ stance }) => stance);
    return stances.find((stance) => stance === 'against') ?? stances[0];
  };
}

/**
 * Lists the names that people use for a package. They leave out a host, an owner, a group or a
 * scope, or name a family by its scope alone.
 */
function listSpellings({ name, identity }: NamedPackage): string[] {
  const parts = identity.split(/[/:]/);
  // The last word of a long path may be in a message by chance.
  const tails = parts
    .map((_, index) => parts.slice(index).join('/'))
    .filter((tail) => parts.length <= 3 || !/^[a-z]+$/.test(tail));
  const scope = /^@([^/]+)\//.exec(identity)?.[1] ?? [];
  return [name, identity, ...tails, scope].flat().map(normalizeName);
}

/**
 * Lists the prefixes that may name a package's family. "Remove spring-boot" is about
 * spring-boot-starter-web, if the commit removes that package.
 */
function listFamilyNames(pkg: NamedPackage): string[] {
  const words = getShortName(pkg).split('-');
  const heads = words.map((_, index) => words.slice(0, index + 1).join('-'));
  return heads.filter((head) => head.length > 4 && !isCommon(head));
}

function normalizeName(name: string): string {
  return name
    .replace(/^[^\w@]+|\W+$/g, '')
    .toLowerCase()
    .replaceAll('_', '-')
    .replace(/\/v\d+$/, '');
}
