import { isCommon } from './common-words.js';
import { CUES, type Cue, NEW_PROPOSAL, SETTLED, type Stance, TURNED_DOWN } from './lexicon.js';
import { splitWords, type Word } from './words.js';

/** A word, with what its sentence says of it. */
export interface Mention extends Word {
  stance: Stance;
  /** The number of its clause. */
  clause: number;
  /** The cue that gave the word its stance. */
  cue: Cue | null;
  /** The text between spaces that the word is part of, as written. */
  source: { text: string };
}

type SourcedWord = Word & Pick<Mention, 'source'>;

interface CueScope {
  cue: Cue | null;
  stance: Stance;
  /** The number of significant words since the last cue. */
  wordCount: number;
}

const MAX_TEXT_LENGTH = 2000;
const LOOKAHEAD = 16;

// A comma ends a clause unless a short item follows it, as in "remove A, B and C".
const CLAUSE_END =
  /[;:!?.](?:\s|$)|\n|\s[-–—]\s|\s(?:but|so|because|since|then|while|although)\s|,\s(?!(?:\S+ )?\S+(?:,| and | or ))/i;

/** Reads which words a text puts forward and which it turns down. */
export function readStatement(text: string): Mention[] {
  return text
    .slice(0, MAX_TEXT_LENGTH)
    .split(CLAUSE_END)
    .map(splitSourcedWords)
    .flatMap(readClause);
}

let anyRefusal: RegExp | undefined;

/** A quick test. If it fails, `readStatement` finds no cue in the text that settles or forbids. */
export function mayRefuse(text: string): boolean {
  anyRefusal ??= new RegExp(
    CUES.filter(({ settles, forbids }) => settles || forbids)
      .map(({ words }) => words.source.replace('^', ' '))
      .concat(TURNED_DOWN.source.replace('$', ''))
      .join('|'),
  );
  const words = splitWords(text.slice(0, MAX_TEXT_LENGTH)).map((word) => word.text);
  return anyRefusal.test(` ${words.join(' ').toLowerCase()} `);
}

function splitSourcedWords(clause: string): SourcedWord[] {
  return clause.split(/\s+/).flatMap((text) => {
    const source = { text };
    return splitWords(text).map((word) => ({ ...word, source }));
  });
}

function readClause(words: SourcedWord[], number: number): Mention[] {
  const lower = words.map(({ text }) => text.toLowerCase());
  const clause = `${lower.join(' ')} `;
  const ending = TURNED_DOWN.exec(clause)?.[0];
  if (ending) return markSubjectAgainst(words, ending.trim(), number);
  const mentions: Mention[] = [];
  let scope: CueScope = { cue: null, stance: 'for', wordCount: 0 };
  let cueEnd = 0;
  for (const [index, word] of words.entries()) {
    if (index < cueEnd) continue;
    const rest = `${lower.slice(index, index + LOOKAHEAD).join(' ')} `;
    const cue = findCue(rest, clause, scope.wordCount === 0 || lower[index - 1] === 'and');
    if (cue) {
      cueEnd = index + countCueWords(cue, rest);
      scope = { cue, stance: combineStances(cue, scope), wordCount: 0 };
      continue;
    }
    if (hasScopeEnded(scope, rest)) scope = { cue: null, stance: 'for', wordCount: 1 };
    if (word.parts.some((stem) => !isCommon(stem))) scope.wordCount++;
    mentions.push({ ...word, stance: scope.stance, clause: number, cue: scope.cue });
  }
  return mentions;
}

function markSubjectAgainst(words: SourcedWord[], ending: string, clause: number): Mention[] {
  const cue: Cue = { words: TURNED_DOWN, stance: 'against', settles: SETTLED.test(ending) };
  const subject = words.slice(0, -ending.split(' ').length);
  return subject.map((word) => ({ ...word, stance: 'against', clause, cue }));
}

let anyCue: RegExp | undefined;

function findCue(rest: string, clause: string, isClauseStart: boolean): Cue | undefined {
  // Most words start no cue, and one combined test rules them out quickly.
  anyCue ??= new RegExp(`^(?:${CUES.map(({ words }) => words.source).join('|')})`);
  if (!anyCue.test(rest)) return undefined;
  return CUES.find(
    ({ words, startsClause, within }) =>
      (isClauseStart || !startsClause) && words.test(rest) && (within?.test(clause) ?? true),
  );
}

function countCueWords({ words }: Cue, rest: string): number {
  return (words.exec(rest)?.[0] ?? '').trim().split(' ').length;
}

function combineStances(cue: Cue, { stance, wordCount }: CueScope): Stance {
  // "Do not remove X" keeps X, and "do not move the build to X" is still against X.
  if (stance !== 'against' || wordCount > 0) return cue.stance;
  return (cue.startsClause || cue.settles) && cue.stance === 'against' ? 'unsure' : 'against';
}

function hasScopeEnded({ cue, stance, wordCount }: CueScope, rest: string): boolean {
  if (cue === null || wordCount === 0) return false;
  if (cue.until?.test(rest)) return cue.stance === stance;
  return NEW_PROPOSAL.test(rest) && !(cue.stance === 'unsure' && !cue.until);
}
