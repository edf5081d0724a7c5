// Finds what a record explicitly turns down in its prose, when it has no list of options.
import type { RejectedOption } from '../../domain/decision.js';
import { findRefusals } from '../../prose/refusal.js';
import { splitSentences } from '../../prose/sentences.js';
import { excerpt } from '../../prose/text.js';
import { extractStems } from '../../prose/words.js';
import { definePhrase } from '../vocabulary/phrase.js';
import { toRejectedOption } from './losers.js';
import { toWordString } from './naming.js';
import { isOnlyLabel, parseOption } from './option.js';
import { type Outcome, splitReason } from './outcome.js';

// Only the opening is read. Further down, a long decision goes into details, where "instead of"
// settles nothing.
const MAX_OPENING_SENTENCES = 6;
const MAX_CHOICE_WORDS = 24;
const MAX_NAME_WORDS = 5;
/**
 * Matches a sentence that starts with "we" or an imperative. A sentence with any other subject
 * describes how something works.
 */
const DECIDING_OPENER =
  /^(?:[^,]{1,60}, )?(?:we|use|adopt|prefer|replace|avoid|never|do not|don['’]t|stop|reject)\b/i;
const PUT_OFF = definePhrase('<deferred>');
// OpenSpec's template puts all the alternatives on one line.
const INLINE_ALTERNATIVES = definePhrase('^<alternatives>(?: considered)?: (.{1,300}?)\\.?$');

export function findUnlistedRejections(title: string, { passages }: Outcome): RejectedOption[] {
  const sentences = passages.slice(0, MAX_OPENING_SENTENCES).flatMap(splitSentences);
  const entries = passages.flatMap(
    (text) =>
      INLINE_ALTERNATIVES()
        .exec(text)?.[1]
        ?.split(/[,;] (?![^(]*\))/) ?? [],
  );
  const opening = sentences.slice(0, MAX_OPENING_SENTENCES);
  return [
    ...[...opening, title].flatMap((sentence) => findRejectionsInSentence(sentence, opening)),
    ...entries
      .map((entry) => parseOption(entry, 0))
      .map(({ name, remark }) => toRejectedOption(name, remark, 'considered')),
  ];
}

/** The sentence itself is used as the reason, because the document gives no other. */
function findRejectionsInSentence(sentence: string, opening: string[]): RejectedOption[] {
  const { choice } = splitReason(sentence);
  if (choice.split(' ').length > MAX_CHOICE_WORDS) return [];
  return findRefusals(sentence).flatMap(({ name, hedged }) => {
    const isSubject =
      choice.replace(/^the /i, '').startsWith(name) && !/\bare rejected/.test(choice);
    const isPlain = (DECIDING_OPENER.test(choice) || isSubject) && isName(name);
    if (!isPlain || isAlsoUsed(name, opening) || (hedged && !PUT_OFF().test(sentence))) return [];
    return [toRejectedOption(name, excerpt(sentence, 600), hedged ? 'deferred' : 'rejected')];
  });
}

function isName(text: string): boolean {
  const hasContent =
    /[a-z]/i.test(text) && extractStems(text).length > 0 && !isOnlyLabel(parseOption(text, 0));
  return hasContent && text.split(' ').length <= MAX_NAME_WORDS;
}

/**
 * True if the opening also adopts the name. "We use Redis. We will not use Redis for sessions" does
 * not reject Redis as a whole.
 */
function isAlsoUsed(name: string, opening: string[]): boolean {
  const used = ` use${toWordString(name)}`;
  return opening.some(
    (sentence) => toWordString(sentence).includes(used) && findRefusals(sentence).length === 0,
  );
}
