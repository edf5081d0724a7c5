import { isCommon } from './common-words.js';
import { type Cue, DESCRIBES, HEDGE, REASON } from './lexicon.js';
import { type Mention, mayRefuse, readStatement } from './stance.js';

/** Something that a sentence plainly turns down. */
export interface Refusal {
  /** The name as the sentence spells it. */
  name: string;
  /** True if the sentence applies only for now, or on a condition. */
  hedged: boolean;
}

const MAX_NAME_WORDS = 8;
const MAX_ACTION_WORDS = 14;
// "Will not be cached" and "will not need a lock" forbid nothing.
const PREDICTION = /^(?:be|need|have)\b/i;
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
interface RefusedPhrase {
  cue: Cue;
  words: Mention[];
  textBefore: string;
}

/**
 * Returns the plain refusals in one sentence: "we decided against X", "never use X", "Y instead of
 * X".
 */
export function findRefusals(sentence: string): Refusal[] {
  const { runs, hedged } = findRefusedPhrases(sentence);
  return runs
    .flatMap(({ cue, words }) => (cue.settles ? extractNames(words) : []))
    .map((name) => ({ name, hedged }));
}

/**
 * Returns the refusals in a sentence, each as its whole phrase, and the actions that the sentence
 * forbids.
 */
export function findProhibitions(sentence: string): Prohibition[] {
  const { runs, hedged } = findRefusedPhrases(sentence);
  return runs.flatMap(({ cue, words, textBefore }) => {
    const name = joinMentions(words.slice(0, MAX_ACTION_WORDS)).replace(/(?:[,.:;]| and)$/, '');
    const counts = cue.settles || (cue.forbids && !PREDICTION.test(name));
    return counts ? { name, hedged, subject: cue.forbids ? textBefore : '' } : [];
  });
}

function findRefusedPhrases(sentence: string): { runs: RefusedPhrase[]; hedged: boolean } {
  const [statement = ''] = sentence.endsWith('?') ? [] : sentence.split(REASON);
  const mentions = mayRefuse(statement) ? readStatement(statement) : [];
  const runs: RefusedPhrase[] = [];
  for (const [index, mention] of mentions.entries()) {
    const { cue, clause, stance } = mention;
    if (stance !== 'against' || !cue) continue;
    const before = mentions.slice(0, index).filter((earlier) => earlier.clause === clause);
    if (before.at(-1)?.cue !== cue) runs.push({ cue, words: [], textBefore: joinMentions(before) });
    runs.at(-1)?.words.push(mention);
  }
  return {
    runs: runs.filter(({ textBefore }) => !DESCRIBES.test(textBefore)),
    hedged: HEDGE.test(statement),
  };
}

function joinMentions(run: Mention[]): string {
  return [...new Set(run.map(({ source }) => source))].map(({ text }) => text).join(' ');
}

function extractNames(run: Mention[]): string[] {
  if (run.every(({ parts }) => parts.every(isCommon))) return [];
  return joinMentions(run)
    .replace(LEAD_IN, '')
    .replace(NAME_END, '')
    .replace(LEFT_OVER, '')
    .split(/,? n?or |, (?:and )?/)
    .map((name) => name.replace(LEAD_IN, '').replace(/^["“'(]+|["”',.:;]+$/g, ''))
    .filter((name) => name !== '' && name.split(' ').length <= MAX_NAME_WORDS);
}
