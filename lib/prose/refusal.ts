import { isCommon } from './common-words.js';
import { type Cue, DESCRIBES, HEDGE, REASON } from './lexicon.js';
import { type Mention, readStatement } from './stance.js';

/** Something that a sentence plainly turns down. */
export interface Refusal {
  /** The name as the sentence spells it. */
  name: string;
  /** True if the sentence applies only for now, or on a condition. */
  hedged: boolean;
}

const MOST_WORDS = 8;
const LONGEST_DEED = 14;
// "Will not be cached" and "will not need a lock" forbid nothing.
const FORETELLS = /^(?:be|need|have)\b/i;
const LEAD_IN = /^(?:(?:the use of|us(?:e|ing)|adopting|introducing|adding|the|an?|any|our) )+/i;
// The text from one of these words on says where or why, and is not part of the name.
const NAME_END =
  / (?:for|in|as|to|with|when|where|that|at|on|and (?:use|instead|will|we)|anymore)\b.*/i;
const LEFT_OVER = /(?: (?:will|must|shall|should|is|are|was|were|has|have|been|and))+$/i;

/** Something that a sentence says is not to be done. */
export interface Prohibition extends Refusal {
  /**
   * Who or what the prohibition applies to, such as "handlers" in "handlers never open a socket".
   */
  subject: string;
}

/** The words that one cue turns down, and the text before the cue in its clause. */
interface Run {
  cue: Cue;
  words: Mention[];
  textBefore: string;
}

/**
 * Returns the plain refusals in one sentence: "we decided against X", "never use X", "Y instead of
 * X".
 */
export function refusalsIn(sentence: string): Refusal[] {
  const { runs, hedged } = rulingOf(sentence);
  return runs
    .flatMap(({ cue, words }) => (cue.settles ? namesIn(words) : []))
    .map((name) => ({ name, hedged }));
}

/**
 * Returns the refusals in a sentence, each as its whole phrase, and the actions that the sentence
 * forbids.
 */
export function prohibitionsIn(sentence: string): Prohibition[] {
  const { runs, hedged } = rulingOf(sentence);
  return runs.flatMap(({ cue, words, textBefore }) => {
    const name = textOf(words.slice(0, LONGEST_DEED)).replace(/(?:[,.:;]| and)$/, '');
    const counts = cue.settles || (cue.forbids && !FORETELLS.test(name));
    return counts ? { name, hedged, subject: cue.forbids ? textBefore : '' } : [];
  });
}

function rulingOf(sentence: string): { runs: Run[]; hedged: boolean } {
  const [statement = ''] = sentence.endsWith('?') ? [] : sentence.split(REASON);
  const mentions = readStatement(statement);
  const runs: Run[] = [];
  for (const [index, mention] of mentions.entries()) {
    const { cue, clause, stance } = mention;
    if (stance !== 'against' || !cue) continue;
    const before = mentions.slice(0, index).filter((earlier) => earlier.clause === clause);
    if (before.at(-1)?.cue !== cue) runs.push({ cue, words: [], textBefore: textOf(before) });
    runs.at(-1)?.words.push(mention);
  }
  return {
    runs: runs.filter(({ textBefore }) => !DESCRIBES.test(textBefore)),
    hedged: HEDGE.test(statement),
  };
}

function textOf(run: Mention[]): string {
  return [...new Set(run.map(({ source }) => source))].map(({ text }) => text).join(' ');
}

function namesIn(run: Mention[]): string[] {
  if (run.every(({ parts }) => parts.every(isCommon))) return [];
  return textOf(run)
    .replace(LEAD_IN, '')
    .replace(NAME_END, '')
    .replace(LEFT_OVER, '')
    .split(/,? n?or |, (?:and )?/)
    .map((name) => name.replace(LEAD_IN, '').replace(/^["“'(]+|["”',.:;]+$/g, ''))
    .filter((name) => name !== '' && name.split(' ').length <= MOST_WORDS);
}
