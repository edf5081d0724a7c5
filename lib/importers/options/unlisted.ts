// Finds what a record explicitly turns down in its prose, when it has no list of options.
import type { RejectedOption } from '../../domain/decision.js';
import { refusalsIn } from '../../prose/refusal.js';
import { sentencesOf } from '../../prose/sentences.js';
import { excerpt } from '../../prose/text.js';
import { stemsOf } from '../../prose/words.js';
import { phrase } from '../vocabulary/phrase.js';
import { withFate } from './losers.js';
import { spelling } from './naming.js';
import { isOnlyLabel, optionOf } from './option.js';
import { type Outcome, splitReason } from './outcome.js';

// Only the opening is read. Further down, a long decision goes into details, where "instead of"
// settles nothing.
const RULING_SENTENCES = 6;
const MOST_WORDS = 24;
const LONGEST_NAME = 5;
/**
 * Matches a sentence that starts with "we" or an imperative. A sentence with any other subject
 * describes how something works.
 */
const RULING =
  /^(?:[^,]{1,60}, )?(?:we|use|adopt|prefer|replace|avoid|never|do not|don['’]t|stop|reject)\b/i;
const PUT_OFF = phrase('<deferred>');
// OpenSpec's template puts all the alternatives on one line.
const IN_LINE = phrase('^<alternatives>(?: considered)?: (.{1,300}?)\\.?$');

export function unlisted(title: string, { passages }: Outcome): RejectedOption[] {
  const sentences = passages.slice(0, RULING_SENTENCES).flatMap(sentencesOf);
  const entries = passages.flatMap(
    (text) =>
      IN_LINE()
        .exec(text)?.[1]
        ?.split(/[,;] (?![^(]*\))/) ?? [],
  );
  const opening = sentences.slice(0, RULING_SENTENCES);
  return [
    ...[...opening, title].flatMap((sentence) => refusedIn(sentence, opening)),
    ...entries
      .map((entry) => optionOf(entry, 0))
      .map(({ name, remark }) => withFate(name, remark, 'considered')),
  ];
}

/** The sentence itself is used as the reason, because the document gives no other. */
function refusedIn(sentence: string, opening: string[]): RejectedOption[] {
  const { choice } = splitReason(sentence);
  if (choice.split(' ').length > MOST_WORDS) return [];
  return refusalsIn(sentence).flatMap(({ name, hedged }) => {
    const isSubject =
      choice.replace(/^the /i, '').startsWith(name) && !/\bare rejected/.test(choice);
    const isPlain = (RULING.test(choice) || isSubject) && isName(name);
    if (!isPlain || isAlsoUsed(name, opening) || (hedged && !PUT_OFF().test(sentence))) return [];
    return [withFate(name, excerpt(sentence, 600), hedged ? 'deferred' : 'rejected')];
  });
}

function isName(text: string): boolean {
  const hasContent =
    /[a-z]/i.test(text) && stemsOf(text).length > 0 && !isOnlyLabel(optionOf(text, 0));
  return hasContent && text.split(' ').length <= LONGEST_NAME;
}

/**
 * True if the opening also adopts the name. "We use Redis. We will not use Redis for sessions" does
 * not reject Redis as a whole.
 */
function isAlsoUsed(name: string, opening: string[]): boolean {
  const used = ` use${spelling(name)}`;
  return opening.some(
    (sentence) => spelling(sentence).includes(used) && refusalsIn(sentence).length === 0,
  );
}
