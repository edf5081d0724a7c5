import type { Fate, RejectedOption } from '../../domain/decision.js';
import { HEDGE } from '../../prose/lexicon.js';
import { refusalsIn } from '../../prose/refusal.js';
import { sentencesOf } from '../../prose/sentences.js';
import { folded } from '../../prose/words.js';
import { phrase } from '../vocabulary/phrase.js';
import { cited, closest, namedIn, overlaps } from './naming.js';
import { isOnlyLabel, type Option } from './option.js';
import type { Outcome } from './outcome.js';
import type { Question } from './questions.js';
import { drawbacksOf, reasonText, remarksOn, verdictOn } from './reasons.js';
import { exactly } from './winners.js';

const DEFERRED = phrase('^<deferred>');
const MOST_SENTENCES = 60;

const WAS_REJECTED = phrase('^(?:the )?(.{1,120}?) (?:was|has been) <rejected>');
const TAKEN = phrase('^<chose>[.]?$');

export function withFate(option: string, why: string, fate: Fate): RejectedOption {
  return {
    option,
    why,
    ...(fate !== 'rejected' && { deferred: true }),
    ...(fate === 'considered' && { unsure: true }),
  };
}

/**
 * Returns the options of a question other than its stated winners, each with its fate as far as
 * that is known.
 */
export function losersOf(
  question: Question,
  winners: Option[],
  outcome: Outcome,
): RejectedOption[] {
  const { kind, options } = question;
  const sentences = outcome.passages.flatMap(sentencesOf).slice(0, MOST_SENTENCES);
  const stated = outcome.statements.map(({ choice }) => choice).join(' ');
  const passedOver = winners.length > 0 ? options : unlike(stated, options);
  const refused = sentences.flatMap(namesRefusedBy).flatMap((name) => exactly(name, options));
  const decideFate = (option: Option): Fate => {
    const verdict = verdictOn(option);
    if (verdict !== null && verdict !== 'chosen') return verdict;
    if (kind === 'rejected') {
      return DEFERRED().test(folded(question.section.heading)) ? 'deferred' : 'rejected';
    }
    return refused.includes(option) || passedOver.includes(option) ? 'rejected' : 'considered';
  };
  const findReasons = (option: Option): string[] => {
    const drawbacks = drawbacksOf(option);
    if (drawbacks.length > 0) return drawbacks;
    const remarks = kind !== 'options' || verdictOn(option) ? remarksOn(option) : [];
    const isAbout = (text: string): boolean =>
      [...cited(text, options), ...namedIn(text, options)].includes(option);
    return remarks.length > 0 ? remarks : sentences.filter(isAbout);
  };
  const restated = winners.length > 0 ? undefined : closest(stated, options);
  return options.flatMap((option) => {
    const fate = decideFate(option);
    // The option that a "Chosen option" line most likely rewords is left out, since it would only
    // repeat the choice.
    const isRepeat = fate === 'considered' && option === restated;
    // An option that is described as chosen says nothing about the others, since a list may adopt
    // several options and say so of only one.
    const isTaken = remarksOn(option)
      .flatMap(sentencesOf)
      .some((sentence) => TAKEN().test(sentence));
    if (winners.includes(option) || isRepeat || isTaken || isOnlyLabel(option)) return [];
    return [withFate(option.name, reasonText(findReasons(option)), fate)];
  });
}

function namesRefusedBy(sentence: string): string[] {
  const subject = HEDGE.test(sentence) ? undefined : WAS_REJECTED().exec(sentence)?.[1];
  const named = refusalsIn(sentence).flatMap(({ name, hedged }) => (hedged ? [] : name));
  return subject ? [subject, ...named] : named;
}

/**
 * If a "Chosen option" line rewords one option, returns the options that share no word with the
 * line, which clearly were not chosen.
 */
function unlike(stated: string, options: Option[]): Option[] {
  const shares = overlaps(stated, options);
  return closest(stated, options) ? options.filter((_, index) => shares[index] === 0) : [];
}
