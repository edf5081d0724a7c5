import { isCommon } from './common-words.js';
import { CUES, type Cue, FRESH_START, SETTLED, type Stance, TURNED_DOWN } from './lexicon.js';
import { type Word, wordsOf } from './words.js';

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

type Sourced = Word & Pick<Mention, 'source'>;

interface Reach {
  cue: Cue | null;
  stance: Stance;
  /** The number of significant words since the last cue. */
  wordCount: number;
}

const LONGEST = 2000;
const LOOKAHEAD = 16;

// A comma ends a clause unless a short item follows it, as in "remove A, B and C".
const CLAUSE_END =
  /[;:!?.](?:\s|$)|\n|\s[-–—]\s|\s(?:but|so|because|since|then|while|although)\s|,\s(?!(?:\S+ )?\S+(?:,| and | or ))/i;

/** Reads which words a text puts forward and which it turns down. */
export function readStatement(text: string): Mention[] {
  return text.slice(0, LONGEST).split(CLAUSE_END).map(sourcedWords).flatMap(readClause);
}

function sourcedWords(clause: string): Sourced[] {
  return clause.split(/\s+/).flatMap((text) => {
    const source = { text };
    return wordsOf(text).map((word) => ({ ...word, source }));
  });
}

function readClause(words: Sourced[], number: number): Mention[] {
  const lower = words.map(({ text }) => text.toLowerCase());
  const clause = `${lower.join(' ')} `;
  const ending = TURNED_DOWN.exec(clause)?.[0];
  if (ending) return turnedDown(words, ending.trim(), number);
  const mentions: Mention[] = [];
  let scope: Reach = { cue: null, stance: 'for', wordCount: 0 };
  let cueEnd = 0;
  for (const [index, word] of words.entries()) {
    if (index < cueEnd) continue;
    const rest = `${lower.slice(index, index + LOOKAHEAD).join(' ')} `;
    const cue = cueAt(rest, clause, scope.wordCount === 0 || lower[index - 1] === 'and');
    if (cue) {
      cueEnd = index + lengthOf(cue, rest);
      scope = { cue, stance: stanceAfter(cue, scope), wordCount: 0 };
      continue;
    }
    if (hasEnded(scope, rest)) scope = { cue: null, stance: 'for', wordCount: 1 };
    if (word.parts.some((stem) => !isCommon(stem))) scope.wordCount++;
    mentions.push({ ...word, stance: scope.stance, clause: number, cue: scope.cue });
  }
  return mentions;
}

function turnedDown(words: Sourced[], ending: string, clause: number): Mention[] {
  const cue: Cue = { words: TURNED_DOWN, stance: 'against', settles: SETTLED.test(ending) };
  const subject = words.slice(0, -ending.split(' ').length);
  return subject.map((word) => ({ ...word, stance: 'against', clause, cue }));
}

let anyCue: RegExp | undefined;

function cueAt(rest: string, clause: string, isClauseStart: boolean): Cue | undefined {
  // Most words start no cue, and one combined test rules them out quickly.
  anyCue ??= new RegExp(`^(?:${CUES.map(({ words }) => words.source).join('|')})`);
  if (!anyCue.test(rest)) return undefined;
  return CUES.find(
    ({ words, startsClause, within }) =>
      (isClauseStart || !startsClause) && words.test(rest) && (within?.test(clause) ?? true),
  );
}

function lengthOf({ words }: Cue, rest: string): number {
  return (words.exec(rest)?.[0] ?? '').trim().split(' ').length;
}

function stanceAfter(cue: Cue, { stance, wordCount }: Reach): Stance {
  // "Do not remove X" keeps X, and "do not move the build to X" is still against X.
  if (stance !== 'against' || wordCount > 0) return cue.stance;
  return (cue.startsClause || cue.settles) && cue.stance === 'against' ? 'unsure' : 'against';
}

function hasEnded({ cue, stance, wordCount }: Reach, rest: string): boolean {
  if (cue === null || wordCount === 0) return false;
  if (cue.until?.test(rest)) return cue.stance === stance;
  return FRESH_START.test(rest) && !(cue.stance === 'unsure' && !cue.until);
}
